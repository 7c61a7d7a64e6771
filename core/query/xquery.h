#pragma once

#include "core/base/sink.h"
#include "core/profile/counts/profile.h"
#include "core/query/saved_query.h"
#include "core/read/read.h"

namespace pathlens {

class SaxonProcess;

/// Each item of a result ends with a line break. Auto takes an `output:method` other than xml, or writes nodes as XML,
/// maps and arrays as JSON, and other values as text.
enum class XQueryFormat : std::uint8_t { Auto, Xml, Json, Text };

/// "auto", "xml", "json", "text": in the order of the enumeration.
[[nodiscard]] const std::vector<std::string>& xqueryFormatNames();

/// Throws Error for any other name.
[[nodiscard]] XQueryFormat xqueryFormatOf(std::string_view name);

/// An XQuery 3.1 main module, and what to run it on.
struct XQuery {
    std::string text;
    std::string name = "query"; ///< The `place.file` of a static error, whose line and column are those in `text`.
    XQueryFormat format = XQueryFormat::Auto;
    bool isWhole = false;            ///< Run once, with all the input as `$v1`, instead of once for each record.
    std::vector<std::string> second; ///< Inputs that together are `$v2`.
    std::string secondColumn;        ///< Or the column whose cell, in the record's row, is `$v2`.
    std::vector<std::string> inputs; ///< The names of the inputs that were profiled. Only `secondColumn` needs them.
    std::uint64_t limit = 0;         ///< Unless 0, only the first so many records are run.
    bool keepGoing = false;          ///< A record's error goes into the summary instead of ending the run.
};

/// A project keeps the text, the format, `isWhole`, `second` and `secondColumn`.
[[nodiscard]] XQuery xqueryOf(const SavedQuery& saved);
[[nodiscard]] SavedQuery savedQueryOf(const XQuery& query);

struct XQuerySummary {
    std::uint64_t records = 0; ///< All that were run, or 1 for the whole input.
    std::uint64_t empty = 0;   ///< Those that gave no item.
    std::uint64_t failed = 0;
    std::vector<Error> errors;       ///< Of the first records that failed.
    std::vector<std::string> traces; ///< The first lines that `fn:trace` wrote.
    std::vector<std::string> notes;  ///< Sentences for the analyst.
};

/// What to install so that XQuery runs, or nothing if it does.
[[nodiscard]] std::optional<Error> missingForXQuery();

/// One run of a query in a Java process, which ends with the object. It blocks, and stays on one thread.
class XQueryRun {
public:
    /// Starts Java, which compiles the query while the caller reads the input. Throws Error.
    explicit XQueryRun(XQuery query, const Job& job = {});
    XQueryRun(const XQueryRun&) = delete;
    XQueryRun& operator=(const XQueryRun&) = delete;
    ~XQueryRun();

    /// Call it once. The sink gets whole results, in record order, and nothing of a record that failed. Throws
    /// Cancelled, and Error for the query or the first record that fails.
    XQuerySummary run(const Profile& profile, const Sink& sink, const Job& job = {});

private:
    XQuery m_query;
    std::unique_ptr<SaxonProcess> m_saxon;
};

} // namespace pathlens

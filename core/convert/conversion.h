#pragma once

#include "core/convert/convert.h"
#include "core/model/model.h"

namespace pathlens {

/// The cells of one row as `RowWalker::cell` gives them. They are valid during the call that gets them.
using ConvertedRow = std::span<const std::optional<std::string_view>>;

/// What a format is handed: the tables, their rows, and the result to add to.
class Conversion {
public:
    /// `tables` has the views to write, under the names that they get.
    Conversion(std::shared_ptr<const Model> tables, ConvertOptions options, Job job);

    [[nodiscard]] const Profile& profile() const { return *m_tables->profile; }
    [[nodiscard]] const Model& model() const { return *m_tables; }
    [[nodiscard]] std::span<const View> tables() const { return m_tables->views; }
    [[nodiscard]] const ConvertOptions& options() const { return m_options; }
    [[nodiscard]] const Job& job() const { return m_job; }
    [[nodiscard]] const ConvertResult& result() const { return m_result; }

    /// Every file that the output must not replace.
    [[nodiscard]] std::vector<std::string> inputFiles() const;

    /// Hands over a table's rows in order, reports the progress, and lists the table in the result as `writtenAs`. The
    /// cells are computed on all cores, so `write` is called from any thread, but never from two at once.
    void writeRows(const View& table, std::string writtenAs, const std::function<void(ConvertedRow)>& write);

    void addNote(std::string note) { m_result.notes.push_back(std::move(note)); }

private:
    std::shared_ptr<const Model> m_tables;
    ConvertOptions m_options;
    Job m_job;
    ConvertResult m_result;
    std::uint64_t m_cellsDone = 0;
    std::uint64_t m_cellCount = 0;
};

// One file for each format.
void convertToWorkbook(Conversion& conversion);
void convertToCsv(Conversion& conversion);
void convertToSqlite(Conversion& conversion);
void convertToParquet(Conversion& conversion);
[[nodiscard]] std::optional<Error> missingForParquet();

} // namespace pathlens

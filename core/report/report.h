#pragma once

#include "core/base/sink.h"
#include "core/profile/counts/profile.h"
#include "core/review/path_review.h"

namespace pathlens {

struct Declared;

struct ReportOptions {
    std::vector<TypeId> types;                ///< The types whose paths are reported; none stands for all.
    bool isComplete = false;                  ///< Text lists every type and path, however many there are.
    bool hasMatrix = false;                   ///< Text sets the types side by side, and details only those in `types`.
    bool hasStyles = false;                   ///< Text has bold headings, for a terminal.
    std::size_t lineWidth = 0;                ///< Text shortens examples to fit this width, unless it is 0.
    std::shared_ptr<const Declared> declared; ///< An XSD held against the same profile, or null.
    PathReviews reviews;                      ///< For HTML and the workbook.
    bool hasRareValues = false;               ///< Those two also show folders, and texts that few records share.
    Job job;                                  ///< For the findings.
};

/// One way to write a profile. Help texts and menus derive from these.
struct ReportFormat {
    std::string_view id; ///< As `--format` takes it.
    void (*write)(const Profile& profile, const ReportOptions& options, const Sink& sink);
};

/// For people: the guesses with their reasons, the types, and each type's paths by class.
void writeTextReport(const Profile& profile, const ReportOptions& options, const Sink& sink);

/// All that the text says, never shortened, with one object for each type and path.
void writeJsonReport(const Profile& profile, const ReportOptions& options, const Sink& sink);

/// One row for each type and path, safe to open in a spreadsheet.
void writeCsvReport(const Profile& profile, const ReportOptions& options, const Sink& sink);

/// One page that needs nothing else, with charts, search and the matrix, for someone without Pathlens. It shows
/// what a Disclosure lets it.
void writeHtmlReport(const Profile& profile, const ReportOptions& options, const Sink& sink);

/// A workbook for the same reader: summary, matrix, inventory, findings and gaps.
void writeXlsxReport(const Profile& profile, const ReportOptions& options, const Sink& sink);

inline constexpr std::array<ReportFormat, 5> reportFormats{{{"text", writeTextReport},
                                                            {"json", writeJsonReport},
                                                            {"csv", writeCsvReport},
                                                            {"html", writeHtmlReport},
                                                            {"xlsx", writeXlsxReport}}};

} // namespace pathlens

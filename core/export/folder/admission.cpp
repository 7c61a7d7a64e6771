#include "core/export/folder/admission.h"

#include "core/base/csv.h"
#include "core/profile/build_profile.h"
#include "core/profile/paths/path_index.h"
#include "core/tape/serialize.h"
#include "core/validation/validation.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

std::string rejectsCsv(const Profile& profile, const Validation& validation, const Job& job)
{
    const PathIndex& pathIndex = *profile.pathIndex;
    std::map<RecordIndex, std::string> reasons;
    for (const std::vector<Violation>* list : {&validation.violations, &validation.echoes}) {
        for (const Violation& violation : *list) {
            if (const ViolationRow row = describeViolation(profile, violation); row.record) {
                std::string& text = reasons[*row.record];
                text +=
                    fmt::format("{}line {}, {}: {}", text.empty() ? "" : "\n", row.line, row.path, violation.reason);
            }
        }
    }
    std::string out = "record_id,record_key,file,line,reasons,document\n";
    for (const auto& [record, text] : reasons) {
        job.throwIfCancelled();
        const NodeId node = pathIndex.recordNode(record);
        std::string document;
        appendAsRead(document, pathIndex.tape(), node);
        appendCsvRow(out,
                     {std::to_string(record + 1), profile.keyOf(record), pathIndex.tape().sourceOf(node).name,
                      std::to_string(pathIndex.tape().line(node)), text, document},
                     CsvStyle::Spreadsheet);
    }
    return out;
}

} // namespace

void Admission::addTo(ExportPlan& plan) const
{
    plan.rejectCount = rejectCount;
    plan.files.insert(plan.files.end(), files.begin(), files.end());
    plan.notes.insert(plan.notes.end(), notes.begin(), notes.end());
}

Admission admitRecords(const std::shared_ptr<const Profile>& profile, const ExportOptions& options, const Job& job)
{
    if (!options.isValidOnly)
        return {profile};
    if (!options.xsd)
        throw Error("only an XSD can tell which records are valid", "Load one (--xsd FILE)");
    const Validation validation = validate(*profile, *options.xsd, job);
    std::vector<RecordIndex> valid;
    std::ranges::set_difference(profile->records(), validation.invalid, std::back_inserter(valid));
    if (valid.empty() && !validation.violations.empty()) {
        std::string_view reason = validation.violations.front().reason;
        reason.remove_suffix(reason.ends_with('.') ? 1 : 0);
        throw Error("no record is valid, so there is nothing to export", std::string(reason));
    }
    Admission admission{validation.invalid.empty() ? profile : keepRecords(*profile, valid, job),
                        validation.invalid.size(),
                        {{"rejects.csv", rejectsCsv(*profile, validation, job)}},
                        validation.notes};
    admission.notes.push_back(summarizeValidation(*profile, validation) +
                              (validation.invalid.empty() ? "" : " rejects.csv has the records that are left out."));
    return admission;
}

} // namespace pathlens

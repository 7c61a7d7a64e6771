#include "core/validation/validation.h"

#include "core/base/text.h"
#include "core/profile/paths/path_index.h"
#include "core/validation/document_check.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

std::vector<NodeId> documentsOf(const Tape& tape)
{
    std::vector<NodeId> roots;
    for (NodeId root = 0; root < tape.size(); root = tape[root].end) {
        if (tape.isQuoted(root))
            throw Error("an XSD describes XML, and this is JSON", "Validate the XML files alone",
                        {tape.sourceOf(root).name});
        roots.push_back(root);
    }
    return roots;
}

/// Keeps the first of each reason, with the count of the others, which become echoes.
void addMismatches(std::vector<Violation> mismatches, Validation& validation)
{
    std::ranges::stable_sort(mismatches, {}, &Violation::node);
    std::map<std::string, std::size_t> counts;
    for (const Violation& mismatch : mismatches)
        ++counts[mismatch.reason];
    for (Violation& mismatch : mismatches) {
        const std::size_t count = std::exchange(counts[mismatch.reason], 0);
        if (count > 1)
            mismatch.reason += fmt::format(" The same holds in {}.", formatCount(count - 1, "more place"));
        (count == 0 ? validation.echoes : validation.violations).push_back(std::move(mismatch));
    }
}

} // namespace

Validation validate(const Profile& profile, const Xsd& xsd, const Job& job)
{
    const PathIndex& pathIndex = *profile.pathIndex;
    const std::vector<NodeId> roots = documentsOf(pathIndex.tape());
    const CompiledXsd compiled(xsd);
    std::vector<CheckResult> results(job.threadCount());
    parallelFor(job, roots.size(), [&](std::size_t item, unsigned worker) {
        checkDocument(pathIndex, xsd, compiled, roots[item], results[worker], job);
    });

    const auto isWanted = [&](NodeId node) {
        const RecordIndex record = pathIndex.recordOf(node);
        return record == noRecord || profile.includes(record);
    };
    const auto keep = [&](std::vector<Violation>& from, std::vector<Violation>& to) {
        std::copy_if(std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()), std::back_inserter(to),
                     [&](const Violation& violation) { return isWanted(violation.node); });
    };
    Validation validation;
    std::vector<Violation> mismatches;
    for (CheckResult& result : results) {
        keep(result.violations, validation.violations);
        keep(result.mismatches, mismatches);
        for (const NodeId node : result.unchecked) {
            if (isWanted(node))
                validation.echoes.push_back({node, "Not checked, since the XSD has no place for it or its parent."});
        }
    }
    validation.uncheckedCount = validation.echoes.size();
    addMismatches(std::move(mismatches), validation);
    for (std::vector<Violation>* list : {&validation.violations, &validation.echoes}) {
        std::ranges::stable_sort(*list, {}, &Violation::node);
        for (const Violation& violation : *list) {
            if (const RecordIndex record = pathIndex.recordOf(violation.node); record != noRecord)
                validation.invalid.push_back(record);
            else if (list == &validation.violations)
                ++validation.envelopeCount;
        }
    }
    std::ranges::sort(validation.invalid);
    validation.invalid.erase(std::unique(validation.invalid.begin(), validation.invalid.end()),
                             validation.invalid.end());
    if (std::ranges::any_of(results, &CheckResult::skipsEnvelope))
        validation.notes.emplace_back(
            "The XSD does not declare the document's root, so only the parts that it declares are checked.");
    return validation;
}

ViolationRow describeViolation(const Profile& profile, const Violation& violation)
{
    const PathIndex& pathIndex = *profile.pathIndex;
    ViolationRow row{.file = pathIndex.tape().sourceOf(violation.node).name,
                     .line = pathIndex.tape().line(violation.node)};
    if (const PathId path = pathIndex.pathOf(violation.node); path != PathIndex::noPath)
        row.path = pathIndex.paths()[path].text;
    if (const RecordIndex record = pathIndex.recordOf(violation.node); record != noRecord) {
        row.record = record;
        row.key = profile.keyOf(record).value_or("");
    }
    return row;
}

std::string summarizeValidation(const Profile& profile, const Validation& validation)
{
    const std::size_t records = profile.records().size();
    std::string text = fmt::format("{} of {} valid", formatCount(records - validation.invalid.size()),
                                   formatCount(records, "record is", "records are"));
    if (const std::size_t invalid = validation.invalid.size() - validation.uncheckedCount; invalid > 0)
        text += fmt::format(", {} invalid", formatCount(invalid));
    if (validation.uncheckedCount > 0)
        text += fmt::format(", {} could not be checked", formatCount(validation.uncheckedCount));
    if (validation.envelopeCount > 0)
        text += fmt::format("; {} outside the records", formatCount(validation.envelopeCount, "violation"));
    return text + '.';
}

} // namespace pathlens

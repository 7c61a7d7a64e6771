#include "ui/export/export_scope.h"

#include "core/base/text.h"
#include "core/tape/tape.h"
#include "ui/widgets/plain_text.h"

namespace pathlens::ui {
namespace {

/// As long as a chip's label.
constexpr qsizetype longestScopeName = 60;

QString inQuotes(std::string_view name)
{
    return "“" + oneLine(name, longestScopeName) + "”";
}

} // namespace

std::size_t ExportScope::recordCount() const
{
    return type == allTypes ? snapshot->profile->records().size() : snapshot->profile->types[type].records;
}

QString ExportScope::description() const
{
    const std::size_t all = unfiltered(snapshot)->profile->records().size();
    const std::string share = recordCount() != all ? formatCount(recordCount()) + " of " : all > 1 ? "all " : "";
    return (QStringList{toQString("It covers " + share + formatCount(all, "record") + '.')} + omissions()).join(u' ');
}

QStringList ExportScope::omissions() const
{
    QStringList sentences;
    const std::size_t passing = snapshot->profile->records().size();
    if (const std::size_t failing = unfiltered(snapshot)->profile->records().size() - passing; failing != 0) {
        QStringList labels;
        for (const Filter& filter : snapshot->filters)
            labels << oneLine(filter.label, longestScopeName);
        sentences << (labels.size() == 1 ? QString("The filter (%1) leaves out %2.") : "The filters (%1) leave out %2.")
                         .arg(labels.join("; "), toQString(formatCount(failing, "record")));
    }
    if (const std::size_t others = passing - recordCount(); others != 0) {
        sentences << QString("The type %1 leaves out %2 of other types.")
                         .arg(inQuotes(snapshot->profile->types[type].name), toQString(formatCount(others, "record")));
    }
    if (const std::size_t damaged = snapshot->tape->rejects().size(); damaged != 0)
        sentences << sentence(formatCount(damaged, "damaged record is", "damaged records are") + " left out");
    return sentences;
}

QStringList ExportScope::typeAsFilter() const
{
    if (recordCount() == snapshot->profile->records().size())
        return {};
    return {"The type " + inQuotes(snapshot->profile->types[type].name) + " counts as a filter."};
}

SnapshotPtr ExportScope::narrow(const Job& job) const
{
    if (recordCount() == snapshot->profile->records().size())
        return snapshot;
    std::vector<Filter> filters = snapshot->filters;
    filters.push_back(ofType(*snapshot->profile, type));
    return withFilters(snapshot, std::move(filters), job);
}

} // namespace pathlens::ui

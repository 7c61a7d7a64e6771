#include "core/base/workbook.h"
#include "core/profile/paths/path_index.h"
#include "core/report/gap_files.h"
#include "core/report/report_rows.h"
#include "core/review/findings.h"
#include "core/summary/matrix.h"

namespace pathlens {
namespace {

Workbook::Cell countCell(std::uint64_t count)
{
    return static_cast<std::int64_t>(count);
}

void addSummarySheet(Workbook& workbook, const Profile& profile, const Disclosure& shown, const Declared* declared)
{
    workbook.addSheet("Summary", {"subject", "value", "records", "paths", "filled", "reason"});
    workbook.addRow({"Input", reportTitle(profile), countCell(profile.pathIndex->recordCount())});
    if (profile.records().size() != profile.pathIndex->recordCount())
        workbook.addRow({"Filtered to", {}, countCell(profile.records().size())});
    for (const auto& [subject, guess] : {std::pair("Record", &profile.record), std::pair("Key", &profile.key),
                                         std::pair("Type path", &profile.type)}) {
        const Candidate choice = shown.choice(guess->chosen);
        workbook.addRow({subject, choice.setting, {}, {}, {}, choice.reason});
    }
    for (const Completeness& type : completenessByType(profile))
        workbook.addRow({"Type", shown.type(type.type), countCell(profile.types[type.type].records),
                         countCell(type.paths), Workbook::Share{type.filled, type.cells}});
    for (const std::string& note : shown.notes())
        workbook.addRow({"Note", {}, {}, {}, {}, note});
    if (declared == nullptr)
        return;
    workbook.addRow({"XSD", {}, {}, {}, {}, summarizeDeclared(*declared)});
    for (const std::string& note : declared->notes)
        workbook.addRow({"XSD", {}, {}, {}, {}, note});
}

void addMatrixSheet(Workbook& workbook, const Profile& profile, const Disclosure& shown,
                    const std::vector<TypeId>& types)
{
    std::vector<std::string> header{"path", "label", "data_type", "differs", "class", "all records", "filled"};
    for (const TypeId type : types)
        header.push_back(shown.type(type));
    workbook.addSheet("Matrix", std::move(header));
    for (const MatrixRow& row : matrixRows(profile)) {
        const Path& path = profile.paths()[row.path];
        const PathStats& all = *profile.inventory.find(allTypes, row.path);
        std::vector<Workbook::Cell> cells{std::string(shown.path(row.path)),
                                          std::string(shown.label(path.label)),
                                          std::string(dataTypeName(all.dataType.type)),
                                          row.differs ? "yes" : "no",
                                          std::string(className(all.pathClass)),
                                          Workbook::Share{all.holders, all.records},
                                          Workbook::Share{all.filled, all.records}};
        for (const TypeId type : types) {
            const PathStats* stats = profile.inventory.find(type, row.path);
            cells.emplace_back(stats != nullptr ? Workbook::Share{stats->holders, stats->records} : Workbook::Share());
        }
        workbook.addRow(cells);
    }
}

Workbook::Cell inventoryCell(const ReportField& field, const PathStats& stats)
{
    if (field.name == "coverage" || field.name == "filled")
        return Workbook::Share{field.name == "filled" ? stats.filled : stats.holders, stats.records};
    if (const auto* count = std::get_if<std::uint64_t>(&field.value))
        return countCell(*count);
    const std::optional<std::string> text = fieldText(field);
    return text ? Workbook::Cell(*text) : Workbook::Cell();
}

/// None for a field that holds no text of the data.
std::optional<std::string> shownText(const Disclosure& shown, const ReportField& field, const PathStats& stats)
{
    const auto* text = std::get_if<std::string_view>(&field.value);
    if (text == nullptr)
        return std::nullopt;
    if (field.name == "record_type")
        return shown.type(stats.type);
    if (field.name == "condition")
        return shown.condition(stats);
    if (field.name == "path" || field.name == "label")
        return std::string(field.name == "path" ? shown.path(*text) : shown.label(*text));
    if (field.name == "unit_ranges" && !shown.showsEverything())
        return std::string();
    if (field.name == "min" || field.name == "max" || field.name == "commonest")
        return std::string(shown.value(stats.path, *text));
    return std::nullopt;
}

std::vector<Workbook::Cell> shownCells(const Disclosure& shown, const std::vector<ReportField>& fields,
                                       const PathStats& stats)
{
    std::vector<Workbook::Cell> cells;
    for (const ReportField& field : fields) {
        const std::optional<std::string> text = shownText(shown, field, stats);
        cells.push_back(inventoryCell(text ? textOrNull(field.name, *text) : field, stats));
    }
    return cells;
}

void addInventorySheet(Workbook& workbook, const Profile& profile, const Disclosure& shown,
                       const std::vector<TypeId>& types)
{
    std::vector<std::string> header;
    for (const ReportField& field : inventoryFields(profile, {allTypes, Paths::record}))
        header.emplace_back(field.name);
    workbook.addSheet("Inventory", std::move(header));
    const IdVector<TypeId, ReportRows> rows = reportRowsByType(profile);
    for (const TypeId type : types) {
        for (const PathStats* stats : rows[type])
            workbook.addRow(shownCells(shown, inventoryFields(profile, *stats), *stats));
    }
}

void addFindingsSheet(Workbook& workbook, const Profile& profile, const Disclosure& shown, const Job& job)
{
    workbook.addSheet("Findings", {"finding", "type", "path", "records", "detail"});
    for (const Finding& finding : findFindings(profile, shown, job)) {
        workbook.addRow({std::string(findingName(finding.kind)),
                         finding.type == allTypes ? std::string() : shown.type(finding.type),
                         std::string(shown.path(finding.path)), countCell(finding.records), finding.message});
    }
}

void addNotesSheet(Workbook& workbook, const Disclosure& shown, const PathReviews& reviews)
{
    workbook.addSheet("Notes", {"path", "in_envelope", "status", "note"});
    for (const auto& [path, review] : reviews)
        workbook.addRow({std::string(shown.path(path.text)), path.inEnvelope ? "yes" : "no",
                         std::string(reviewStatusName(review.status)), review.note});
}

void addDeclaredSheet(Workbook& workbook, const Profile& profile, const Disclosure& shown, const Declared& declared)
{
    std::vector<std::string> header;
    for (const ReportField& field : declaredFields({}))
        header.emplace_back(field.name);
    workbook.addSheet("Declared", std::move(header));
    for (const DeclaredRow& row : declaredRows(profile, declared))
        workbook.addRow(shownCells(shown, declaredFields(row), {}));
}

} // namespace

void writeXlsxReport(const Profile& profile, const ReportOptions& options, const Sink& sink)
{
    const std::vector<TypeId> types = reportedTypes(profile, options);
    const Disclosure shown = disclosureOf(profile, options);
    Workbook workbook;
    addSummarySheet(workbook, profile, shown, options.declared.get());
    addMatrixSheet(workbook, profile, shown, types);
    addInventorySheet(workbook, profile, shown, types);
    addFindingsSheet(workbook, profile, shown, options.job);
    addGapSheet(workbook, profile, shown, findGaps(profile), {});
    if (!options.reviews.empty())
        addNotesSheet(workbook, shown, options.reviews);
    if (options.declared)
        addDeclaredSheet(workbook, profile, shown, *options.declared);
    workbook.finish(sink);
}

} // namespace pathlens

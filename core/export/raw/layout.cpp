#include "core/export/raw/layout.h"

#include "core/base/text.h"
#include "core/profile/paths/path_index.h"

#include <QStringList>

#include <algorithm>

namespace pathlens {
namespace {

std::vector<SqlTable> rawTables(const Sql& sql, const DocumentSyntax& syntax)
{
    constexpr bool nullable = true;
    const std::string_view integer = sql.dialect().integerType;
    const std::string_view text = sql.dialect().textType;
    const std::string format = syntax.format == Format::Xml ? "xml" : "json";
    const std::optional<LargeText>& large = sql.dialect().quirks.largeText;
    const std::string_view longText = large ? large->type : text;
    const TableColumn document{"document", syntax.columnType.empty() ? longText : syntax.columnType};
    const TableColumn original{"original", longText, nullable,
                               "The document as written, if it holds U+0000, NaN or Infinity"};
    return {makeTable(sql, format + "_record", "One document for each record.",
                      {{"record_id", integer, false, "From 1, in input order"},
                       {"record_key", text, nullable},
                       {"record_type", text},
                       {"type_id", integer, false, "What views select by, since a collation may ignore case"},
                       {"parent_record_id", integer, nullable, "For a record inside another"},
                       {"element", text, nullable},
                       {"source", text},
                       {"line", integer},
                       document,
                       original},
                      {.primary = {"record_id"}, .indexed = "record_key"}),
            makeTable(sql, format + "_envelope", "Each document of the input, without its records.",
                      {{"envelope_id", integer, false, "From 1, in input order"},
                       {"element", text, nullable},
                       {"source", text},
                       {"line", integer},
                       document,
                       original},
                      {.primary = {"envelope_id"}}),
            makeTable(sql, "envelope_cell", "The values of the envelope that views show.",
                      {{"view_id", integer, false, "0 for the values that stand beside records"},
                       {"row_id", integer, false, "The record_id there"},
                       {"column_id", integer},
                       {"value", text, nullable}},
                      {.primary = {"view_id", "row_id", "column_id"}})};
}

/// What an XML parser without XPath would lose of these documents, or nothing.
std::string_view treeObstacle(const Shapes& shapes)
{
    for (const RawShape& shape : shapes.all()) {
        std::set<QString> keys;
        for (const auto& [name, child] : shape.children) {
            if (!keys.insert(toQString(child->key()).toLower()).second)
                return "names that differ only in case or namespace";
        }
        if (shape.isMixed)
            return "mixed content";
        if (shape.isMember)
            return "a map";
    }
    return {};
}

/// In JSON, an array is a level too.
void refuseDeepDocuments(const Paths& paths, const DocumentSyntax& syntax, const Target& target)
{
    const auto addsArray = [&](PathId step) { return paths[step].isList || paths[step].isInArray; };
    for (const PathId id : paths.ids()) {
        std::size_t levels = paths[id].depth + 1U;
        if (syntax.format == Format::Json && 2 * levels > syntax.deepest)
            levels += static_cast<std::size_t>(std::ranges::count_if(paths.steps(id), addsArray)) - 1;
        if (levels > syntax.deepest) {
            throw Error(
                fmt::format("{} reads documents of at most {} levels, and one is deeper", target.title, syntax.deepest),
                "Use the route values or tables");
        }
    }
}

} // namespace

void checkExistingName(std::string_view name)
{
    // Clients read these characters even inside a quoted name, where they cannot be escaped.
    if (name.empty() || std::ranges::any_of(name, isControl) || name.find_first_of("$\\&`") != std::string_view::npos) {
        throw Error(fmt::format("'{}' cannot be written safely as a name", name),
                    "Name the existing table and its columns without $, &, backticks, backslashes or line breaks");
    }
}

void checkExistingNames(const ExistingDocuments& existing)
{
    for (const QString& part : toQString(existing.table).split('.'))
        checkExistingName(part.toStdString());
    checkExistingName(existing.column);
    checkExistingName(existing.id);
}

void requireAsWritten(const Tape& tape)
{
    if (tape.isReshaped())
        throw Error("a fold rewrites these documents, and those in your table stay as they are",
                    "Export the data too, or switch that fold off");
}

RawLayout::RawLayout(const Sql& sql, const Model& model, ExistingDocuments existing)
    : sql(&sql), model(&model), existing(std::move(existing)), shapes(*model.profile)
{
    const Tape& tape = model.profile->pathIndex->tape();
    const Target& target = sql.dialect().target;
    const auto isXml = [](const Source& source) { return source.format == Format::Xml; };
    hasXmlNames = tape.notation() == Notation::Xmltodict || std::ranges::any_of(tape.sources(), isXml);
    if (std::ranges::all_of(tape.sources(), isXml)) {
        syntax = sql.dialect().xml;
        if (syntax == nullptr) {
            whyJson = fmt::format("Pathlens reads no XML in {}", target.title);
        } else if (tape.isReshaped()) {
            whyJson = "A fold has given the documents names and values that XML cannot hold";
        } else if (const std::string_view obstacle = treeObstacle(shapes);
                   !obstacle.empty() && std::holds_alternative<TreePatterns>(syntax->nodes)) {
            whyJson = fmt::format("The XML functions of {} cannot read {}", target.title, obstacle);
        }
    } else if (std::ranges::any_of(tape.sources(), isXml)) {
        whyJson = "The input mixes XML and JSON";
    }
    if (syntax == nullptr || !whyJson.empty())
        syntax = sql.dialect().json;
    refuseDeepDocuments(model.profile->paths(), *syntax, target);

    if (!loads()) {
        checkExistingNames(this->existing);
        requireAsWritten(tape);
        recordWay =
            findRecordWay(*model.profile, shapes, syntax->exact != nullptr ? *syntax->exact : *syntax, target.title);
        return;
    }
    tables = rawTables(sql, *syntax);
    storedViews.push_back(&envelopeColumns);
    for (const View& view : model.views) {
        if (isInEnvelope(view))
            storedViews.push_back(&view);
        for (const Column& column : view.columns) {
            std::vector<Column>& shown = envelopeColumns.columns;
            if (column.role == ColumnRole::Envelope && std::ranges::count(shown, column.path, &Column::path) == 0)
                shown.push_back(column);
        }
    }
}

bool RawLayout::tellsRecordNames() const
{
    return std::holds_alternative<XPathPatterns>(syntax->nodes) ||
           (recordWay && !recordWay->levels.empty() && recordWay->levels.back().shape.isMember);
}

bool RawLayout::recordWayCrossesMap() const
{
    return recordWay &&
           std::ranges::any_of(recordWay->levels, [](const RecordWay::Level& level) { return level.shape.isMember; });
}

std::string RawLayout::name(RawTable table) const
{
    return loads() ? sql->object(tables[indexOf(table)].name) : existingTableName(*sql, existing);
}

std::string existingTableName(const Sql& sql, const ExistingDocuments& existing)
{
    std::vector<std::string> parts;
    for (const QString& part : toQString(existing.table).split('.'))
        parts.push_back(sql.name(part.toStdString()));
    return parts.size() == 1 ? sql.inSchema(existing.table) : fmt::to_string(fmt::join(parts, "."));
}

} // namespace pathlens

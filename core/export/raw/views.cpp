#include "core/export/raw/views.h"

#include "core/base/text.h"
#include "core/export/raw/document_reader.h"
#include "core/export/raw/losses.h"
#include "core/export/raw/typing.h"
#include "core/export/targets/amount_sql.h"
#include "core/model/namer.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/references/reference.h"
#include "core/profile/values/number_text.h"

#include <algorithm>

namespace pathlens {
namespace {

/// A view of records, of list items or of a fold. It goes from each document down to the rows, one list at a time,
/// takes the texts that it needs on the way, and gives them their types at the end.
class DocumentView {
public:
    DocumentView(const RawLayout& layout, const DocumentSyntax& syntax, const View& view)
        : m_layout(&layout), m_sql(layout.sql), m_profile(layout.model->profile.get()), m_syntax(&syntax),
          m_view(&view), m_typing(*m_sql, syntax.texts, *m_profile, view.type), m_query(layout, syntax),
          m_stages(m_query.stages), m_reader(m_query.reader.get()), m_way(layout.shapes.stepsTo(view.rowPath)),
          m_levels(m_way.size() + 1), m_texts(view.columns.size())
    {
        for (RawStep& step : m_way)
            step.test = view.kind == ViewKind::Pairs ? nullptr : step.test;
    }

    SqlView build(const Job& job)
    {
        if (m_layout->loads())
            openLoaded();
        else
            openExisting();
        goToRows(job);
        std::vector<std::string> expressions;
        for (std::size_t at = 0; at < m_view->columns.size(); ++at) {
            job.throwIfCancelled();
            expressions.push_back(expression(at));
        }
        if (m_hasNumbers)
            m_stages.finish();

        ViewBuilder builder(*m_sql, m_view->name);
        for (std::size_t at = 0; at < expressions.size(); ++at)
            builder.add(expressions[at], m_view->columns[at]);
        if (!m_record.ordinal.empty())
            addRecordOrdinal(builder);
        return builder.finish(purposeOf(*m_view), m_stages.source(), m_stages.prefix());
    }

    [[nodiscard]] std::size_t widestStage() const { return m_stages.width(); }

private:
    /// The columns that tell of one step on the way to the row.
    struct Level {
        std::string ordinal;
        std::string key;
        std::string name;
    };

    /// Where one route of a field was read.
    struct FieldText {
        std::string column;
        const RawShape* shape;
    };

    [[nodiscard]] const RawShape& shapeAt(std::size_t depth) const
    {
        return depth == 0 ? m_layout->shapes[Paths::record] : *m_way[depth - 1].shape;
    }

    [[nodiscard]] std::set<const RawShape*> shapesRead() const
    {
        std::set<const RawShape*> shapes;
        const auto add = [&](const Steps& steps) {
            for (const RawStep& step : steps) {
                shapes.insert(step.shape);
                for (const RawStep& toName : step.shape->toName)
                    shapes.insert(toName.shape);
            }
        };
        add(m_way);
        for (const std::optional<PathId> path : {m_profile->keyPath, m_profile->typePath})
            add(m_layout->shapes.stepsTo(path.value_or(Paths::record)));
        for (const Column& column : m_view->columns) {
            if (column.role == ColumnRole::Value)
                add(m_layout->shapes.stepsTo(column.path));
            for (const FieldRoute& route : column.routes)
                add(fieldSteps(shapeAt(route.depth), route).value_or(Steps()));
        }
        return shapes;
    }

    void addRecordOrdinal(ViewBuilder& builder) const
    {
        Namer namer;
        for (const Column& column : m_view->columns)
            namer.reserve(column.name);
        builder.add(m_sql->cast(m_record.ordinal, {DataType::Integer}), namer.claim("record_ordinal"));
    }

    void openLoaded()
    {
        const auto keep = [&](const std::string& name) { return m_stages.keep("r." + name, name); };
        m_key = keep("record_key");
        m_type = keep("record_type");
        m_parent = keep("parent_record_id");
        m_levels[0].key = keep("element");
        m_record = m_query.openRecords(
            {shapesRead()}, m_view->type == allTypes ? "" : fmt::format("WHERE r.type_id = {}", indexOf(m_view->type)));
    }

    /// Such a table has only an id and a document, so key and type are read from the document.
    void openExisting()
    {
        m_record = m_query.openRecords({shapesRead()});
        m_parent = m_sql->cast("NULL", {DataType::Integer});
        m_key = nullText;
        m_levels[0].key = m_record.name.empty() ? nullText : m_record.name;
        const bool readsRootName = std::holds_alternative<XPathPatterns>(m_syntax->nodes);
        const RawShape rootName{.isKey = true};
        if (readsRootName)
            m_levels[0].key = m_reader->readText(shapeAt(0), Steps{{&rootName}});
        if (m_profile->keyPath)
            m_key = valueText(*m_profile->keyPath, 0);

        if (m_profile->typePath) {
            m_type = fmt::format("COALESCE({}, {})",
                                 m_typing.trim(m_typing.real(valueText(*m_profile->typePath, 0), *m_profile->typePath)),
                                 m_sql->text("(none)"));
        } else if (m_profile->type.chosen.setting == Settings::none) {
            m_type = m_sql->text(m_profile->types.empty() ? "" : m_profile->types[TypeId{}].name);
        } else if (m_profile->type.chosen.setting == Settings::elementName && m_layout->tellsRecordNames()) {
            m_type = m_levels[0].key;
        } else {
            throw Error("the type is an element's name, which the views cannot read from an existing table",
                        "Choose a path or none as the type, or let the export load the documents");
        }
        m_reader->finishTexts(true);
        if (m_view->type != allTypes && m_profile->type.chosen.setting != Settings::none)
            m_query.keepRows(isOfType(m_view->type));
    }

    [[nodiscard]] std::string isOfType(TypeId type) const
    {
        const std::string name(m_layout->loads() ? m_profile->types[type].name : writtenTypeName(*m_profile, type));
        return m_typing.isAmong(m_type, {&name, 1});
    }

    /// A document has only the id for a type that a reference names.
    [[nodiscard]] std::string namedType() const
    {
        std::string cases;
        for (const TypeId type : m_profile->typeIds()) {
            if (const std::string& name = m_profile->types[type].name; name != writtenTypeName(*m_profile, type))
                cases += fmt::format("\n        WHEN {} THEN {}", isOfType(type), m_sql->text(name));
        }
        return cases.empty() ? m_type : fmt::format("CASE{}\n        ELSE {} END", cases, m_type);
    }

    /// Reads a path from the node at some depth on the way to it.
    std::string valueText(PathId path, std::size_t depth, std::optional<std::uint32_t> ordinal = {})
    {
        Steps steps = m_layout->shapes.stepsTo(path);
        if (const std::optional<PathId> list = m_profile->paths().innermostList(path); list && ordinal)
            steps[m_profile->paths()[*list].depth - 1].ordinal = *ordinal;
        if (steps.size() == depth + 1 && steps.back().shape->isKey)
            return m_levels[depth].key;
        return m_reader->readText(shapeAt(depth), std::span(steps).subspan(depth));
    }

    void goToRows(const Job& job)
    {
        const std::vector<PathId> paths = m_profile->paths().steps(m_view->rowPath);
        const bool isLong = m_view->kind == ViewKind::Pairs;
        std::vector<std::string> rowIds{m_record.id};
        if (!m_record.ordinal.empty())
            rowIds.push_back(m_record.ordinal);
        std::size_t depth = 0;
        readFields(0);
        for (std::size_t next = 1; next <= m_way.size(); ++next) {
            if (!isLong && next < m_way.size() && !m_profile->paths()[paths[next - 1]].isList)
                continue;
            const ListColumns columns = m_reader->joinList(std::span(m_way).subspan(depth, next - depth), rowIds,
                                                           m_view->itemDepth && next > *m_view->itemDepth);
            depth = next;
            m_levels[depth] = {columns.ordinal, columns.key};
            rowIds.push_back(columns.ordinal);
            if (isLong && !shapeAt(depth).toName.empty())
                m_levels[depth].name = m_typing.trim(m_reader->readPairName(shapeAt(depth)));
            readFields(depth);
        }
        for (std::size_t at = 0; at < m_texts.size(); ++at) {
            job.throwIfCancelled();
            if (const Column& column = m_view->columns[at]; column.role == ColumnRole::Value)
                m_texts[at] = valueText(column.path, depth, column.ordinal);
        }
        m_reader->finishTexts(false);
    }

    void readFields(std::size_t depth)
    {
        for (const Column& column : m_view->columns) {
            for (const FieldRoute& route : column.routes) {
                if (route.depth != depth)
                    continue;
                if (const std::optional<Steps> steps = fieldSteps(shapeAt(depth), route))
                    m_fields[&route] = {m_reader->readText(shapeAt(depth), *steps),
                                        steps->empty() ? &shapeAt(depth) : steps->back().shape};
            }
        }
    }

    std::string expression(std::size_t at)
    {
        const Column& column = m_view->columns[at];
        switch (column.role) {
        case ColumnRole::RecordId:
            return m_record.id;
        case ColumnRole::RecordKey:
            return m_key;
        case ColumnRole::RecordType:
            return m_layout->loads() ? m_type : namedType();
        case ColumnRole::ParentRecordId:
            return m_parent;
        case ColumnRole::Ordinal:
            return m_sql->cast(m_levels[column.depth].ordinal, column.type);
        case ColumnRole::Value:
            return shownValue(column, m_typing.real(m_texts[at], column.path));
        case ColumnRole::Envelope:
            return m_sql->cast(envelopeValue(column), column.type);
        case ColumnRole::PairName:
            return m_levels[column.depth].name;
        case ColumnRole::PairLabel:
            return byPath(shapeAt(column.depth), nullText, [&](PathId path) {
                const std::string_view label = m_profile->paths()[path].label;
                return label.empty() ? "" : m_sql->text(label);
            });
        case ColumnRole::MapKey:
            return m_levels[column.depth].key;
        case ColumnRole::Field:
            return field(column);
        case ColumnRole::FieldNumber:
            return column.derivation == Derivation::Unit ? fieldUnit(column) : fieldNumber(column);
        default:
            return "NULL"; // The other roles belong to the envelope.
        }
    }

    [[nodiscard]] std::string shownValue(const Column& column, const std::string& text) const
    {
        switch (column.derivation) {
        case Derivation::Unit:
            return m_sql->cast(amountUnitSql(*m_sql, text), column.type);
        case Derivation::Name:
            return m_sql->cast(targetName(column), column.type);
        case Derivation::None:
            break;
        }
        return m_typing.typed(text, column.type, {&column.path, 1});
    }

    /// It goes by the value's place, since not every target can index or compare ids as they are written.
    [[nodiscard]] std::string targetName(const Column& column) const
    {
        if (!m_layout->loads() || !lossIn(*m_layout, *m_syntax, *m_view, column).empty())
            return nullText;
        std::vector<std::string> ordinals;
        for (const PathId step : m_profile->paths().steps(m_view->rowPath)) {
            if (const Path& list = m_profile->paths()[step]; list.isList)
                ordinals.push_back(m_sql->cast(m_levels[list.depth].ordinal, {DataType::Integer}));
        }
        if (column.ordinal)
            ordinals.push_back(std::to_string(*column.ordinal));
        return storedCell(m_layout->names.viewIdOf(column.path), m_layout->names.placeSql(column.path, ordinals));
    }

    [[nodiscard]] std::string storedCell(std::uint64_t viewId, std::string_view columnId) const
    {
        return fmt::format(
            "(SELECT MAX(e.value) FROM {} e WHERE e.view_id = {} AND e.row_id = {} AND e.column_id = {})",
            m_layout->name(RawTable::EnvelopeCell), viewId, m_record.id, columnId);
    }

    [[nodiscard]] std::string envelopeValue(const Column& column) const
    {
        if (!m_layout->loads())
            return nullText;
        const std::vector<Column>& shown = m_layout->envelopeColumns.columns;
        return storedCell(0, std::to_string(std::ranges::find(shown, column.path, &Column::path) - shown.begin()));
    }

    /// In a long view: that the row's pairs have the names that a path has.
    [[nodiscard]] std::string isAt(PathId path) const
    {
        std::vector<std::string> tests;
        for (const PathId id : m_profile->paths().steps(path)) {
            const Path& step = m_profile->paths()[id];
            if (step.depth > m_way.size() || &m_layout->shapes[id] != &shapeAt(step.depth))
                break;
            if (const std::string& name = m_levels[step.depth].name; !name.empty())
                tests.push_back(step.pairName.empty() ? name + " IS NULL"
                                                      : m_typing.isAmong(name, std::array{std::string(step.pairName)}));
        }
        return tests.empty() ? "1 = 1" : fmt::to_string(fmt::join(tests, " AND "));
    }

    /// A long view's rows come from many paths. `choose` gives the expression for one, or nothing for `usual`.
    [[nodiscard]] std::string byPath(const RawShape& shape, const std::string& usual,
                                     const std::function<std::string(PathId)>& choose) const
    {
        std::string cases;
        std::set<std::string> choices;
        for (const PathId path : shape.paths) {
            const std::string chosen = choose(path);
            choices.insert(chosen.empty() ? usual : chosen);
            if (!chosen.empty() && chosen != usual)
                cases += fmt::format("\n        WHEN {} THEN {}", isAt(path), chosen);
        }
        return choices.size() == 1 ? *choices.begin() : fmt::format("CASE{}\n        ELSE {} END", cases, usual);
    }

    /// The first of the routes that has text, or else the first that is there. `read` makes an expression of each.
    [[nodiscard]] std::string firstField(const Column& column,
                                         const std::function<std::string(const FieldText&, PathId)>& read) const
    {
        std::vector<std::string> withText;
        std::vector<std::string> present;
        for (const FieldRoute& route : column.routes) {
            const auto found = m_fields.find(&route);
            if (found == m_fields.end())
                continue;
            const FieldText& text = found->second;
            present.push_back(byPath(*text.shape, text.column, [&](PathId path) { return read(text, path); }));
            withText.push_back(filled(m_syntax->texts.unlessEmpty, present.back()));
        }
        if (present.size() <= 1)
            return present.empty() ? nullText : present.front();
        return fmt::format("COALESCE({}, {})", fmt::join(withText, ", "), fmt::join(present, ", "));
    }

    [[nodiscard]] std::string field(const Column& column) const
    {
        std::vector<PathId> paths;
        const std::string text = firstField(column, [&](const FieldText& field, PathId path) {
            paths.push_back(path);
            return m_typing.real(field.column, path);
        });
        return m_typing.typed(text, column.type, paths);
    }

    std::string fieldNumber(const Column& column)
    {
        std::set<std::string> codes;
        const std::string spelled = firstField(column, [&](const FieldText& field, PathId path) {
            addCodes(path, codes);
            return standardNumberAt(path, m_typing.real(field.column, path));
        });
        const std::string text = m_stages.keep(m_typing.trim(spelled));
        m_hasNumbers = true;
        const std::string isNoCode =
            codes.empty() ? "" : " AND NOT " + m_typing.isAmong(text, std::vector(codes.begin(), codes.end()));
        return m_sql->cast(fmt::format("CASE WHEN {}{} THEN {} END",
                                       filled(m_syntax->texts.isNumber, text, standardNumberRegex), isNoCode, text),
                           column.type);
    }

    /// Only for the names and types whose values are amounts.
    [[nodiscard]] std::string fieldUnit(const Column& column) const
    {
        std::vector<std::string> tests;
        const std::string text = firstField(column, [&](const FieldText& field, PathId path) {
            const std::span<const PathStats> entries = m_profile->inventory.entries(path);
            const bool isInAll = !entries.empty() && entries.back().columnType.hasUnit;
            for (const PathStats& stats : isInAll ? entries.last(1) : entries) {
                if (stats.columnType.hasUnit)
                    tests.push_back(isInAll ? isAt(path) : isAt(path) + " AND " + isOfType(stats.type));
            }
            return m_typing.real(field.column, path);
        });
        if (tests.empty())
            return nullText;
        // SQLite takes only so many conditions in one expression.
        return m_sql->cast(fmt::format("CASE WHEN CASE WHEN {} THEN 1 END = 1 THEN {} END",
                                       fmt::join(tests, " THEN 1\n        WHEN "), amountUnitSql(*m_sql, text)),
                           column.type);
    }

    /// Each type has its own spelling of a path's numbers.
    [[nodiscard]] std::string standardNumberAt(PathId path, const std::string& text) const
    {
        std::string cases;
        for (const PathStats& stats : m_profile->inventory.byType(path)) {
            if (stats.columnType.isNumeric() &&
                (stats.columnType.spelling != Spelling::Standard || stats.columnType.hasUnit))
                cases +=
                    fmt::format(" WHEN {} THEN {}", isOfType(stats.type),
                                Typing::standardNumber(stats.columnType.hasUnit ? amountNumberSql(*m_sql, text) : text,
                                                       stats.columnType.spelling));
        }
        return cases.empty() ? text : fmt::format("CASE{} ELSE {} END", cases, text);
    }

    /// Collects the values that a target would take for numbers and Pathlens does not, such as the code 12E4.
    void addCodes(PathId path, std::set<std::string>& codes) const
    {
        const PathStats* stats = m_profile->inventory.find(allTypes, path);
        if (stats == nullptr || stats->dataType.isNumeric())
            return;
        for (const NodeId node : m_profile->pathIndex->nodes(path)) {
            const Value value = m_profile->pathIndex->value(path, node);
            if (readNumber(trimmed(value.text)) && !numberOf(value, stats->dataType))
                codes.emplace(trimmed(value.text));
        }
    }

    const RawLayout* m_layout;
    const Sql* m_sql;
    const Profile* m_profile;
    const DocumentSyntax* m_syntax;
    const View* m_view;
    Typing m_typing;
    DocumentQuery m_query;
    Stages& m_stages;
    DocumentReader* m_reader;
    Steps m_way;
    std::vector<Level> m_levels;      ///< By depth.
    std::vector<std::string> m_texts; ///< By column, for the role Value.
    std::map<const FieldRoute*, FieldText> m_fields;
    RecordColumns m_record;
    std::string m_key;
    std::string m_type;
    std::string m_parent;
    bool m_hasNumbers = false;
};

SqlView envelopeView(const RawLayout& layout, std::size_t viewId)
{
    const View& view = *layout.storedViews[viewId];
    ViewBuilder builder(*layout.sql, view.name);
    for (std::size_t at = 0; at < view.columns.size(); ++at) {
        builder.add(layout.sql->cast(fmt::format("MAX(CASE WHEN e.column_id = {} THEN e.value END)", at),
                                     view.columns[at].type),
                    view.columns[at]);
    }
    return builder.finish(purposeOf(view), fmt::format("{} e\nWHERE e.view_id = {}\nGROUP BY e.row_id",
                                                       layout.name(RawTable::EnvelopeCell), viewId));
}

/// The target's quick way, unless it has an exact one and the view needs that.
const DocumentSyntax& syntaxFor(const RawLayout& layout, const View& view)
{
    const DocumentSyntax& quick = *layout.syntax;
    if (quick.exact == nullptr)
        return quick;
    const auto crossesNames = [&](PathId path) {
        return std::ranges::any_of(layout.shapes.stepsTo(path), [](const RawStep& step) {
            return step.shape->isMember || !step.shape->numberNames.empty();
        });
    };
    const auto needsExact = [&](const Column& column) {
        return !lossIn(layout, quick, view, column).empty() ||
               (column.role == ColumnRole::Value && crossesNames(column.path));
    };
    const bool isExact =
        layout.recordWayCrossesMap() || crossesNames(view.rowPath) || std::ranges::any_of(view.columns, needsExact);
    return isExact ? *quick.exact : quick;
}

} // namespace

RawViews rawViews(const RawLayout& layout, const Job& job)
{
    RawViews result;
    std::size_t viewId = 0;
    for (const View& view : layout.model->views) {
        if (layout.isInEnvelope(view)) {
            if (layout.loads())
                result.views.push_back(envelopeView(layout, ++viewId));
            continue;
        }
        const DocumentSyntax& syntax = syntaxFor(layout, view);
        DocumentView query(layout, syntax, view);
        result.views.push_back(query.build(job));
        const auto fit = [&](std::size_t width, std::size_t limit) {
            if (width > limit)
                result.fittingColumns = std::min(result.fittingColumns, view.columns.size() * limit / width);
        };
        fit(query.widestStage(), syntax.widestStage);
        fit(result.views.back().columns.size(), layout.sql->dialect().maxColumns);
        for (const Column& column : view.columns) {
            if (const std::string_view loss = lossIn(layout, syntax, view, column); !loss.empty())
                result.altered[loss].push_back(view.name + '.' + column.name);
        }
    }
    return result;
}

} // namespace pathlens

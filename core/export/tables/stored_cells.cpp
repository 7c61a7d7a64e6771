#include "core/export/tables/stored_cells.h"

#include "core/base/job.h"
#include "core/base/text.h"
#include "core/export/tables/cell_reading.h"
#include "core/model/derived_columns.h"
#include "core/model/row_walker.h"
#include "core/profile/paths/path_index.h"
#include "core/relational/cell_text.h"

#include <algorithm>

namespace pathlens {
namespace {

/// The text of a cell that only marks a row.
constexpr std::string_view markText = "1";

bool passesPair(const KeySteps& steps)
{
    return std::ranges::count(steps, StepKind::Pair, &KeyStep::kind) > 0;
}

/// Says what a view's query reads for one column, without running it. It serves one thread.
class ColumnForecast {
public:
    ColumnForecast(const CellSurvey& survey, const Column& column, const TableViewPlan& plan, std::size_t place)
        : m_survey(&survey), m_column(&column), m_planned(&plan.columns[place]),
          m_isByName(std::ranges::any_of(m_planned->routes, passesPair))
    {
        for (const Arm& arm : plan.arms) {
            for (const CellSource& source : arm.cells[place].sources) {
                if (!arm.isMain || !source.isCurrent)
                    continue;
                const RelationalColumn& stored = survey.model.tables[source.table].columns[source.column];
                m_readers.emplace(std::pair(arm.records, source.route),
                                  Reader{&stored, {survey.sql, stored.type, column, survey.isFrozen}});
            }
        }
    }

    /// Whether the tables hold just what the view shows, whatever the values are.
    [[nodiscard]] bool isCertain(const TableViewPlan& plan) const
    {
        const auto isAlike = [&](const auto& reader) {
            const RelationalColumn& stored = *reader.second.column;
            return stored.role != TableColumnRole::ValueKind && stored.declaredType.empty() &&
                   stored.type.type == m_column->type.type && stored.type.spelling == m_column->type.spelling &&
                   m_survey->sql.demotes(stored.type) == m_survey->sql.demotes(m_column->type);
        };
        return !m_isByName && m_column->derivation == Derivation::None && !m_column->type.hasUnit &&
               std::cmp_equal(m_readers.size(), std::ranges::count(plan.arms, true, &Arm::isMain)) &&
               std::ranges::all_of(m_readers, isAlike);
    }

    enum class Outcome : std::uint8_t { Right, Wrong, Surplus };

    /// `node` is where the query looks, and `wanted` what it should give.
    [[nodiscard]] Outcome at(RecordIndex record, std::optional<NodeId> node, std::optional<std::string_view> wanted)
    {
        const Reader* reader = node ? readerOf(record, *node) : nullptr;
        const std::optional<std::string_view> cell = node && reader != nullptr ? read(*reader, *node) : std::nullopt;
        if (reader == nullptr || !cell)
            return wanted ? Outcome::Wrong : Outcome::Right;
        if (!wanted)
            return reader->reading.isPossible() && m_column->role == ColumnRole::PairLabel ? Outcome::Surplus
                                                                                           : Outcome::Right;
        return reader->reading.gives(*cell, *wanted) ? Outcome::Right : Outcome::Wrong;
    }

private:
    struct Reader {
        const RelationalColumn* column;
        CellReading reading;
    };

    const Reader* readerOf(RecordIndex record, NodeId node)
    {
        const std::optional<TableId> table = m_survey->places.tableOf[record];
        if (!table || (m_isByName && m_survey->places.hasUnnamedPair[record]))
            return nullptr;
        const auto found = m_readers.find({*table, routeTo(node)});
        return found != m_readers.end() ? &found->second : nullptr;
    }

    std::size_t routeTo(NodeId node)
    {
        const std::vector<KeySteps>& routes = m_planned->routes;
        if (routes.size() <= 1)
            return 0;
        const PathIndex& pathIndex = *m_survey->profile.pathIndex;
        const auto [known, isNew] = m_routeOfPath.try_emplace(pathIndex.pathOf(node));
        if (isNew) {
            const KeySteps steps = withoutPairNames(keyOf(pathIndex, known->first).steps);
            known->second = static_cast<std::size_t>(std::ranges::find(routes, steps) - routes.begin());
        }
        return known->second;
    }

    std::optional<std::string_view> read(const Reader& reader, NodeId node)
    {
        const PathIndex& pathIndex = *m_survey->profile.pathIndex;
        if (reader.column->role == TableColumnRole::MapKey)
            return pathIndex.tape().names()[pathIndex.tape()[node].name()].local;
        if (reader.column->role == TableColumnRole::ValueKind)
            return pathIndex.tape()[node].kind() == Kind::Empty && !m_planned->skipsEmpty ? std::optional("")
                                                                                          : std::nullopt;
        const Value value =
            m_survey->profile.placeholders.realValue(pathIndex.pathOf(node), pathIndex.tape().value(node));
        std::optional<std::string_view> cell = cellText(value, *reader.column, m_buffer);
        if (cell && m_planned->trims)
            cell = trimmed(*cell);
        return cell && cell->empty() && m_planned->skipsEmpty ? std::nullopt : cell;
    }

    const CellSurvey* m_survey;
    const Column* m_column;
    const ColumnPlan* m_planned;
    bool m_isByName;
    std::map<std::pair<TableId, std::size_t>, Reader> m_readers; ///< By table of records and route.
    std::map<PathId, std::size_t> m_routeOfPath;
    std::string m_buffer;
};

/// Compares one view with what its query reads.
class CellCollector {
public:
    CellCollector(const CellSurvey& survey, const View& view, const TableViewPlan& plan)
        : m_survey(&survey), m_profile(&survey.profile), m_pathIndex(survey.profile.pathIndex.get()), m_view(&view),
          m_plan(&plan)
    {
    }

    std::vector<StoredCell> collect()
    {
        std::vector<StoredCell> cells;
        RowWalker rows(*m_profile, *m_view);
        if (m_view->kind == ViewKind::Envelope) {
            storeRows(rows, cells);
            return cells;
        }
        std::vector<RecordIndex> whole;
        m_isWhole = irregularRecords();
        for (const RecordIndex record : m_profile->records(m_view->type))
            (m_isWhole[record] ? whole : m_records).push_back(record);
        for (const RecordIndex record : whole)
            cells.push_back(
                {m_pathIndex->recordNode(record), record, m_plan->recordKey(), DataType::Text, std::string(markText)});
        rows.start(whole);
        storeRows(rows, cells);

        std::vector<std::vector<StoredCell>> byColumn(m_view->columns.size());
        parallelFor(m_survey->job, byColumn.size(), [&](std::size_t at, unsigned) { byColumn[at] = corrections(at); });
        for (std::vector<StoredCell>& column : byColumn)
            std::ranges::move(column, std::back_inserter(cells));
        return cells;
    }

private:
    /// By record: whether its rows in the view are others than those in the tables.
    [[nodiscard]] std::vector<bool> irregularRecords() const
    {
        std::set<std::optional<TableId>> reached;
        for (const Arm& arm : m_plan->arms)
            reached.insert(arm.records);
        const bool isByName = m_view->kind == ViewKind::Pairs || passesPair(m_plan->row);
        std::vector<bool> isIrregular(m_pathIndex->recordCount());
        RowWalker rows(*m_profile, *m_view);
        for (const RecordIndex record : m_profile->records(m_view->type)) {
            if (reached.contains(m_survey->places.tableOf[record]) &&
                !(isByName && m_survey->places.hasUnnamedPair[record]))
                continue;
            m_survey->job.throwIfCancelled();
            rows.start({&record, 1});
            isIrregular[record] = rows.next();
        }
        if (m_view->kind == ViewKind::List)
            markOddItems(m_view->rowPath, isIrregular);
        if (m_view->kind != ViewKind::Pairs)
            return isIrregular;
        for (const std::size_t depth : {m_plan->row.size(), std::size_t{m_view->itemDepth.value_or(0)}}) {
            for (const PathId path : pathsAlong(*m_pathIndex, std::span(m_plan->row).first(depth)))
                markOddItems(path, isIrregular);
        }
        return isIrregular;
    }

    /// JSON's `null` in place of a list is a row only in the view, and an empty list within a list only in the table.
    void markOddItems(PathId list, std::vector<bool>& isIrregular) const
    {
        const Path& path = m_pathIndex->paths()[list];
        if (path.depth == 0 || path.kind == StepKind::Member || !path.hasValues)
            return;
        for (const NodeId node : m_pathIndex->nodes(list)) {
            if (makesRow(path, m_pathIndex->tape()[node].kind()) == standsForNoItems(m_pathIndex->tape(), node))
                isIrregular[m_pathIndex->recordOf(node)] = true;
        }
    }

    [[nodiscard]] StoredCell cellOf(const RowWalker& rows, std::size_t column, std::string_view text) const
    {
        const ColumnType& type = m_view->columns[column].type;
        std::string buffer;
        return {rows.node(), rows.record(), m_plan->columns[column].key, type.type,
                std::string(m_survey->sql.castable(text, type, buffer).value_or(text))};
    }

    void storeRows(RowWalker& rows, std::vector<StoredCell>& cells) const
    {
        while (rows.next()) {
            m_survey->job.throwIfCancelled();
            cells.push_back({rows.node(), rows.record(), m_plan->key, DataType::Text, std::string(markText)});
            for (std::size_t at = 0; at < m_view->columns.size(); ++at) {
                const Column& column = m_view->columns[at];
                if (column.path == PathIndex::noPath || isOfRecord(column))
                    continue;
                if (const std::optional<std::string_view> text = rows.cell(at))
                    cells.push_back(cellOf(rows, at, *text));
            }
        }
    }

    /// The records with a value that the query misreads. Most columns are sparse, so this goes by path and not by row.
    [[nodiscard]] std::vector<RecordIndex> suspects(const Column& column, ColumnForecast& forecast) const
    {
        std::vector<RecordIndex> records;
        std::string buffer;
        for (const NodeId node : m_pathIndex->nodes(column.path)) {
            const RecordIndex record = m_pathIndex->recordOf(node);
            if (m_isWhole[record] || !m_profile->includes(record, m_view->type))
                continue;
            const Value value = m_profile->placeholders.realValue(column.path, m_pathIndex->value(column.path, node));
            if (forecast.at(record, node, shownText(*m_profile, column, value, buffer)) !=
                ColumnForecast::Outcome::Right)
                records.push_back(record);
        }
        std::ranges::sort(records);
        records.erase(std::unique(records.begin(), records.end()), records.end());
        return records;
    }

    /// A view of one column, and of the node that the query reads it from. Only for a label is that another node, since
    /// Pathlens shows one label for all pairs of a name. A field's routes follow, each by itself.
    [[nodiscard]] View probeOf(std::size_t place) const
    {
        const Column& column = m_view->columns[place];
        View probe{.type = m_view->type,
                   .rowPath = m_view->rowPath,
                   .columns = {column, column},
                   .kind = m_view->kind,
                   .itemDepth = m_view->itemDepth};
        if (column.role != ColumnRole::PairLabel) {
            for (const FieldRoute& route : column.routes)
                probe.columns.push_back({.role = ColumnRole::Field, .type = {DataType::Text}, .routes = {route}});
            return probe;
        }
        probe.columns.back().role = ColumnRole::Field;
        for (const KeySteps& steps : m_plan->columns[place].routes) {
            FieldRoute route{column.depth};
            for (const KeyStep& step : std::span(steps).subspan(column.depth)) {
                if (const std::optional<NameId> name = m_pathIndex->tape().names().find(step.name()))
                    route.names.push_back(*name);
            }
            if (column.depth + route.names.size() == steps.size())
                probe.columns.back().routes.push_back(std::move(route));
        }
        return probe;
    }

    /// Where Pathlens finds no number in a field's first text, the query would go on to the next.
    [[nodiscard]] static bool hasSeveralTexts(RowWalker& rows, const View& probe)
    {
        std::size_t texts = 0;
        for (std::size_t at = 2; at < probe.columns.size(); ++at)
            texts += rows.cell(at).value_or("").empty() ? 0 : 1;
        return texts > 1;
    }

    [[nodiscard]] std::vector<StoredCell> corrections(std::size_t place) const
    {
        using enum ColumnRole;
        const Column& column = m_view->columns[place];
        if (column.path == PathIndex::noPath || isOfRecord(column) || column.role == Ordinal ||
            column.role == PairName || column.role == MapKey)
            return {};
        ColumnForecast forecast(*m_survey, column, *m_plan, place);
        if ((column.role == Value || column.role == Envelope) && forecast.isCertain(*m_plan))
            return {};
        const std::vector<RecordIndex> some = column.role == Value ? suspects(column, forecast) : m_records;
        const View probe = probeOf(place);
        RowWalker rows(*m_profile, probe);
        std::vector<StoredCell> cells;
        for (rows.start(some); rows.next();) {
            m_survey->job.throwIfCancelled();
            const std::optional<std::string_view> wanted = rows.cell(0);
            const ColumnForecast::Outcome outcome = forecast.at(rows.record(), rows.nodeOf(1), wanted);
            if (outcome == ColumnForecast::Outcome::Surplus || (!wanted && hasSeveralTexts(rows, probe)))
                cells.push_back({rows.node(), rows.record(), m_plan->columns[place].blankKey(), DataType::Text,
                                 std::string(markText)});
            else if (outcome == ColumnForecast::Outcome::Wrong && wanted)
                cells.push_back(cellOf(rows, place, *wanted));
        }
        return cells;
    }

    const CellSurvey* m_survey;
    const Profile* m_profile;
    const PathIndex* m_pathIndex;
    const View* m_view;
    const TableViewPlan* m_plan;
    std::vector<bool> m_isWhole;        ///< By record: all its rows are stored.
    std::vector<RecordIndex> m_records; ///< The others.
};

} // namespace

std::vector<StoredCell> storedCells(const CellSurvey& survey, const View& view, const TableViewPlan& plan,
                                    std::set<std::string>& marks)
{
    if (view.rowPath == PathIndex::noPath)
        return {};
    std::vector<StoredCell> cells = CellCollector(survey, view, plan).collect();
    // The cells of a row that is stored whole follow its mark, and need none of their own.
    std::optional<NodeId> wholeRow;
    for (const StoredCell& cell : cells) {
        if (cell.key == plan.key)
            wholeRow = cell.row;
        else if (cell.row != wholeRow)
            marks.insert(cell.key);
    }
    return cells;
}

} // namespace pathlens

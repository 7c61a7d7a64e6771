#include "core/export/tables/view_plan.h"

#include "core/base/text.h"
#include "core/export/loads/delivery.h"
#include "core/model/derived_columns.h"
#include "core/profile/paths/interpretation.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/paths/path_spelling.h"
#include "core/relational/cell_text.h"
#include "core/relational/table_rows.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathlens {
namespace {

/// Each is one SELECT of every view, and SQLite takes 500 in a query.
constexpr std::size_t mostRecordTables = 100;

std::string textOfSteps(const KeySteps& steps)
{
    return PathKey{false, steps}.text();
}

/// Under which `TableViewFacts` has the way from a fold's items to their names, and says that some name is padded.
std::string foldKey(const KeySteps& items)
{
    return shortDigest("names of " + textOfSteps(withoutPairNames(items)));
}

KeySteps alongNames(KeySteps steps, const Profile& profile, std::span<const NameId> names)
{
    for (const NameId id : names) {
        const Name name = profile.pathIndex->tape().names()[id];
        steps.push_back({StepKind::Named, name.role, std::string(name.uri), std::string(name.local)});
    }
    return steps;
}

KeySteps unfoldedSteps(const Profile& profile, PathId path)
{
    return withoutPairNames(keyOf(*profile.pathIndex, path).steps);
}

/// From the record to the labels of the fold that has these items. None if it has no labels.
std::vector<KeySteps> labelRoutes(const Profile& profile, PathId items)
{
    const Paths& paths = profile.paths();
    const auto fold = std::ranges::find_if(profile.folds,
                                           [&](const Fold& each) { return std::ranges::count(each.paths, items) > 0; });
    if (fold == profile.folds.end() || fold->labelPath.empty())
        return {};
    for (const PathId pair : fold->paths) {
        for (const PathId path : paths.inTreeOrder(pair).subspan(1)) {
            std::vector<NameId> names;
            for (PathId step = path; step != pair; step = paths[step].parent)
                names.insert(names.begin(), paths[step].name);
            if (spellNames(profile.pathIndex->tape().names(), names) == fold->labelPath)
                return {unfoldedSteps(profile, path)};
        }
    }
    return {};
}

std::size_t sharedSteps(const KeySteps& one, const KeySteps& other)
{
    return static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
}

/// The place among its steps of the list whose items a numbered column counts.
std::optional<std::size_t> numberedStep(const Schema& schema, const FrozenColumn& column)
{
    std::vector<SchemaId> nodes;
    for (SchemaId node = column.node.value(); !Schema::isRoot(node); node = schema[node].parent)
        nodes.insert(nodes.begin(), node);
    // Steps above and below it may have become lists since.
    std::optional<std::size_t> outermost;
    for (std::size_t at = nodes.size(); at-- > 0;) {
        if (column.indexedPath.starts_with(fmt::format("{}[{}]", schema.textOf(nodes[at]), column.ordinal.value())))
            return at;
        if (schema[nodes[at]].isList)
            outermost = at;
    }
    return outermost;
}

} // namespace

std::string ColumnPlan::blankKey() const
{
    return shortDigest("blank " + key);
}

std::string TableViewPlan::recordKey() const
{
    return shortDigest("records of " + key);
}

std::vector<PathId> pathsAlong(const PathIndex& pathIndex, std::span<const KeyStep> unfolded)
{
    std::vector<PathId> paths{Paths::record};
    for (const KeyStep& step : unfolded) {
        for (const PathId parent : std::exchange(paths, {})) {
            std::ranges::copy_if(pathIndex.paths()[parent].children, std::back_inserter(paths), [&](PathId child) {
                return withoutPairNames({stepOf(pathIndex, child)}).front() == step;
            });
        }
    }
    return paths;
}

bool startsRecords(const RelationalModel& model, TableId table)
{
    const auto isInRecord = [&](TableId id) {
        return std::ranges::count(model.tables[id].columns, TableColumnRole::RecordId, &RelationalColumn::role) > 0;
    };
    const auto isOutside = [&](SpotId feed) {
        return std::ranges::count(model.spots[RelationalModel::top].children, feed) > 0 ||
               !isInRecord(model.spots[feed].table);
    };
    return isInRecord(table) && std::ranges::any_of(model.tables[table].feeds, isOutside);
}

/// The view in hand.
struct ViewPlanner::Subject {
    const View& view;
    const FrozenView& frozen;
    TableViewPlan plan;
    std::vector<WayStep> rowWay;
};

ViewPlanner::ViewPlanner(const Profile& profile, const RelationalModel& model, const StoredLayout& layout,
                         const Schema& schema, TableViewFacts& facts, const Job& job)
    : m_profile(&profile), m_model(&model), m_schema(&schema), m_facts(&facts), m_ways(model, layout)
{
    placeRecords(job);
    for (const Fold& fold : profile.folds) {
        if (fold.kind == FoldKind::Pairs && !fold.paths.empty() && !fold.inEnvelope)
            learnFold(fold, job);
    }
}

void ViewPlanner::placeRecords(const Job& job)
{
    const TableRows rows(*m_model, *m_profile, job);
    m_places.tableOf.resize(m_profile->pathIndex->recordCount());
    m_places.hasUnnamedPair.resize(m_places.tableOf.size());
    std::vector<bool> hasRecords(m_model->tables.size());
    for (const RecordIndex record : m_profile->records()) {
        if (const std::optional<TableId> table = m_places.tableOf[record] = rows.tableOf(record))
            hasRecords[indexOf(*table)] = true;
    }
    for (const TableId id : m_model->tableIds()) {
        const std::string key = shortDigest("records in " + m_model->tables[id].name);
        const bool isEvident = startsRecords(*m_model, id);
        if (hasRecords[indexOf(id)] && !isEvident)
            m_facts->marks.insert(key);
        if ((isEvident || m_facts->marks.contains(key)) && m_places.tables.size() < mostRecordTables)
            m_places.tables.push_back(id);
    }
    for (std::optional<TableId>& table : m_places.tableOf) {
        if (table && !std::ranges::binary_search(m_places.tables, *table))
            table.reset();
    }
}

void ViewPlanner::learnFold(const Fold& fold, const Job& job)
{
    const PathIndex& pathIndex = *m_profile->pathIndex;
    const KeySteps items = unfoldedSteps(*m_profile, fold.paths.front());
    const KeySteps nameSteps = alongNames({}, *m_profile, fold.name);
    m_facts->routes[foldKey(items)] = {nameSteps};
    std::map<TableId, const RelationalColumn*> names;
    for (const TableId records : m_places.tables) {
        const std::vector<TableWay> ways = m_ways.follow(m_ways.rootOf(records), wayOf(items));
        if (ways.empty() || ways.front().levels.back().spot != m_model->tables[ways.front().levels.back().table].root)
            continue;
        const TableId table = ways.front().levels.back().table;
        if (const std::optional<std::uint32_t> column = m_ways.nameColumn(table, nameSteps))
            names[records] = &m_model->tables[table].columns[*column];
    }

    bool isPadded = false;
    std::string buffer;
    for (const PathId pair : pathsAlong(pathIndex, items)) {
        job.throwIfCancelled();
        for (const NodeId item : pathIndex.nodes(pair)) {
            const RecordIndex record = pathIndex.recordOf(item);
            const std::optional<TableId> table = m_places.tableOf[record];
            const auto column = table ? names.find(*table) : names.end();
            const std::optional<NodeId> node = descend(pathIndex.tape(), item, fold.name);
            std::string_view name;
            if (column != names.end() && node && pathIndex.pathOf(*node) != PathIndex::noPath)
                name = cellText(pathIndex.tape().value(*node), *column->second, buffer).value_or("");
            isPadded = isPadded || trimmed(name) != name;
            if (column == names.end() || trimmed(name) != pathIndex.paths()[pair].pairName)
                m_places.hasUnnamedPair[record] = true;
        }
    }
    if (isPadded)
        m_facts->marks.insert(foldKey(items));
}

KeySteps ViewPlanner::stepsOf(std::optional<SchemaId> node) const
{
    return node ? m_schema->keyOf(*node).steps : KeySteps();
}

/// The items of a fold that have no name have a plain path. To a query they are pairs like the others.
KeySteps ViewPlanner::withNamelessPairs(KeySteps steps) const
{
    for (auto step = steps.begin(); step != steps.end() && !m_facts->routes.empty(); ++step) {
        if (step->kind == StepKind::Named && m_facts->routes.contains(foldKey({steps.begin(), step + 1})))
            step->kind = StepKind::Pair;
    }
    return steps;
}

std::vector<WayStep> ViewPlanner::wayOf(const KeySteps& steps) const
{
    std::vector<WayStep> way;
    for (auto step = steps.begin(); step != steps.end(); ++step) {
        way.push_back({*step});
        if (step->kind != StepKind::Pair)
            continue;
        const std::string key = foldKey({steps.begin(), step + 1});
        if (const auto names = m_facts->routes.find(key); names != m_facts->routes.end() && !names->second.empty())
            way.back().pairNameAt = &names->second.front();
        way.back().isPadded = m_facts->marks.contains(key);
    }
    return way;
}

std::vector<KeySteps> ViewPlanner::routesOf(const Subject& subject, std::size_t column, const std::string& key)
{
    using enum ColumnRole;
    const Column& live = subject.view.columns[column];
    const FrozenColumn& frozen = subject.frozen.columns[column];
    // Once the amounts have turned into text, that has their units.
    const auto isItsNumber = [&](const FrozenColumn& other) { return other.node == frozen.node && other.type.hasUnit; };
    if (frozen.derivation == Derivation::Unit && std::ranges::none_of(subject.frozen.columns, isItsNumber))
        return {};
    KeySteps steps = stepsOf(frozen.node);
    if (frozen.role == PairName) {
        const auto names = m_facts->routes.find(foldKey(steps));
        if (names == m_facts->routes.end() || names->second.empty())
            return {};
        steps.insert(steps.end(), names->second.front().begin(), names->second.front().end());
    } else if (frozen.role == MapKey) {
        steps.push_back({StepKind::Key});
    }
    if (frozen.node && frozen.role != PairLabel)
        return {subject.frozen.kind == ViewKind::Pairs || frozen.role == Envelope ? steps : withNamelessPairs(steps)};
    if (frozen.role != PairLabel && frozen.role != Field && frozen.role != FieldNumber)
        return {};

    // These columns go by their meaning, so their paths are remembered for a delivery that lacks some.
    std::vector<KeySteps> routes;
    if (frozen.role == PairLabel && live.path != PathIndex::noPath)
        routes = labelRoutes(*m_profile, live.path);
    for (const FieldRoute& route : live.routes) {
        const auto row = subject.plan.row.begin();
        routes.push_back(alongNames({row, row + route.depth}, *m_profile, route.names));
    }
    if (const auto known = m_facts->routes.find(key); known != m_facts->routes.end()) {
        std::ranges::copy_if(known->second, std::back_inserter(routes),
                             [&](const KeySteps& route) { return std::ranges::count(routes, route) == 0; });
    }
    if (!routes.empty())
        m_facts->routes[key] = routes;
    return routes;
}

TableViewPlan ViewPlanner::plan(const View& view, const FrozenView& frozen)
{
    Subject subject{view, frozen, {.type = frozen.type, .row = stepsOf(frozen.node)}};
    TableViewPlan& plan = subject.plan;
    plan.key = shortDigest(
        fmt::format("{} {} {}", indexOf(frozen.kind), textOfSteps(plan.row), frozen.type ? "of " + *frozen.type : ""));
    std::set<KeySteps> counted;
    for (const FrozenColumn& column : frozen.columns) {
        if (column.role != ColumnRole::Ordinal)
            continue;
        // The rows of a long view may be the values within its items.
        const KeySteps& list = *counted.insert(stepsOf(column.node)).first;
        if (frozen.kind == ViewKind::Pairs && list.size() > plan.row.size())
            plan.row = list;
    }
    if (frozen.kind == ViewKind::Pairs && view.rowPath != PathIndex::noPath)
        plan.row = unfoldedSteps(*m_profile, view.rowPath);
    const KeySteps row = plan.row;
    if (frozen.kind == ViewKind::List)
        plan.row = withNamelessPairs(row);
    subject.rowWay = wayOf(plan.row);
    for (auto step = row.begin(); step != row.end(); ++step) {
        if (counted.contains({row.begin(), step + 1}))
            subject.rowWay[static_cast<std::size_t>(step - row.begin())].item = everyItem;
    }

    for (std::size_t at = 0; at < frozen.columns.size(); ++at) {
        const FrozenColumn& column = frozen.columns[at];
        const KeySteps steps = stepsOf(column.node);
        const std::string key =
            shortDigest(fmt::format("{} {}{} {} {}", plan.key, indexOf(column.role), suffixOf(column.derivation),
                                    column.ordinal.value_or(0), column.node ? textOfSteps(steps) : column.name));
        ColumnPlan& planned = plan.columns.emplace_back(ColumnPlan{key, routesOf(subject, at, key)});
        const bool isName = column.role == ColumnRole::PairName;
        planned.trims = column.role == ColumnRole::PairLabel || (isName && m_facts->marks.contains(foldKey(steps)));
        planned.skipsEmpty = isName || planned.trims || planned.routes.size() > 1;
    }
    if (frozen.kind == ViewKind::Records || (frozen.kind != ViewKind::Envelope && frozen.node)) {
        for (const TableId records : tablesOf(frozen.type))
            addArms(subject, records);
    }
    return std::move(subject.plan);
}

/// Where the type is the record's name, each table holds only the types that it is named for.
std::vector<TableId> ViewPlanner::tablesOf(const std::optional<std::string>& type) const
{
    std::vector<TableId> tables = m_places.tables;
    if (!type || m_profile->type.chosen.setting != Settings::elementName)
        return tables;
    const auto mayBeOfType = [&](SpotId feed) {
        const KeyStep& step = m_model->spots[feed].step;
        return step.local.empty() || type->ends_with(step.local);
    };
    std::erase_if(tables, [&](TableId id) { return std::ranges::none_of(m_model->tables[id].feeds, mayBeOfType); });
    return tables;
}

void ViewPlanner::addArms(Subject& subject, TableId records) const
{
    const std::vector<TableWay> ways = m_ways.follow(m_ways.rootOf(records), subject.rowWay);
    if (ways.empty() || !ways.front().isCurrent)
        return;
    const auto formerCells = [&](const TableWay& way) {
        std::vector<CellSource> cells;
        for (const std::uint32_t column : m_ways.formerColumns(way.levels.back()))
            cells.push_back({.from = way.hops.size(), .table = way.levels.back().table, .column = column});
        return cells;
    };
    for (const TableWay& way : ways) {
        Arm arm = armOf(subject, records, way);
        arm.isMain = way.isCurrent;
        if (way.passedBy) {
            arm.tests = {{.cells = formerCells(way)}, {way.hops.size(), {*way.passedBy}, {}, false}};
            if (arm.tests.front().cells.empty())
                continue;
        }
        subject.plan.arms.push_back(std::move(arm));
    }

    // In a long view of repeated values, an item without any is a row too.
    const std::size_t itemDepth = stepsOf(subject.frozen.node).size();
    if (itemDepth >= subject.rowWay.size())
        return;
    const std::span<const WayStep> steps = subject.rowWay;
    for (const TableWay& items : m_ways.follow(m_ways.rootOf(records), steps.first(itemDepth))) {
        Arm& arm = subject.plan.arms.emplace_back(armOf(subject, records, items));
        for (TableWay& values : m_ways.follow(items.levels.back(), steps.subspan(itemDepth))) {
            RowTest test{items.hops.size(), values.hops, formerCells(values), false};
            for (CellSource& cell : test.cells)
                cell.from = test.from;
            if (!test.hops.empty() || !test.cells.empty())
                arm.tests.push_back(std::move(test));
        }
    }
}

Arm ViewPlanner::armOf(const Subject& subject, TableId records, const TableWay& way) const
{
    Arm arm{records, way.hops};
    for (std::size_t at = 0; at < subject.frozen.columns.size(); ++at)
        arm.cells.push_back(cellOf(subject, at, way));
    return arm;
}

ArmCell ViewPlanner::cellOf(const Subject& subject, std::size_t column, const TableWay& way) const
{
    const FrozenColumn& frozen = subject.frozen.columns[column];
    const std::vector<KeySteps>& routes = subject.plan.columns[column].routes;
    ArmCell cell;
    for (std::size_t route = 0; route < routes.size(); ++route) {
        if (frozen.role == ColumnRole::Envelope)
            return {envelopeSources(routes[route])};
        const std::size_t depth = sharedSteps(routes[route], subject.plan.row);
        if (depth >= way.levels.size())
            continue;
        const std::size_t hops = way.levels[depth].hops;
        if (frozen.role == ColumnRole::Ordinal) {
            if (depth == 0 || depth < routes[route].size())
                return {};
            return hops > way.levels[depth - 1].hops ? ArmCell{.countedHop = hops - 1} : ArmCell{.isOnlyItem = true};
        }
        std::vector<WayStep> steps = wayOf(routes[route]);
        if (frozen.ordinal) {
            const std::optional<std::size_t> list = numberedStep(*m_schema, frozen);
            if (!list)
                return {};
            steps[*list].item = *frozen.ordinal;
        }
        for (CellSource& source : sourcesBelow(way.levels[depth], std::span(steps).subspan(depth))) {
            source.route = route;
            cell.sources.push_back(std::move(source));
        }
    }
    return cell;
}

std::vector<CellSource> ViewPlanner::sourcesBelow(const TableWay::Level& level, std::span<const WayStep> steps) const
{
    const bool isKey = !steps.empty() && steps.back().step.kind == StepKind::Key;
    std::vector<CellSource> sources;
    for (const TableWay& way : m_ways.follow(level, steps.first(steps.size() - (isKey ? 1 : 0)))) {
        const TableWay::Level& end = way.levels.back();
        const bool isRow = end.spot == m_model->tables[end.table].root;
        const std::optional<std::uint32_t> column = !isKey  ? m_ways.valueColumn(end)
                                                    : isRow ? m_ways.keyColumn(end.table, TableColumnRole::MapKey)
                                                            : std::nullopt;
        if (column)
            sources.push_back({level.hops, way.hops, end.table, *column, 0, way.isCurrent});
        // An empty element among groups has only its kind, until some delivery brings a text for it.
        const NodePlacement& spot = m_model->spots[end.spot];
        if (!isKey && spot.kindColumn && spot.table == end.table && (!column || column > spot.kindColumn))
            sources.push_back({level.hops, way.hops, end.table, *spot.kindColumn, 0, way.isCurrent});
    }
    return sources;
}

std::vector<CellSource> ViewPlanner::sourcesOf(TableId records, PathId path) const
{
    return sourcesBelow(m_ways.rootOf(records), wayOf(withNamelessPairs(keyOf(*m_profile->pathIndex, path).steps)));
}

/// Up from the record to the last table on the way to the value, and down from there. With records in several places,
/// some would not lie below that table.
std::vector<CellSource> ViewPlanner::envelopeSources(const KeySteps& steps) const
{
    if (m_places.tables.size() != 1)
        return {};
    std::vector<Hop> up;
    TableId top = m_places.tables.front();
    while (std::optional<Hop> hop = up.size() < m_model->tables.size() ? m_ways.hopUp(top) : std::nullopt) {
        top = hop->table;
        up.push_back(std::move(*hop));
    }
    const std::vector<SpotId>& feeds = m_model->tables[top].feeds;
    if (up.empty() || feeds.size() != 1 ||
        std::ranges::count(m_model->spots[RelationalModel::top].children, feeds.front()) == 0)
        return {};
    // An XML document's row is its root element, which is also the first step of its paths.
    const KeyStep& root = m_model->spots[feeds.front()].step;
    const bool isNamed = root.role != Role::Item;
    if (isNamed && (steps.empty() || steps.front() != root))
        return {};
    std::vector<WayStep> way;
    for (const KeyStep& step : std::span(steps).subspan(isNamed ? 1 : 0))
        way.push_back({step});

    std::vector<CellSource> sources = sourcesBelow(m_ways.rootOf(top), way);
    for (CellSource& source : sources) {
        std::vector<Hop> hops = up;
        auto down = source.hops.begin();
        for (; hops.size() > 1 && down != source.hops.end() && down->table == hops[hops.size() - 2].table; ++down)
            hops.pop_back();
        hops.insert(hops.end(), down, source.hops.end());
        source.hops = std::move(hops);
    }
    return sources;
}

} // namespace pathlens

#include "core/export/tables/table_ways.h"

#include <algorithm>
#include <set>

namespace pathlens {
namespace {

/// MySQL joins 61 tables in a query, and a view has others beside those of one way.
constexpr std::size_t mostHops = 24;

bool liesAtOrBelow(std::string_view path, std::string_view ancestor)
{
    return path.starts_with(ancestor) && (path.size() == ancestor.size() || path[ancestor.size()] == '/');
}

} // namespace

KeySteps withoutPairNames(KeySteps steps)
{
    for (KeyStep& step : steps) {
        if (step.kind == StepKind::Pair)
            step = {StepKind::Named, step.role, step.uri, step.local};
    }
    return steps;
}

TableWays::TableWays(const RelationalModel& model, const StoredLayout& layout) : m_model(&model), m_layout(&layout)
{
    std::set<std::pair<TableId, std::uint32_t>> inUse;
    for (const SpotId id : IdRange<SpotId>(model.spots.size())) {
        const NodePlacement& spot = model.spots[id];
        for (const SpotId child : spot.children)
            m_children.emplace(std::pair(id, model.spots[child].step), child);
        if (spot.valueColumn)
            inUse.emplace(spot.table, *spot.valueColumn);
    }
    m_formerColumns.resize(model.tables.size());
    m_formerChildren.resize(model.tables.size());
    for (const TableId id : model.tableIds()) {
        const RelationalTable& table = model.tables[id];
        for (std::uint32_t at = 0; at < table.columns.size(); ++at) {
            const RelationalColumn& column = table.columns[at];
            const auto comesFromThere = [&](SpotId feed) { return model.spots[feed].table == column.references; };
            if (column.role == TableColumnRole::Value && !inUse.contains({id, at}))
                m_formerColumns[id].push_back(at);
            else if (column.references && std::ranges::none_of(table.feeds, comesFromThere))
                m_formerChildren[*column.references].push_back(id);
        }
    }
}

std::optional<SpotId> TableWays::childOf(SpotId parent, const KeyStep& step) const
{
    if (!step.isMember()) {
        const auto found = m_children.find({parent, {StepKind::Named, step.role, step.uri, step.local}});
        return found != m_children.end() ? std::optional(found->second) : std::nullopt;
    }
    // Members that an XSD declares, or that differ in their namespaces, lie in several places.
    std::optional<SpotId> member;
    for (const SpotId child : m_model->spots[parent].children) {
        const KeyStep& own = m_model->spots[child].step;
        if (own.role != Role::Child)
            continue;
        if (member || !own.isMember())
            return std::nullopt;
        member = child;
    }
    return member;
}

std::optional<Hop> TableWays::hopDown(TableId from, SpotId feed) const
{
    const TableId id = m_model->spots[feed].target.value();
    const RelationalTable& table = m_model->tables[id];
    const auto link = std::ranges::find_if(table.columns, [&](const RelationalColumn& column) {
        return column.role == TableColumnRole::ParentId && column.references.value_or(from) == from;
    });
    if (link == table.columns.end())
        return std::nullopt;
    const auto siblings = std::ranges::count(table.feeds, m_model->spots[feed].table,
                                             [&](SpotId each) { return m_model->spots[each].table; });
    return Hop{id, link->name, m_model->tables[from].columns.front().name,
               siblings > 1 ? std::optional(feed) : std::nullopt};
}

std::optional<Hop> TableWays::hopUp(TableId table) const
{
    const std::vector<SpotId>& feeds = m_model->tables[table].feeds;
    if (feeds.size() != 1 || std::ranges::count(m_model->spots[RelationalModel::top].children, feeds.front()) > 0)
        return std::nullopt;
    const TableId parent = m_model->spots[feeds.front()].table;
    const std::optional<Hop> down = hopDown(parent, feeds.front());
    return down ? std::optional(Hop{parent, down->outerColumn, down->ownColumn}) : std::nullopt;
}

bool TableWays::onceHeld(TableId table, TableId list) const
{
    const std::string& path = m_model->tables[list].path;
    const auto wasBelow = [&](TableId child) {
        return child != list && liesAtOrBelow(m_model->tables[child].path, path);
    };
    return !formerColumns({0, table, m_model->tables[list].root}).empty() ||
           std::ranges::any_of(m_formerChildren[table], wasBelow);
}

std::vector<std::uint32_t> TableWays::formerColumns(const TableWay::Level& level) const
{
    const std::string& path = m_model->tables[m_model->spots[level.spot].table].path;
    std::vector<std::uint32_t> columns = m_formerColumns[level.table];
    std::erase_if(
        columns, [&](std::uint32_t at) { return !liesAtOrBelow(m_model->tables[level.table].columns[at].path, path); });
    return columns;
}

void TableWays::extend(TableWay way, const WayStep& step, std::vector<TableWay>& ways) const
{
    const TableWay::Level from = way.levels.back();
    const std::optional<SpotId> child = childOf(from.spot, step.step);
    const bool isPair = step.step.kind == StepKind::Pair;
    if (!child)
        return;
    const std::optional<TableId> target = m_model->spots[*child].target;
    if (!target) {
        way.levels.push_back({from.hops, from.table, *child});
        if (step.item == 1 && !isPair)
            ways.push_back(std::move(way));
        return;
    }

    const SpotId root = m_model->tables[*target].root;
    std::optional<Hop> hop = hopDown(from.table, *child);
    const std::optional<std::uint32_t> name =
        isPair && step.pairNameAt != nullptr ? nameColumn(*target, *step.pairNameAt) : std::nullopt;
    if (hop && way.hops.size() < mostHops && isPair == name.has_value()) {
        TableWay& onward = ways.emplace_back(way);
        onward.hops.push_back(*hop);
        onward.hops.back().item = step.item;
        if (name)
            onward.hops.back().pair = {*name, step.isPadded, step.step.pairName};
        onward.levels.push_back({onward.hops.size(), *target, root});
        onward.passedBy.reset();
    }
    if (step.item <= 1 && !isPair && onceHeld(from.table, *target)) {
        way.levels.push_back({from.hops, from.table, root});
        way.isCurrent = false;
        if (!way.passedBy)
            way.passedBy = std::move(hop);
        ways.push_back(std::move(way));
    }
}

std::vector<TableWay> TableWays::follow(TableWay::Level from, std::span<const WayStep> steps) const
{
    from.hops = 0;
    std::vector<TableWay> ways{{.levels = {from}}};
    for (const WayStep& step : steps) {
        for (TableWay& way : std::exchange(ways, {}))
            extend(std::move(way), step, ways);
    }
    return ways;
}

std::optional<std::uint32_t> TableWays::valueColumn(const TableWay::Level& level) const
{
    const NodePlacement& spot = m_model->spots[level.spot];
    if (!spot.valueColumn || spot.table == level.table)
        return spot.valueColumn;
    // The column was copied when it moved. Only namesakes share a path, and their names differ.
    const RelationalColumn& copy = m_model->tables[spot.table].columns[*spot.valueColumn];
    std::optional<std::uint32_t> best;
    for (const std::uint32_t at : m_formerColumns[level.table]) {
        const RelationalColumn& former = m_model->tables[level.table].columns[at];
        if (former.path == copy.path && (!best || former.name == copy.name))
            best = at;
    }
    return best;
}

std::optional<std::uint32_t> TableWays::nameColumn(TableId table, const KeySteps& steps) const
{
    SpotId spot = m_model->tables[table].root;
    for (const KeyStep& step : steps) {
        const std::optional<SpotId> child = childOf(spot, step);
        if (!child)
            return std::nullopt;
        spot = *child;
    }
    const std::optional<std::uint32_t> column = m_model->spots[spot].valueColumn;
    if (!column || m_layout->partOf(table, *column) > 0)
        return std::nullopt;
    const DataType type = m_model->tables[table].columns[*column].type.type;
    return type == DataType::Text || type == DataType::Integer ? column : std::nullopt;
}

std::optional<std::uint32_t> TableWays::keyColumn(TableId table, TableColumnRole role) const
{
    const RelationalTable& found = m_model->tables[table];
    for (std::uint32_t at = 0; at < found.keyColumns; ++at) {
        if (found.columns[at].role == role)
            return at;
    }
    return std::nullopt;
}

} // namespace pathlens

#include "core/export/frozen/frozen_tables.h"

#include "core/model/namer.h"
#include "core/relational/table_rows.h"
#include "core/schema/data_types.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace pathlens {
namespace {

/// That every record so far has a value promises nothing, so only the XSD makes one NOT NULL.
RelationalColumn frozenTableColumn(RelationalColumn column)
{
    if (column.role == TableColumnRole::Value) {
        column.type = withHeadroom(column.type);
        column.isRequired = column.isRequired && !column.declaredType.empty();
    }
    return column;
}

void walkAllRows(const RelationalModel& model, const Profile& profile, const Job& job, const TableRowSink& sink)
{
    const TableRows rows(model, profile, job);
    rows.walkEnvelope(sink);
    rows.walk(profile.records(), sink);
}

/// Walks the spots of the frozen model and of the delivery's side by side. One may have a table where the other has
/// columns: a list need not repeat in every delivery.
class TableFitter {
public:
    TableFitter(Freezer& freezer, const RelationalModel& found, const Profile& profile, const Job& job)
        : m_freezer(&freezer), m_model(&*freezer.model().tables), m_found(&found), m_profile(&profile), m_job(&job),
          m_oldTables(m_model->tables.size() - 1)
    {
        for (const RelationalTable& table : m_model->tables) {
            m_namer.reserve(table.name);
            m_namer.reserve("stage_" + table.name);
        }
        for (const char* own :
             {"delivery", "delivery_column", "escaped_value", "view_delivery", "view_record", "view_cell"})
            m_namer.reserve(own);
    }

    RelationalModel run()
    {
        RelationalTable overflow = std::move(m_model->tables.back());
        m_model->tables.resize(m_oldTables);
        mergeChildren(RelationalModel::top, RelationalModel::top);
        m_model->tables.add(std::move(overflow));

        RelationalModel used = fitTypes();
        if (m_hasNewFeeds || m_model->source != ModelSource::Data)
            liftRequired(used);
        used.notes = m_found->notes;
        return used;
    }

private:
    /// A frozen spot with a column, and a column of the delivery that fills it.
    struct Filling {
        SpotId spot;
        TableId table;
        std::uint32_t column;
    };

    NodePlacement& spot(SpotId id) { return m_model->spots[id]; }
    RelationalTable& table(TableId id) { return m_model->tables[id]; }
    RelationalColumn& columnAt(SpotId id) { return table(spot(id).table).columns[spot(id).valueColumn.value()]; }

    std::uint32_t addColumn(TableId id, RelationalColumn column, bool isKey = false)
    {
        RelationalTable& owner = table(id);
        const auto [namer, isFirst] = m_columnNamers.try_emplace(id);
        if (isFirst) {
            for (const RelationalColumn& other : owner.columns)
                namer->second.reserve(other.name);
        }
        column.name = namer->second.claim(column.name);
        if (indexOf(id) < m_oldTables) {
            column.isRequired = false;
            m_freezer->mark(owner.name, column.name, &EvolvedColumn::isAdded);
            m_freezer->report(fmt::format("{} needs the new column {}.{}",
                                          column.path.empty() ? owner.path : column.path, owner.name, column.name));
        }
        const auto at = isKey ? owner.keyColumns++ : static_cast<std::uint32_t>(owner.columns.size());
        owner.columns.insert(owner.columns.begin() + at, std::move(column));
        if (isKey)
            shiftColumns(owner.root);
        return at;
    }

    void shiftColumns(SpotId id)
    {
        for (auto* column : {&spot(id).valueColumn, &spot(id).kindColumn}) {
            if (*column)
                ++**column;
        }
        for (const SpotId child : spot(id).children)
            shiftColumns(child);
    }

    /// Gives a feed's table the keys that its rows need.
    void addKeys(SpotId feed, bool isAtTop)
    {
        using enum TableColumnRole;
        m_hasNewFeeds = true;
        const TableId id = spot(feed).target.value();
        const TableId parent = spot(feed).table;
        const std::vector<RelationalColumn>& columns = table(id).columns;
        const auto lacks = [&](TableColumnRole role) {
            return std::ranges::count(columns, role, &RelationalColumn::role) == 0;
        };
        const auto leadsToParent = [&](const RelationalColumn& column) {
            return column.role == ParentId && column.references.value_or(parent) == parent;
        };
        if (!isAtTop && std::ranges::none_of(columns, leadsToParent)) {
            addColumn(id,
                      {.name = lacks(ParentId) ? "parent_row_id" : table(parent).name + "_row_id",
                       .role = ParentId,
                       .type = columns.front().type,
                       .isRequired = true,
                       .references = parent,
                       .comment = fmt::format("The row of {} that holds this one", table(parent).name)},
                      true);
        }
        if (table(id).feeds.size() > 1 && lacks(Origin))
            addColumn(id, {"source_path", Origin, {DataType::Text}}, true);
    }

    /// A table with the keys of one of the delivery's, for the tree at `root`.
    TableId addTable(TableId foundId, SpotId root)
    {
        const RelationalTable& found = m_found->tables[foundId];
        RelationalTable made{.name = m_namer.claim(found.name),
                             .path = found.path,
                             .comment = found.comment,
                             .root = root,
                             .isRecursive = found.isRecursive,
                             .isUndeclared = found.isUndeclared};
        for (const RelationalColumn& key : std::span(found.columns).first(found.keyColumns)) {
            if (key.role != TableColumnRole::ParentId && key.role != TableColumnRole::Origin)
                made.columns.push_back(key);
        }
        made.keyColumns = static_cast<std::uint32_t>(made.columns.size());
        const TableId id = m_model->tables.add(std::move(made));
        moveTree(root, id);
        return id;
    }

    /// The old columns stay.
    void moveTree(SpotId id, TableId to)
    {
        const TableId from = std::exchange(spot(id).table, to);
        for (auto* column : {&spot(id).valueColumn, &spot(id).kindColumn}) {
            if (*column)
                *column = addColumn(to, table(from).columns[**column]);
        }
        if (spot(id).target)
            m_movedFeeds.push_back(id);
        for (const SpotId child : spot(id).children)
            moveTree(child, to);
    }

    /// `old` is the spot whose columns held the nodes so far.
    SpotId addFeed(SpotId parent, const NodePlacement& found, std::optional<SpotId> old)
    {
        const SpotId feed = m_model->spots.add(
            {.step = found.step, .table = spot(parent).table, .repeats = found.repeats, .origin = found.origin});
        const auto shared = m_tableOfFound.find(*found.target);
        TableId id{};
        if (!old && shared != m_tableOfFound.end() && m_found->tables[*found.target].feeds.size() > 1) {
            id = shared->second;
            table(id).isRecursive |= m_found->tables[*found.target].isRecursive;
            m_freezer->report(fmt::format("{} is a new source of the table {}", found.origin, table(id).name));
        } else {
            id = addTable(*found.target, old ? *old : m_model->spots.add({}));
            m_freezer->report(fmt::format("{} {} the new table {}", table(id).path,
                                          old ? "became a list, and needs" : "needs", table(id).name));
        }
        spot(feed).target = id;
        table(id).feeds.push_back(feed);
        addKeys(feed, parent == RelationalModel::top);
        for (const SpotId moved : std::exchange(m_movedFeeds, {}))
            addKeys(moved, false);
        return feed;
    }

    void mergeChildren(SpotId parent, SpotId foundParent)
    {
        std::map<KeyStep, std::size_t> places;
        for (const SpotId child : spot(parent).children)
            places.try_emplace(spot(child).step, places.size());
        for (const SpotId foundId : m_found->spots[foundParent].children) {
            const NodePlacement& found = m_found->spots[foundId];
            const auto [place, isNew] = places.try_emplace(found.step, places.size());
            SpotId child{};
            if (isNew) {
                child = found.target ? addFeed(parent, found, std::nullopt)
                                     : m_model->spots.add({.step = found.step, .table = spot(parent).table});
                spot(parent).children.push_back(child);
            } else {
                child = spot(parent).children[place->second];
                if (found.target && found.repeats && !spot(child).target) {
                    child = addFeed(parent, found, child);
                    spot(parent).children[place->second] = child;
                }
            }
            const std::optional<TableId> target = spot(child).target;
            if (target && found.target)
                m_tableOfFound.try_emplace(*found.target, *target);
            merge(target ? table(*target).root : child, found.target ? m_found->tables[*found.target].root : foundId,
                  isNew);
        }
    }

    /// A first null or empty group at a known spot is no drift: the overflow table keeps its kind.
    void merge(SpotId id, SpotId foundId, bool isNew)
    {
        if (!m_merged.emplace(id, foundId).second)
            return;
        const NodePlacement& found = m_found->spots[foundId];
        const std::vector<RelationalColumn>& columns = m_found->tables[found.table].columns;
        if (found.valueColumn) {
            if (!spot(id).valueColumn && (isNew || columns[*found.valueColumn].type.maxBytes > 0))
                spot(id).valueColumn = addColumn(spot(id).table, frozenTableColumn(columns[*found.valueColumn]));
            if (spot(id).valueColumn)
                m_fillings.push_back({id, found.table, *found.valueColumn});
        }
        if (found.kindColumn && isNew && !spot(id).kindColumn)
            spot(id).kindColumn = addColumn(spot(id).table, columns[*found.kindColumn]);
        mergeChildren(id, foundId);
    }

    /// A spot, and the way to it from some row.
    struct Reached {
        SpotId spot;
        std::vector<KeyStep> steps;
    };

    /// Lists the spots with a value that lie in other tables below `id`. `open` has the tables on the way.
    void reachBelow(SpotId id, std::vector<KeyStep>& steps, std::vector<TableId>& open, std::vector<Reached>& reached)
    {
        if (open.size() > 1 && spot(id).valueColumn)
            reached.push_back({id, steps});
        for (const SpotId child : spot(id).children) {
            const std::optional<TableId> target = spot(child).target;
            if (spot(child).step.isMember() || (target && std::ranges::count(open, *target) > 0))
                continue;
            steps.push_back(spot(child).step);
            if (target)
                open.push_back(*target);
            reachBelow(target ? table(*target).root : child, steps, open, reached);
            if (target)
                open.pop_back();
            steps.pop_back();
        }
    }

    /// A column whose spot has moved to a table of its own. It goes on showing the first item.
    struct Superseded {
        TableId table;
        std::uint32_t column;
        std::vector<KeyStep> steps;
    };

    /// By the spot that has moved.
    std::multimap<SpotId, Superseded> supersededColumns()
    {
        std::set<std::pair<TableId, std::uint32_t>> inUse;
        for (const NodePlacement& each : m_model->spots) {
            if (each.valueColumn)
                inUse.emplace(each.table, *each.valueColumn);
        }
        std::multimap<SpotId, Superseded> superseded;
        for (const TableId id : m_model->tableIds()) {
            std::vector<Reached> reached;
            for (std::uint32_t at = 0; at < table(id).columns.size(); ++at) {
                const RelationalColumn& old = table(id).columns[at];
                if (old.role != TableColumnRole::Value || inUse.contains({id, at}))
                    continue;
                if (reached.empty()) {
                    std::vector<KeyStep> steps;
                    std::vector<TableId> open{id};
                    reachBelow(table(id).root, steps, open, reached);
                }
                // The column was copied when it moved. Only namesakes share a path, and their names differ.
                const auto likeness = [&](const Reached& each) {
                    const RelationalColumn& copy = columnAt(each.spot);
                    return copy.path != old.path ? 0 : copy.name != old.name ? 1 : 2;
                };
                if (const auto best = std::ranges::max_element(reached, {}, likeness);
                    best != reached.end() && likeness(*best) > 0)
                    superseded.emplace(best->spot, Superseded{id, at, best->steps});
            }
        }
        return superseded;
    }

    void fitColumn(RelationalModel& used, TableId id, std::uint32_t at, const RelationalColumn& found)
    {
        RelationalColumn& column = table(id).columns[at];
        const Freezer::Fit fit =
            m_freezer->fit(column.type, found.type, fmt::format("{}.{} ({})", table(id).name, column.name, found.path));
        if (fit.isWidened) {
            m_freezer->mark(table(id).name, column.name, &EvolvedColumn::isWidened);
            column.kind = found.kind;
        }
        RelationalColumn& usedColumn = used.tables[id].columns[at];
        const std::uint32_t bytes = std::max(usedColumn.type.maxBytes, fit.type.maxBytes);
        usedColumn.type = fit.type;
        usedColumn.type.maxBytes = bytes;
        usedColumn.kind = column.kind;
        usedColumn.maxLength = found.maxLength;
        usedColumn.enumeration = found.enumeration;
    }

    RelationalModel fitTypes()
    {
        RelationalModel used = *m_model;
        const std::multimap<SpotId, Superseded> superseded = supersededColumns();
        for (const Filling& filling : m_fillings) {
            const RelationalColumn& found = m_found->tables[filling.table].columns[filling.column];
            fitColumn(used, spot(filling.spot).table, spot(filling.spot).valueColumn.value(), found);
            for (auto [old, end] = superseded.equal_range(filling.spot); old != end; ++old) {
                fitColumn(used, old->second.table, old->second.column, found);
                used.tables[old->second.table].columns[old->second.column].firstItem = old->second.steps;
            }
        }
        return used;
    }

    void liftRequired(RelationalModel& used)
    {
        std::set<std::pair<TableId, std::size_t>> broken;
        walkAllRows(used, *m_profile, *m_job, [&](TableId id, const RowCells& row) {
            for (std::size_t at = 0; at < row.cells.size(); ++at) {
                if (!row.cells[at] && used.tables[id].columns[at].isRequired)
                    broken.emplace(id, at);
            }
        });
        for (const auto& [id, at] : broken) {
            RelationalColumn& column = table(id).columns[at];
            column.isRequired = used.tables[id].columns[at].isRequired = false;
            if (indexOf(id) < m_oldTables) {
                m_freezer->mark(table(id).name, column.name, &EvolvedColumn::isLifted);
                m_freezer->report(fmt::format("{}.{} is NOT NULL, and some rows lack it", table(id).name, column.name));
            }
        }
    }

    Freezer* m_freezer;
    RelationalModel* m_model;
    const RelationalModel* m_found;
    const Profile* m_profile;
    const Job* m_job;
    std::size_t m_oldTables;
    Namer m_namer;
    std::map<TableId, Namer> m_columnNamers;
    std::map<TableId, TableId> m_tableOfFound;
    std::set<std::pair<SpotId, SpotId>> m_merged;
    std::vector<SpotId> m_movedFeeds;
    std::vector<Filling> m_fillings;
    bool m_hasNewFeeds = false;
};

} // namespace

RelationalModel fitTables(Freezer& freezer, const RelationalModel& found, const Profile& profile, const Job& job)
{
    std::optional<RelationalModel>& frozen = freezer.model().tables;
    if (frozen)
        return TableFitter(freezer, found, profile, job).run();
    freezer.start();
    frozen = found;
    for (RelationalTable& table : frozen->tables)
        std::ranges::transform(table.columns, table.columns.begin(), frozenTableColumn);
    return *frozen;
}

} // namespace pathlens

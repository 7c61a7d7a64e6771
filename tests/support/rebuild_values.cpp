#include "tests/support/rebuild_values.h"

#include "core/profile/paths/path_index.h"
#include "core/profile/values/moment_text.h"
#include "core/profile/values/number_text.h"
#include "core/relational/cell_text.h"
#include "core/relational/table_rows.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathlens::testing {
namespace {

struct RebuiltValue {
    std::string kind;
    std::string text;
    const RelationalColumn* column = nullptr;
};

std::string isoMoment(std::string text)
{
    std::ranges::replace(text, ' ', 'T');
    const std::size_t sign = text.find_last_of("+-");
    const bool endsInHours = text.find(':') < sign && sign + 3 == text.size();
    return endsInHours ? text + ":00" : text;
}

bool isSameCell(const std::string& wanted, const std::string& found, DataType type)
{
    if (wanted == found || type == DataType::Text)
        return wanted == found;
    if (type == DataType::Boolean)
        return wanted == "true" ? found == "1" || found == "t" : found == "0" || found == "f";
    if (const std::optional<NumberText> number = readNumber(wanted)) {
        const std::optional<NumberText> other = readNumber(found);
        return other && std::is_eq(number->compare(*other));
    }
    const std::string spelled = isoMoment(found);
    const std::optional<MomentText> moment = readMoment(wanted);
    const std::optional<MomentText> other = readMoment(spelled);
    return moment && other && moment->instant() == other->instant();
}

class ValueRebuilder {
public:
    ValueRebuilder(const RelationalModel& model, const StoredTables& tables) : m_model(model), m_tables(tables) {}

    void rebuild()
    {
        for (const TableId table : m_model.tableIds()) {
            for (const StoredRow& row : m_tables[table])
                enter(table, row);
        }
        for (const SpotId feed : m_model.spots[RelationalModel::top].children)
            rebuildRows(feed, "", "", "");
        for (const StoredRow& row : m_tables[m_model.overflow()])
            rebuildOverflow(row);
        if (!m_rowsAt.empty())
            throw Error(fmt::format("no row {} leads to its children", m_rowsAt.begin()->first.second));
    }

    void compareWith(const PathIndex& pathIndex)
    {
        const Tape& tape = pathIndex.tape();
        std::size_t document = 0;
        for (NodeId top = 0; top < tape.size(); top = tape[top].end) {
            std::string path = fmt::format("#{}", ++document);
            appendStep(path, tape.names()[tape[top].name()], "");
            compareNode(pathIndex, top, path);
        }
        if (!m_values.empty())
            throw Error(fmt::format("{} is not in the input", m_values.begin()->first));
    }

private:
    [[nodiscard]] std::string keyOf(TableId table, const StoredRow& row, TableColumnRole role) const
    {
        const RelationalTable& described = m_model.tables[table];
        for (std::size_t at = 0; at < described.keyColumns; ++at) {
            if (described.columns[at].role == role && row[at])
                return row[at].value_or("");
        }
        return {};
    }

    void enter(TableId id, const StoredRow& row)
    {
        const RelationalTable& table = m_model.tables[id];
        if (row.size() != table.columns.size() || !m_ids.emplace(id, row[0].value_or("")).second)
            throw Error(fmt::format("a row of {} has the wrong width, or another's id", table.name));
        const std::string origin = keyOf(id, row, TableColumnRole::Origin);
        const auto feed = std::ranges::find_if(
            table.feeds, [&](SpotId spot) { return table.feeds.size() == 1 || m_model.spots[spot].origin == origin; });
        if (feed == table.feeds.end() && id != m_model.overflow())
            throw Error(fmt::format("{} has the unknown origin {}", table.name, origin));
        for (std::size_t at = 0; at < row.size(); ++at) {
            const RelationalColumn& column = table.columns[at];
            if (row[at] ? column.references && column.references != m_model.spots[*feed].table : column.isRequired)
                throw Error(fmt::format("{}.{} breaks its constraint", table.name, column.name));
        }
        if (id != m_model.overflow()) {
            m_rowsAt[{*feed, keyOf(id, row, TableColumnRole::ParentId)}].emplace(
                std::stoul(keyOf(id, row, TableColumnRole::Ordinal)), &row);
        }
    }

    void rebuildRows(SpotId feed, const std::string& parentId, const std::string& parentPath, std::string_view uri)
    {
        const auto rows = m_rowsAt.extract({feed, parentId});
        if (rows.empty())
            return;
        const KeyStep& step = m_model.spots[feed].step;
        const TableId id = m_model.spots[feed].target.value();
        std::map<std::string, std::uint32_t> members;
        for (const auto& [ordinal, row] : rows.mapped()) {
            const std::string local = step.isMember() ? keyOf(id, *row, TableColumnRole::MapKey) : step.local;
            const bool isDocument = parentPath.empty();
            std::string path = isDocument ? fmt::format("#{}", ordinal) : parentPath;
            appendStep(path, {step.role, local, step.uri, {}}, uri,
                       isDocument        ? 1
                       : step.isMember() ? ++members[local]
                                         : ordinal);
            m_pathOfRow[{m_model.tables[id].name, row->front().value()}] = path;
            rebuildSpot(m_model.spots[m_model.tables[id].root], *row, path, step.uri);
        }
    }

    void rebuildSpot(const NodePlacement& spot, const StoredRow& row, const std::string& path, std::string_view uri)
    {
        const std::optional<std::string> cell = spot.valueColumn ? row[*spot.valueColumn] : std::nullopt;
        const std::optional<std::string> kind = spot.kindColumn ? row[*spot.kindColumn] : std::nullopt;
        if (cell) {
            const RelationalColumn& column = m_model.tables[spot.table].columns[spot.valueColumn.value()];
            m_values[path] = {kind.value_or(std::string(kindName(cell->empty() ? Kind::Empty : column.kind))), *cell,
                              &column};
        } else if (kind) {
            m_values[path] = {*kind, {}};
        }
        for (const SpotId id : spot.children) {
            const NodePlacement& child = m_model.spots[id];
            std::string below = path;
            appendStep(below, child.step.name(), uri);
            rebuildSpot(child, row, below, child.step.uri);
            if (child.target)
                rebuildRows(id, row.front().value(), path, uri);
        }
    }

    void rebuildOverflow(const StoredRow& row)
    {
        const auto cell = [&](OverflowColumn column) { return row[indexOf(column)].value_or(""); };
        const std::string table = cell(OverflowColumn::Table);
        const std::string owner = cell(OverflowColumn::OwnerId);
        const std::string path = cell(OverflowColumn::Path);
        const auto start = m_pathOfRow.find({table, owner});
        if (!table.empty() && start == m_pathOfRow.end())
            throw Error(fmt::format("{} has no row {} for its overflow", table, owner));
        m_values[(table.empty() ? '#' + owner : start->second) + (path == "/" ? "" : path)] = {
            cell(OverflowColumn::Kind), cell(OverflowColumn::Value)};
    }

    void compareValue(Value value, const std::string& path)
    {
        const auto entry = m_values.extract(path);
        if (entry.empty())
            throw Error(fmt::format("{} is lost", path));
        const RebuiltValue& rebuilt = entry.mapped();
        bool isSame = rebuilt.text == value.text;
        if (!isSame && rebuilt.column != nullptr && rebuilt.column->type.type != DataType::Text) {
            std::string buffer;
            const std::optional<std::string_view> standard = cellText(value, *rebuilt.column, buffer);
            isSame = standard && isSameCell(std::string(*standard), rebuilt.text, rebuilt.column->type.type);
        }
        if (!isSame || rebuilt.kind != kindName(value.kind)) {
            throw Error(fmt::format("{} is the {} '{}', and not the {} '{}'", path, rebuilt.kind, rebuilt.text,
                                    kindName(value.kind), value.text));
        }
    }

    void compareNode(const PathIndex& pathIndex, NodeId node, const std::string& path)
    {
        const Tape& tape = pathIndex.tape();
        if (pathIndex.pathOf(node) == PathIndex::noPath)
            return;
        if (tape[node].kind() != Kind::Group)
            compareValue(tape.value(node), path);
        std::map<NameId, std::uint32_t> siblings;
        for (NodeId child = node + 1; child < tape[node].end; child = tape[child].end) {
            if (pathIndex.pathOf(child) == PathIndex::noPath)
                continue;
            std::string below = path;
            appendStep(below, tape.names()[tape[child].name()], tape.names()[tape[node].name()].uri,
                       ++siblings[tape[child].name()]);
            compareNode(pathIndex, child, below);
        }
    }

    const RelationalModel& m_model;
    const StoredTables& m_tables;
    std::set<std::pair<TableId, std::string>> m_ids;
    /// By feed and parent's id, and then by ordinal.
    std::map<std::pair<SpotId, std::string>, std::multimap<std::uint32_t, const StoredRow*>> m_rowsAt;
    std::map<std::pair<std::string, std::string>, std::string> m_pathOfRow;
    std::map<std::string, RebuiltValue> m_values;
};

} // namespace

StoredTables walkedTables(const RelationalModel& model, const Profile& profile)
{
    StoredTables tables(model.tables.size());
    const TableRowSink keep = [&](TableId table, const RowCells& row) {
        tables[table].emplace_back(row.cells.begin(), row.cells.end());
    };
    const TableRows rows(model, profile);
    rows.walkEnvelope(keep);
    rows.walk(profile.records(), keep);
    return tables;
}

std::string faultOfTables(const RelationalModel& model, const StoredTables& tables, const Profile& profile)
{
    try {
        ValueRebuilder rebuilder(model, tables);
        rebuilder.rebuild();
        rebuilder.compareWith(*profile.pathIndex);
        return {};
    } catch (const Error& error) {
        return error.cause;
    }
}

} // namespace pathlens::testing

#include "core/export/tables/table_checks.h"

#include "core/export/loads/delivery.h"
#include "core/export/tables/table_data.h"
#include "core/export/tables/write_strategy.h"
#include "core/profile/paths/path_index.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace pathlens {
namespace {

/// The columns of the overflow table and of the route's own that can differ between two exports of one delivery.
constexpr std::array<std::string_view, 10> columnsOfOneExport{
    "escape_id", "column_id", "row_id",      "record_id",      "owner_row_id",
    "source",    "line",      "source_file", "integer_digits", "fraction_digits"};

bool holdsRecordId(const RelationalColumn& column, bool isOwnTable)
{
    return column.role == TableColumnRole::RecordId ||
           ((isOwnTable || column.role == TableColumnRole::Overflow) && column.name == "record_id");
}

/// Whether a column's values stay the same when the delivery's files have other names, or come in another order.
bool isOfTheData(const RelationalColumn& column, bool isOwnTable, bool ordinalIsKey)
{
    using enum TableColumnRole;
    if (isOwnTable || column.role == Overflow)
        return std::ranges::count(columnsOfOneExport, column.name) == 0;
    return column.role == Ordinal
               ? ordinalIsKey
               : column.role != RowId && column.role != ParentId && column.role != RecordId && column.role != Source;
}

bool liesInRecords(const RelationalTable& table)
{
    return std::ranges::count(table.columns, TableColumnRole::RecordId, &RelationalColumn::role) > 0;
}

/// False for the ordinals of documents and of records.
bool countsWithinParent(const RelationalModel& model, const RelationalTable& table)
{
    return std::ranges::all_of(table.feeds, [&](SpotId feed) {
        return std::ranges::count(model.spots[RelationalModel::top].children, feed) == 0 &&
               liesInRecords(model.tables[model.spots[feed].table]) == liesInRecords(table);
    });
}

} // namespace

TableChecks::TableChecks(const Sql& sql, const RelationalModel& model, const StoredLayout& layout,
                         const Profile& profile, const Load& load)
    : m_sql(&sql), m_layout(&layout), m_load(&load), m_isRecursive(profile.pathIndex->isRecursive()),
      m_loaded(sql, profile, load, layout.modelTables()), m_tables(layout.tables.size())
{
    for (const TableId id : model.tableIds()) {
        for (const std::size_t part : layout.parts[id])
            addTable(layout.tables[part], layout.tables[layout.parts[id].front()],
                     m_loaded.knowsPositions() && countsWithinParent(model, model.tables[id]));
    }
    for (const std::size_t own : {layout.escapes(), layout.dictionary()})
        addTable(layout.tables[own], layout.tables[own], false);
}

void TableChecks::addTable(const StoredTable& table, const StoredTable& main, bool ordinalIsKey)
{
    const Sql& sql = *m_sql;
    const auto position = static_cast<std::size_t>(&table - m_layout->tables.data());
    const bool isOwn = position >= m_layout->modelTables();
    const std::string& name = table.table.name;
    CheckedTable& checked = m_tables[position];
    LoadedTable loaded{name, {}, table.columns.front().name, &table == &main ? "" : main.table.name};
    for (std::size_t at = 0; at < main.columns.size(); ++at) {
        if (holdsRecordId(main.columns[at], isOwn)) {
            checked.recordCell = isOwn ? at : main.cells[at];
            loaded.recordColumn = main.columns[at].name;
        }
    }
    checked.recordColumn = &table == &main ? loaded.recordColumn : "";

    CheckedRows rows = m_loaded.tableRows(loaded);
    if (position == m_layout->dictionary()) {
        // A column is listed only by the first delivery that has it.
        rows.condition = fmt::format("NOT EXISTS (SELECT 1 FROM {} WHERE {} <> {})", sql.object(name),
                                     sql.name(deliveryColumn), sql.text(m_load->deliveryId()));
    }
    for (const RelationalColumn& column : table.columns) {
        const bool isSummed = isOfTheData(column, isOwn, ordinalIsKey);
        rows.columns.push_back(checkedColumn(sql, name, column.name, isSummed ? CellForm(sql, column.type) : CellForm(),
                                             isSummed && column.role == TableColumnRole::Ordinal));
    }
    checked.tally = std::make_shared<Tally>(sql, std::move(rows));
}

void TableChecks::Summer::add(std::size_t position, std::span<const TableCell> cells, std::size_t filled)
{
    const CheckedTable& checked = m_checks->m_tables[position];
    const StoredTable& table = m_checks->m_layout->tables[position];
    RowSummer& summer = m_summers[position] ? *m_summers[position] : m_summers[position].emplace(*checked.tally);
    const std::size_t first = checked.recordCell ? 1 : 0;
    for (std::size_t at = 0; at < filled; ++at) {
        if (const TableCell& cell = cells[table.cells.empty() ? at : table.cells[at]])
            summer.add(first + at, *cell);
    }
    const TableCell id = checked.recordCell ? cells[*checked.recordCell] : TableCell();
    if (!id) {
        summer.endRow();
        return;
    }
    RecordIndex record = 0;
    std::from_chars(id->data(), id->data() + id->size(), record);
    if (std::exchange(m_record, record - 1) != record - 1)
        m_weight = m_checks->m_loaded.weightOf(m_record);
    m_weight.endRow(summer);
}

void TableChecks::addLinkChecks(std::vector<Check>& checks, std::size_t position) const
{
    const Sql& sql = *m_sql;
    const StoredTable& table = m_layout->tables[position];
    const std::string& name = table.table.name;
    for (const TableLink& link : table.links) {
        std::string isLost = fmt::format("p__.{} IS NULL", sql.name(link.key));
        const auto parent = std::ranges::find_if(
            m_layout->tables, [&](const StoredTable& each) { return each.table.name == link.table; });
        const std::string& own = m_tables[position].recordColumn;
        const std::string& parents = m_tables[static_cast<std::size_t>(parent - m_layout->tables.begin())].recordColumn;
        if (!m_isRecursive && !own.empty() && !parents.empty())
            isLost = fmt::format("({} OR p__.{} <> c__.{})", isLost, sql.name(parents), sql.name(own));
        checks.emplace_back(CountCheck{
            fmt::format("rows of {} whose {} is not in {}", sql.prefixed(name), link.column, sql.prefixed(link.table)),
            0,
            fmt::format("{0} c__\nLEFT JOIN {1} p__ ON p__.{2} = c__.{2} AND p__.{4} = c__.{3}\n"
                        "WHERE c__.{2} = {5} AND c__.{3} IS NOT NULL AND {6}",
                        sql.object(name), sql.object(link.table), sql.name(deliveryColumn), sql.name(link.column),
                        sql.name(link.key), sql.text(m_load->deliveryId()), isLost)});
    }
}

std::vector<Check> TableChecks::checks(std::span<const TableCounts> counts) const
{
    std::vector<Check> checks = m_load->checks(loadedTables(*m_layout, *m_load));
    m_loaded.addTo(checks);
    for (std::size_t at = 0; at < m_tables.size(); ++at) {
        if (counts[at].rows == 0)
            continue;
        checks.emplace_back(m_tables[at].tally);
        addLinkChecks(checks, at);
    }
    return checks;
}

} // namespace pathlens

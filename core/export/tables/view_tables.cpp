#include "core/export/tables/view_tables.h"

#include "core/export/checks/tally_queries.h"
#include "core/export/folder/data_files.h"
#include "core/export/folder/typed_tables.h"
#include "core/export/loads/delivery.h"
#include "core/model/namer.h"
#include "core/profile/paths/path_index.h"

#include <QCryptographicHash>
#include <fmt/args.h>
#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace pathlens {
namespace {

constexpr std::size_t rowsPerSpill = 20'000;

/// Two exports of one delivery number its rows alike if their files come in the same order, and they leave the same
/// records out.
std::string numberingOf(const Profile& profile, const Job& job)
{
    const PathIndex& pathIndex = *profile.pathIndex;
    const Tape& tape = pathIndex.tape();
    QCryptographicHash hash(QCryptographicHash::Blake2b_160);
    for (const RecordIndex record : profile.records())
        hash.addData(QByteArrayView(fmt::format("{} {},", record, pathIndex.recordNode(record))));
    for (const Source& source : tape.sources().size() > 1 ? tape.sources() : std::span<const Source>()) {
        job.throwIfCancelled();
        for (NodeId node = source.first; node < source.end; ++node) {
            if (pathIndex.pathOf(node) == PathIndex::noPath)
                continue;
            hash.addData(QByteArrayView(tape.names()[tape[node].name()].local));
            hash.addData(QByteArrayView(tape.value(node).text));
        }
    }
    return shortDigest(hash.result().toStdString());
}

} // namespace

ViewTables::ViewTables(const ExportInput& input, const Load& load, Namer& names)
    : m_input(&input), m_sql(&input.sql), m_load(&load), m_numbering(numberingOf(*input.profile, input.job))
{
    const Sql& sql = input.sql;
    const Dialect& dialect = sql.dialect();
    const std::string_view integer = dialect.integerType;
    const std::string anyText =
        storedType(sql, {.type = DataType::Text, .maxBytes = std::numeric_limits<std::uint32_t>::max()});
    const TableColumn delivery{std::string(deliveryColumn), dialect.wordType, false, "The row's delivery."};
    std::size_t longestKey = 1;
    for (const RecordIndex index : input.profile->records())
        longestKey = std::max(longestKey, input.profile->keyOf(index).value_or("").size());
    const std::vector<TableColumn> record{
        {"row_id", integer, false, "The record's row in its table."},
        {"record_id", integer, false, "Its position in its delivery, as in the tables."},
        {"record_key", dialect.textType, true, "Its key, as written.", longestKey},
        {"record_type", dialect.textType, false, "Its type."},
        {"parent_record_id", integer, true, "The record around it, by its id in the views."}};
    const std::vector<TableColumn> cell{{"cell_key", dialect.wordType, false, "Stands for a view and its column."},
                                        {"row_id", integer, false, "The position of the view's row in the input."},
                                        {"record_id", integer, true, "The record that holds it."},
                                        {"data_type", dialect.wordType, false, "The value's type in Pathlens."},
                                        {"cell_value", anyText, true, "The value in the standard spelling."}};
    const auto ofDelivery = [&](std::vector<TableColumn> columns, std::initializer_list<TableColumn> more) {
        columns.insert(columns.begin(), delivery);
        columns.insert(columns.end(), more);
        return columns;
    };

    m_deliveries = makeTable(sql, names.claim("view_delivery"), "How the views number the records of each delivery.",
                             ofDelivery({}, {{"id_base", integer, false, "What the views add to its record ids."},
                                             {"numbering", dialect.wordType, true,
                                              "A digest of its row ids. NULL if loaded without views."}}),
                             {.primary = {delivery.name}, .isInformative = true});
    m_records = makeTable(sql, names.claim("view_record"), "Each record as the views show it.",
                          ofDelivery(record, {{"view_record_id", integer, false, "Its record_id in the views."},
                                              {"is_current", integer, false, "0 once the ledger has closed it."}}),
                          {.primary = {delivery.name, "row_id"}, .unique = {"view_record_id"}, .isInformative = true});
    m_records.keys.indexed = "record_key";
    m_cells =
        makeTable(sql, names.claim("view_cell"), "The cells of views that the tables hold in another form.",
                  ofDelivery(cell, {}), {.primary = {delivery.name, "cell_key", "row_id"}, .isInformative = true});
    m_stages = {makeTable(sql, names.claim("stage_" + m_records.name), "Rows on their way in.", record,
                          {.primary = {"record_id"}}),
                makeTable(sql, names.claim("stage_" + m_cells.name), "Rows on their way in.", cell)};
}

void ViewTables::writeData(std::span<const StoredCell> cells)
{
    const Profile& profile = *m_input->profile;
    const PathIndex& pathIndex = *profile.pathIndex;
    m_isStaged = {!profile.records().empty(), !cells.empty()};
    if (m_input->folder == nullptr)
        return;
    DataFiles files(*m_sql, m_stages, *m_input->folder, DataFiles::Empty::Omit);
    std::vector<RowEncoder> encoders = files.encoders();
    std::size_t count = 0;
    const auto endRow = [&](RowEncoder& row) {
        row.end();
        if (++count % rowsPerSpill == 0) {
            m_input->job.throwIfCancelled();
            files.spill(0, encoders);
        }
    };
    const auto idOf = [](RecordIndex record) {
        return record == noRecord ? std::nullopt : std::optional(std::uint64_t{record} + 1);
    };
    for (const RecordIndex record : profile.records()) {
        RowEncoder& row = encoders.front().row().number(std::uint64_t{pathIndex.recordNode(record)} + 1);
        row.numberOrNull(idOf(record)).text(profile.keyOf(record));
        endRow(row.text(profile.types[profile.typeOfRecord[record]].name)
                   .numberOrNull(idOf(pathIndex.parentRecord(record))));
    }
    for (const StoredCell& cell : cells) {
        RowEncoder& row = encoders.back().row().text(cell.key).number(std::uint64_t{cell.row} + 1);
        endRow(row.numberOrNull(idOf(cell.record)).text(dataTypeName(cell.type)).text(cell.text));
    }
    files.finishBatch(0, encoders);
    files.close();
}

void ViewTables::addTo(Blueprint& blueprint) const
{
    blueprint.tables.insert(blueprint.tables.end(), {m_deliveries, m_records, m_cells});
    for (const SqlTable& stage : m_stages)
        blueprint.otherNames.push_back(stage.name);
}

std::vector<LoadedTable> ViewTables::loadedTables() const
{
    return {{m_deliveries.name}, {m_records.name, "record_id"}, {m_cells.name, "record_id"}};
}

std::string ViewTables::prepare() const
{
    std::string out;
    for (std::size_t at = 0; at < m_stages.size(); ++at)
        out += m_isStaged.at(at) ? fillStage(*m_sql, m_stages.at(at)) : "";
    return out;
}

std::string ViewTables::finish() const
{
    std::string out;
    for (std::size_t at = 0; at < m_stages.size(); ++at)
        out += m_isStaged.at(at) ? dropStage(*m_sql, m_stages.at(at)) : "";
    return out;
}

/// Fills in the names of the tables, and `argument` for `{0}`.
std::string ViewTables::statement(std::string_view pattern, std::string_view argument) const
{
    const Sql& sql = *m_sql;
    const auto table = [&](const char* name, const SqlTable& object) {
        return std::pair(name, sql.object(object.name));
    };
    const std::array values{table("deliveries", m_deliveries),
                            table("records", m_records),
                            table("cells", m_cells),
                            table("staged_records", m_stages.front()),
                            table("staged_cells", m_stages.back()),
                            table("loaded", m_load->ledger().deliveries),
                            table("ledger", m_load->ledger().records),
                            std::pair("id", sql.text(m_load->deliveryId())),
                            std::pair("numbering", sql.text(m_numbering)),
                            std::pair("stride", std::to_string(idsPerDelivery)),
                            std::pair("end", fmt::format(";\n{}", sql.dialect().tables.send))};
    fmt::dynamic_format_arg_store<fmt::format_context> store;
    store.push_back(argument);
    for (const auto& [name, value] : values)
        store.push_back(fmt::arg(name, value));
    return fmt::vformat(pattern, store);
}

std::string ViewTables::number() const
{
    const std::string next =
        statement("(SELECT COALESCE(MAX(v.id_base) + {stride}, 0) AS id_base FROM {deliveries} v\n"
                  "    JOIN {loaded} d ON d.delivery_id = v.delivery_id WHERE d.record_count > 0) free_ids");
    return statement(R"(
-- Give each delivery its own record ids, also one that was loaded without views.
INSERT INTO {deliveries} (delivery_id, id_base)
SELECT e.delivery_id, free_ids.id_base + (ROW_NUMBER() OVER (ORDER BY e.loaded_at, e.delivery_id) - 1) * {stride}
FROM {loaded} e
CROSS JOIN {0}
WHERE NOT EXISTS (SELECT 1 FROM {deliveries} k WHERE k.delivery_id = e.delivery_id){end})"
                     R"(INSERT INTO {deliveries} (delivery_id, id_base, numbering)
SELECT {id}, id_base, {numbering}
FROM {0}
WHERE NOT EXISTS (SELECT 1 FROM {deliveries} WHERE delivery_id = {id}){end})",
                     next);
}

std::string ViewTables::unnumbered() const
{
    return statement("SELECT v.delivery_id FROM {deliveries} v WHERE v.numbering IS NULL\n"
                     "        AND NOT EXISTS (SELECT 1 FROM {records} k WHERE k.delivery_id = v.delivery_id)");
}

std::string ViewTables::follow(std::string_view earlier) const
{
    constexpr std::string_view insertRecords =
        "INSERT INTO {records} (delivery_id, row_id, record_id, record_key, record_type, parent_record_id,\n"
        "    view_record_id, is_current)\n";
    const std::string isOwn =
        statement("EXISTS (SELECT 1 FROM {deliveries} WHERE delivery_id = {id} AND numbering = {numbering})");
    std::string out =
        "\n-- Enter the records for the views. A second export of a delivery may see other types in it.\n";
    if (m_sql->dialect().tables.deletesRows) {
        out += statement("DELETE FROM {records} WHERE delivery_id = {id}\n    AND {0}{end}"
                         "DELETE FROM {cells} WHERE delivery_id = {id}\n    AND {0}{end}",
                         isOwn);
    }
    if (m_isStaged.front()) {
        out +=
            statement(insertRecords) +
            statement(
                R"(SELECT v.delivery_id, s.row_id, s.record_id, s.record_key, s.record_type, v.id_base + s.parent_record_id,
    v.id_base + s.record_id, CASE WHEN l.valid_to IS NULL THEN 1 ELSE 0 END
FROM {staged_records} s
JOIN {ledger} l ON l.delivery_id = {id} AND l.record_id = s.record_id
JOIN {deliveries} v ON v.delivery_id = {id} AND v.numbering = {numbering}
WHERE NOT EXISTS (SELECT 1 FROM {records} WHERE delivery_id = {id}){end})");
    }
    if (m_isStaged.back()) {
        out += statement(R"(INSERT INTO {cells} (delivery_id, cell_key, row_id, record_id, data_type, cell_value)
SELECT {id}, s.cell_key, s.row_id, s.record_id, s.data_type, s.cell_value
FROM {staged_cells} s
LEFT JOIN {ledger} l ON l.delivery_id = {id} AND l.record_id = s.record_id
WHERE (s.record_id IS NULL OR l.record_id IS NOT NULL)
    AND {0}
    AND NOT EXISTS (SELECT 1 FROM {cells} WHERE delivery_id = {id}){end})",
                         isOwn);
    }
    if (!earlier.empty()) {
        // A table that is shared also has rows from within the records. A record's own comes first.
        out +=
            "-- Those that were loaded without views get their types from the tables.\n" + statement(insertRecords) +
            statement(
                R"(SELECT e.delivery_id, e.row_id, e.record_id, l.record_key, e.record_type, v.id_base + e.parent_record_id,
    v.id_base + e.record_id, CASE WHEN l.valid_to IS NULL THEN 1 ELSE 0 END
FROM (SELECT u.*, ROW_NUMBER() OVER (PARTITION BY u.delivery_id, u.record_id ORDER BY u.row_id) AS place FROM (
{0}
) u) e
JOIN {ledger} l ON l.delivery_id = e.delivery_id AND l.record_id = e.record_id
JOIN {deliveries} v ON v.delivery_id = e.delivery_id
WHERE e.place = 1{end})",
                earlier);
    }
    if (m_load->rule().keepsHistory()) {
        out += statement(R"(UPDATE {records} SET is_current = 0
WHERE is_current = 1 AND view_record_id IN (SELECT v.id_base + l.record_id FROM {ledger} l
    JOIN {deliveries} v ON v.delivery_id = l.delivery_id WHERE l.valid_to IS NOT NULL){end})");
    }
    return out;
}

/// The rows of a view as `checkedAlias`, with the delivery's `d__.id_base`. With `idColumn`, only those of the
/// delivery.
std::string ViewTables::ownRows(std::string_view view, std::string_view idColumn) const
{
    const std::string rows = fmt::format("{} {}\n    CROSS JOIN {}", m_sql->object(view), checkedAlias,
                                         statement("(SELECT id_base FROM {deliveries} WHERE delivery_id = {id}) d__"));
    return idColumn.empty() ? rows
                            : fmt::format("{0}\n    WHERE {1}.{2} > d__.id_base AND {1}.{2} < d__.id_base + {3}", rows,
                                          checkedAlias, m_sql->name(idColumn), idsPerDelivery);
}

void ViewTables::narrow(const View& view, CheckedRows& rows) const
{
    using enum ColumnRole;
    const auto id = std::ranges::find(view.columns, RecordId, &Column::role);
    rows.from = ownRows(view.name, id == view.columns.end() ? "" : id->name);
    for (std::size_t at = 0; at < view.columns.size(); ++at) {
        const ColumnRole role = view.columns[at].role;
        if (role == RecordId || role == ParentRecordId || role == FirstRecordId || role == LastRecordId)
            rows.columns.at(at).expression = fmt::format("({} - d__.id_base)", rows.columns.at(at).expression);
    }
    rows.condition =
        statement("(SELECT COUNT(*) FROM {deliveries} WHERE delivery_id = {id} AND numbering = {numbering}) = 1\n"
                  "    AND (SELECT COUNT(*) FROM {ledger} WHERE delivery_id = {id} AND valid_to IS NULL) = {0}",
                  std::to_string(m_input->profile->records().size()));
    // Nothing in a row of the envelope says whose it is.
    if (id == view.columns.end())
        rows.condition += statement("\n    AND (SELECT COUNT(*) FROM {deliveries}) = 1");
}

Check ViewTables::countCheck(std::string_view view, bool showsHistory, bool showsAllDeliveries) const
{
    const Sql& sql = *m_sql;
    const std::string& ledger = m_load->ledger().records.name;
    const std::string records = showsAllDeliveries ? sql.object(ledger) + " WHERE 1 = 1" : m_load->rowsIn(ledger);
    return QueryCheck{
        fmt::format("SELECT {} AS subject, l__.n AS expected, v__.n AS actual\n"
                    "FROM (SELECT COUNT(*) AS n FROM {}{}) l__\nCROSS JOIN (SELECT COUNT(*) AS n FROM {}) v__",
                    subjectText(sql, "records of the ledger in " + sql.prefixed(view)), records,
                    showsHistory ? "" : " AND valid_to IS NULL",
                    showsAllDeliveries ? sql.object(view) : ownRows(view, "record_id"))};
}

} // namespace pathlens

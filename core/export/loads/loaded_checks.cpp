#include "core/export/loads/loaded_checks.h"

#include "core/export/loads/delivery.h"
#include "core/profile/paths/path_index.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathlens {
namespace {

/// Each sampled record takes a line of the script for each table. Oracle allows 1,000 items after IN.
constexpr std::size_t mostSampledRecords = 1000;
constexpr std::size_t leastSampledRecords = 50;
constexpr std::size_t mostSampleLines = 20'000;

} // namespace

LoadedChecks::LoadedChecks(const Sql& sql, const Profile& profile, const Load& load, std::size_t tableCount)
    : m_sql(&sql), m_load(&load), m_records(profile.records()),
      m_goesByRank(profile.pathIndex->tape().sources().size() == 1 && !load.rule().needsTimestamp &&
                   !load.rule().isSnapshot()),
      m_keyForm(sql, {m_goesByRank ? DataType::Integer : DataType::Text})
{
    const std::size_t wanted = std::clamp(mostSampleLines / (tableCount + 1), leastSampledRecords, mostSampledRecords);
    const std::size_t size = load.rule().needsTimestamp ? std::min(wanted, m_records.size()) : 0;
    for (std::size_t at = 0; at < size; ++at) {
        m_sample.push_back(m_records[at * m_records.size() / size]);
        m_sampleIds.push_back(shortDigest(load.marks().key(m_sample.back()).value()));
    }

    const std::string& name = load.ledger().records.name;
    const auto cell = [&](std::string_view column) { return fmt::format("{}.{}", checkedAlias, sql.name(column)); };
    const std::string ownRows = load.rule().isSnapshot() ? fmt::format("{} {} WHERE {} IS NULL", sql.object(name),
                                                                       checkedAlias, cell("valid_to"))
                                                         : from({name});
    CheckedRows ledger = rowsOf(sql.prefixed(name), ownRows, cell("record_key"), cell("key_digest"));
    ledger.rowCount = m_records.size();
    ledger.columns.clear();
    for (const std::string_view column :
         {"record_key", "key_digest", "record_partition", "partition_digest", "valid_from"})
        ledger.columns.push_back(checkedColumn(sql, name, column, CellForm(sql, {DataType::Text})));
    // An unchanged record keeps the partition and the date that it came with.
    ledger.columns.erase(ledger.columns.begin() + (load.rule().isSnapshot() ? 2 : 5), ledger.columns.end());
    m_ledgerColumns = ledger.columns.size();
    m_ledger = std::make_shared<Tally>(sql, std::move(ledger));
}

std::string LoadedChecks::ledgerRows() const
{
    const Sql& sql = *m_sql;
    const std::string& name = m_load->ledger().records.name;
    if (!m_goesByRank)
        return sql.object(name);
    return fmt::format("(SELECT {0}, {1}, {2}, ROW_NUMBER() OVER (ORDER BY {1}) AS {3} FROM {4})",
                       sql.name(deliveryColumn), sql.name("record_id"), sql.name("key_digest"), sql.name("record_key"),
                       m_load->rowsIn(name));
}

std::string LoadedChecks::from(const LoadedTable& table) const
{
    const Sql& sql = *m_sql;
    const std::string delivery = sql.name(deliveryColumn);
    std::string from = fmt::format("{} {}", sql.object(table.name), checkedAlias);
    if (!table.recordColumn.empty()) {
        if (!table.mainTable.empty()) {
            from += fmt::format("\n    LEFT JOIN {0} p__ ON p__.{2} = {1}.{2} AND p__.{3} = {1}.{3}",
                                sql.object(table.mainTable), checkedAlias, delivery, sql.name(table.rowColumn));
        }
        from += fmt::format("\n    LEFT JOIN {0} r__ ON r__.{2} = {1}.{2} AND r__.{3} = {1}.{4}", ledgerRows(),
                            table.mainTable.empty() ? checkedAlias : "p__", delivery, sql.name("record_id"),
                            sql.name(table.recordColumn));
        if (m_load->rule().isSnapshot()) {
            return fmt::format("{}\n    WHERE r__.{} IS NOT NULL AND r__.{} IS NULL", from, delivery,
                               sql.name("valid_to"));
        }
    }
    return fmt::format("{}\n    WHERE {}.{} = {}", from, checkedAlias, delivery, sql.text(m_load->deliveryId()));
}

std::string LoadedChecks::recordColumns() const
{
    return fmt::format("r__.{} AS pathlens_key__, r__.{} AS pathlens_id__", m_sql->name("record_key"),
                       m_sql->name("key_digest"));
}

CheckedRows LoadedChecks::tableRows(const LoadedTable& table) const
{
    if (table.recordColumn.empty())
        return {.name = m_sql->prefixed(table.name), .from = from(table), .sumsContents = true};
    return rowsOf(m_sql->prefixed(table.name), from(table), "r__." + m_sql->name("record_key"),
                  "r__." + m_sql->name("key_digest"));
}

CheckedRows LoadedChecks::queryRows(std::string name, std::string_view query) const
{
    return rowsOf(std::move(name), fmt::format("({}) {}", query, checkedAlias),
                  fmt::format("{}.pathlens_key__", checkedAlias), fmt::format("{}.pathlens_id__", checkedAlias));
}

CheckedRows LoadedChecks::rowsOf(std::string name, std::string from, std::string key, std::string id) const
{
    CheckedRows rows{.name = std::move(name), .from = std::move(from), .sumsContents = true};
    rows.columns.push_back({"the records in " + rows.name, std::move(key), m_keyForm, true});
    if (!m_load->rule().needsTimestamp)
        return rows;
    const std::string kept = m_load->rowsIn(m_load->ledger().records.name);
    rows.condition = fmt::format("(SELECT COUNT(*) FROM {}) = {}", kept, m_records.size());
    rows.sample = {
        m_sampleIds, std::move(id),
        fmt::format("SELECT {} AS id, {} AS name FROM {}", m_sql->name("key_digest"), m_sql->name("record_key"), kept)};
    return rows;
}

RecordWeight LoadedChecks::weightOf(RecordIndex record) const
{
    RecordWeight weight;
    if (record == noRecord)
        return weight;
    if (m_goesByRank) {
        const auto rank = std::ranges::lower_bound(m_records, record) - m_records.begin() + 1;
        weight.key = CellForm::number(static_cast<std::uint64_t>(rank));
    } else if (const std::optional<std::string> key = m_load->marks().key(record)) {
        weight.key = m_keyForm.number(*key);
    }
    weight.sampled = placeInSample(record);
    return weight;
}

std::optional<std::size_t> LoadedChecks::placeInSample(RecordIndex record) const
{
    const auto found = std::ranges::lower_bound(m_sample, record);
    if (found == m_sample.end() || *found != record)
        return std::nullopt;
    return found - m_sample.begin();
}

void LoadedChecks::addTo(std::vector<Check>& checks) const
{
    checks.emplace_back(m_ledger);
    if (m_sample.empty())
        return;
    // A record is only turned away for one with the same key.
    checks.emplace_back(CountCheck{"keys of this delivery that are loaded", m_sample.size(),
                                   fmt::format("(SELECT DISTINCT {0} FROM {1} WHERE {0} IN ({2})) loaded_keys",
                                               m_sql->name("key_digest"), m_sql->object(m_load->ledger().records.name),
                                               m_sql->texts(m_sampleIds))});
}

void LoadedChecks::writeLedger(ExportFolder& folder, const Job& job) const
{
    RowSummer summer(*m_ledger);
    m_load->writeData(folder, job, [&](RecordIndex record, std::span<const std::optional<std::string>> marks) {
        for (std::size_t at = 0; at < m_ledgerColumns; ++at) {
            if (marks[at])
                summer.add(at, *marks[at]);
        }
        summer.endRow(placeInSample(record));
    });
}

} // namespace pathlens

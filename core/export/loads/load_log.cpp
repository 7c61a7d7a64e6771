#include "core/export/loads/load_log.h"

#include "core/base/text.h"
#include "core/export/folder/typed_tables.h"
#include "core/export/loads/delivery.h"
#include "core/profile/paths/path_index.h"

#include <fmt/format.h>

#include <filesystem>

namespace pathlens {
namespace {

/// No name of a column is a keyword, so the statements leave them bare.
SqlTable logTable(const Sql& sql)
{
    const std::string_view integer = sql.dialect().integerType;
    const std::string_view text = sql.dialect().textType;
    const std::string moment = storedType(sql, {DataType::TimestampTz});
    return makeTable(sql, LoadLog::tableName, "One row for each load.",
                     {{"load_id", integer, false, "From 1. The highest is the latest load."},
                      {std::string(deliveryColumn), sql.dialect().wordType, false, "A digest of the delivery's data."},
                      {"route", sql.dialect().wordType, false, "The route of its export."},
                      {"write_strategy", text, false, "How it was loaded."},
                      {"record_path", text, false, "Where its records lie."},
                      {"record_count", integer, false, "Its records."},
                      {"turned_away_count", integer, false, "Those that had changed without a newer timestamp."},
                      {"source_file", text, false, "Its first file."},
                      {"as_of", text, true, "From when a snapshot holds, in UTC."},
                      {"loaded_at", moment, false, "When it was loaded."}},
                     {.primary = {"load_id"}});
}

} // namespace

std::string firstFileName(const Profile& profile)
{
    const std::span<const Source> sources = profile.pathIndex->tape().sources();
    return sources.empty() ? ""
                           : toQString(std::filesystem::path(sources.front().name).filename().string()).toStdString();
}

LoadLog::LoadLog(const ExportInput& input, const WriteRule& rule)
    : m_sql(&input.sql), m_rule(&rule), m_table(logTable(input.sql)), m_route(input.options.route),
      m_digest(input.digest), m_recordPath(input.recordPath()), m_source(firstFileName(*input.profile)),
      m_asOf(input.options.write.asOf), m_records(input.profile->records().size())
{
}

std::string LoadLog::rowsOfRoute() const
{
    return fmt::format("{} WHERE route = {}", m_sql->object(tableName), m_sql->text(m_route));
}

std::string LoadLog::latest(std::string_view condition) const
{
    return fmt::format("{} WHERE load_id IN (SELECT MAX(load_id) FROM {}{})", m_sql->object(tableName), rowsOfRoute(),
                       condition);
}

std::string LoadLog::latestIsThis() const
{
    return fmt::format("{}\n    AND delivery_id = {} AND record_count = {}", latest({}), m_sql->text(m_digest),
                       m_records);
}

/// A load that added no record and removed none says nothing of what is there.
std::string LoadLog::otherRecordPath() const
{
    return fmt::format("{}\n    AND record_count > 0 AND {} <> {}",
                       latest("\n    AND (record_count > 0 OR write_strategy = 'overwrite')"),
                       m_sql->exact("record_path"), m_sql->text(m_recordPath));
}

std::string LoadLog::laterSnapshots(const SqlTable& deliveries) const
{
    return fmt::format("{} AND as_of >= {} AND delivery_id <> {}\n    AND delivery_id IN (SELECT delivery_id FROM {})",
                       rowsOfRoute(), m_sql->text(m_asOf), m_sql->text(m_digest), m_sql->object(deliveries.name));
}

std::string LoadLog::isUnlogged() const
{
    return fmt::format("delivery_id NOT IN (SELECT delivery_id FROM {})", m_sql->object(tableName));
}

std::string LoadLog::isBlank() const
{
    return fmt::format("NOT EXISTS (SELECT 1 FROM {} AND record_count > 0)", rowsOfRoute());
}

std::string LoadLog::enter(std::string_view turnedAway) const
{
    const Sql& sql = *m_sql;
    const TableDialect& dialect = sql.dialect().tables;
    return fmt::format("\n-- Note the load.\nINSERT INTO {0} ({1})\nSELECT loads + 1, {2}, {3}, {4}, {5}, {6},\n    "
                       "{7}, {8}, {12}, {9}\n"
                       "FROM (SELECT COALESCE(MAX(load_id), 0) AS loads FROM {0}) earlier\n"
                       "CROSS JOIN (SELECT COUNT(*) AS repeats FROM {10}\n"
                       "    AND write_strategy = {4} AND record_path = {5}) same_load\nWHERE repeats = 0;\n{11}",
                       sql.object(tableName), sql.columnNames(m_table), sql.text(m_digest), sql.text(m_route),
                       sql.text(m_rule->id), sql.text(m_recordPath), m_records, turnedAway, sql.text(m_source),
                       dialect.now, latestIsThis(), dialect.send, m_asOf.empty() ? "NULL" : sql.text(m_asOf));
}

} // namespace pathlens

#include "core/export/folder/data_files.h"

#include "core/export/folder/blueprint.h"
#include "core/profile/paths/path_index.h"

#include <fmt/format.h>

#include <absl/strings/str_replace.h>
#include <algorithm>
#include <array>

namespace pathlens {
namespace {

/// A statement takes no further row past this size. Redshift allows 16 MB.
constexpr std::size_t bytesPerInsert = 4 << 20;

/// A process may have as few as 256 files open.
constexpr std::size_t mostOpenFiles = 128;

/// The characters that no target's data files or client treat specially.
constexpr std::array<bool, 256> plainCharacters = [] {
    std::array<bool, 256> plain{};
    for (const char c : std::string_view("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 .-+_:/@[]"))
        plain[static_cast<unsigned char>(c)] = true;
    return plain;
}();

InsertFrame insertFrame(const Sql& sql, const SqlTable& table)
{
    if (const auto frame = sql.dialect().rows.frame)
        return frame(sql, table);
    return {fmt::format("INSERT INTO {} ({}) VALUES\n(", sql.object(table.name), sql.columnNames(table))};
}

} // namespace

RowEncoder::RowEncoder(const Sql& sql, const SqlTable& table, Tally* tally)
    : m_format(sql.dialect().rows), m_frame(insertFrame(sql, table))
{
    if (tally != nullptr)
        m_summer.emplace(*tally);
    m_frame.mostRows = std::min<std::size_t>(m_frame.mostRows, m_format.rowsPerInsert);
    if (m_format.namesFields) {
        for (const SqlColumn& column : table.columns) {
            m_format.appendText(m_keys.emplace_back(m_keys.empty() ? "{" : ""), column.name);
            m_keys.back() += ':';
        }
        m_keys.emplace_back("\n");
    }
}

void RowEncoder::append(std::string_view bytes)
{
    copy(bytes, room(bytes.size()));
    m_size += bytes.size();
}

void RowEncoder::startInsertRow()
{
    if (m_rowsInStatement == m_frame.mostRows || m_taken + m_size - m_statementStart > bytesPerInsert)
        endStatement();
    if (m_rowsInStatement == 0)
        m_statementStart = m_taken + m_size;
    append(m_rowsInStatement++ == 0 ? m_frame.start : m_frame.nextRow);
}

RowEncoder& RowEncoder::presentText(std::string_view text)
{
    if (m_summer)
        m_summer->add(m_field, text);
    char* to = copy(m_format.plainStart, room(m_format.plainStart.size() + text.size() + m_format.plainEnd.size() + 1));
    bool isPlain = !text.empty() && text.size() <= m_format.longestPlain;
    for (const char c : text) {
        isPlain &= plainCharacters[static_cast<unsigned char>(c)];
        *to++ = c;
    }
    if (isPlain)
        return endField(copy(m_format.plainEnd, to));

    m_quoted.clear();
    if (text.find('\0') == std::string_view::npos)
        m_format.appendText(m_quoted, text);
    else
        m_format.appendText(m_quoted, withNulSymbols(text));
    return endField(std::ranges::copy(m_quoted, room(m_quoted.size() + 1)).out);
}

void RowEncoder::endStatement()
{
    if (std::exchange(m_rowsInStatement, 0) > 0)
        append(m_frame.end);
}

std::vector<RowEncoder> encodersFor(const Sql& sql, std::span<const SqlTable> tables,
                                    std::span<const std::shared_ptr<Tally>> tallies)
{
    std::vector<RowEncoder> encoders;
    for (const SqlTable& table : tables)
        encoders.emplace_back(sql, table, tallies.empty() ? nullptr : tallies[encoders.size()].get());
    return encoders;
}

std::vector<std::span<const RecordIndex>> recordBatches(const Profile& profile)
{
    const std::span<const RecordIndex> records = profile.records();
    std::vector<std::span<const RecordIndex>> batches;
    for (std::size_t first = 0, end = 0; first < records.size(); first = end) {
        const NodeId start = profile.pathIndex->recordNode(records[first]);
        while (end < records.size() && profile.pathIndex->recordNode(records[end]) - start < nodesPerBatch)
            ++end;
        batches.push_back(records.subspan(first, end - first));
    }
    return batches;
}

DataFiles::DataFiles(const Sql& sql, std::span<const SqlTable> tables, ExportFolder& folder, Empty empty)
    : m_sql(&sql), m_folder(&folder), m_tables(tables), m_files(tables.size())
{
    for (std::size_t table = 0; empty == Empty::Keep && table < tables.size(); ++table)
        create(table);
}

void DataFiles::create(std::size_t table)
{
    FolderFile& file = m_files[table].emplace(m_folder->create(dataFileName(m_sql->dialect(), m_tables[table])));
    if (m_sql->dialect().rows.rowsPerInsert > 0)
        file.write(fmt::format("{}-- The rows of {}. A numbered script reads this file.\n",
                               m_sql->encodingMark(m_sql->schema()), m_tables[table].name));
    if (m_openFiles == mostOpenFiles)
        file.close();
    else
        ++m_openFiles;
}

void DataFiles::write(std::size_t table, std::string_view bytes)
{
    if (bytes.empty())
        return;
    if (!m_files[table])
        create(table);
    m_files[table]->write(bytes);
}

std::vector<RowEncoder> DataFiles::encoders(std::span<const std::shared_ptr<Tally>> tallies) const
{
    return encodersFor(*m_sql, m_tables, tallies);
}

void DataFiles::spill(std::size_t batch, std::span<RowEncoder> encoders)
{
    const std::scoped_lock lock(m_mutex);
    for (std::size_t table = 0; batch == m_nextBatch && table < m_files.size(); ++table)
        write(table, encoders[table].take());
}

void DataFiles::finishBatch(std::size_t batch, std::span<RowEncoder> encoders)
{
    for (RowEncoder& encoder : encoders)
        encoder.endStatement();
    spill(batch, encoders);
    std::vector<std::string> rest;
    for (RowEncoder& encoder : encoders)
        rest.emplace_back(encoder.take());

    const std::scoped_lock lock(m_mutex);
    m_early.emplace(batch, std::move(rest));
    for (; !m_early.empty() && m_early.begin()->first == m_nextBatch; ++m_nextBatch) {
        for (std::size_t table = 0; table < m_files.size(); ++table)
            write(table, m_early.begin()->second[table]);
        m_early.erase(m_early.begin());
    }
}

void DataFiles::close()
{
    for (std::optional<FolderFile>& file : m_files) {
        if (file)
            file->close();
    }
}

std::string withNulEscaped(std::string_view text)
{
    return absl::StrReplaceAll(std::string(text), {{"\\", "\\\\"}, {{"\0", 1}, "\\0"}});
}

} // namespace pathlens

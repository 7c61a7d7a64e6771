#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/convert/conversion.h"
#include "core/convert/converted_tables.h"
#include "core/database/sheet_cells.h"
#include "core/report/dictionary.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

/// A name that is too long loses its first words, since the last ones tell a list from its neighbours.
std::string sheetNameOf(const View& table)
{
    std::string_view name = table.name;
    std::string start;
    if (table.kind == ViewKind::Records) {
        start = "Records";
        name.remove_prefix(recordsTableName.size());
    } else if (table.kind == ViewKind::Envelope && name.starts_with(envelopeTableName)) {
        start = table.rowPath == Paths::envelope ? "Header data" : "Header";
        name.remove_prefix(envelopeTableName.size());
    }
    while (start.size() + name.size() > Workbook::longestSheetName && name.find('_', 1) != std::string_view::npos)
        name.remove_prefix(name.find('_', 1));
    if (name.starts_with('_')) {
        name.remove_prefix(1);
        start += start.empty() ? "" : " ";
    }
    return start.append(name);
}

std::string rowMeaningOf(const View& table, const Paths& paths)
{
    if (table.kind == ViewKind::Records)
        return "A record";
    if (table.rowPath == Paths::envelope)
        return "A document, with what it holds outside the records";
    if (table.kind == ViewKind::Envelope)
        return fmt::format("An item of {}, outside the records", paths[table.rowPath].text);
    const std::string_view list = table.kind == ViewKind::Pairs
                                      ? std::string_view(table.columns[table.identifyingColumns - 1].indexedPath)
                                      : paths[table.rowPath].text;
    return fmt::format("An item of {}{}. Its record_id leads to the record",
                       table.kind == ViewKind::Pairs ? "the name/value list " : "", list);
}

class CatalogWorkbook {
public:
    explicit CatalogWorkbook(Conversion& conversion) : m_conversion(conversion) {}

    void write(const Sink& sink)
    {
        for (const View& table : m_conversion.tables())
            addTable(table);
        addDictionarySheet(m_book, m_conversion.model());
        addNotes();
        addContents();
        m_conversion.job().report(Stage::Writing);
        m_book.finish(sink);
    }

private:
    void addTable(const View& table)
    {
        const std::vector<std::string> headings = convertedHeadings(table, m_conversion.profile());
        const std::string sheet = m_book.addSheet(sheetNameOf(table), headings);
        std::vector<Workbook::Cell> cells(headings.size());
        std::vector<std::uint64_t> keptAsText(headings.size());
        m_conversion.writeRows(table, sheet, [&](ConvertedRow row) {
            for (std::size_t at = 0; at < row.size(); ++at) {
                const ColumnType& type = table.columns[at].type;
                const std::optional<std::string_view>& text = row[at];
                cells[at] = text ? sheetCell(*text, type) : Workbook::Cell();
                if (type.type != DataType::Text && std::holds_alternative<std::string>(cells[at]))
                    ++keptAsText[at];
            }
            m_book.addRow(cells);
        });
        for (std::size_t at = 0; at < headings.size(); ++at) {
            const ColumnType& type = table.columns[at].type;
            const auto place = [&] { return fmt::format("{} in {}", headings[at], sheet); };
            if (keptAsText[at] > 0)
                (type.isNumeric() ? m_longNumbers : m_unfitMoments).add(keptAsText[at], place());
            if (type.type == DataType::TimestampTz)
                m_inUtc.push_back(place());
        }
    }

    void addNotes()
    {
        if (m_longNumbers.count > 0)
            m_conversion.addNote(
                fmt::format("Kept as text, which sums pass over, since Excel rounds to 15 digits: {} of {}.",
                            formatCount(m_longNumbers.count, "number"), someOf(m_longNumbers.columns)));
        if (m_unfitMoments.count > 0)
            m_conversion.addNote(fmt::format("Kept as text, since Excel has no dates before March 1900 and nothing "
                                             "finer than milliseconds: {} of {}.",
                                             formatCount(m_unfitMoments.count, "value"),
                                             someOf(m_unfitMoments.columns)));
        if (!m_inUtc.empty())
            m_conversion.addNote(fmt::format("Given in UTC, since Excel has no time zones: {}.", someOf(m_inUtc)));
        for (std::string& note : m_book.notes())
            m_conversion.addNote(std::move(note));
    }

    /// Whoever is sent the workbook learns from it what its author was told.
    void addContents()
    {
        const ConvertResult& result = m_conversion.result();
        m_book.addSheet("Contents", {"Sheet", "Rows", "Columns", "What a row is"});
        for (std::size_t at = 0; at < result.tables.size(); ++at) {
            const ConvertedTable& sheet = result.tables[at];
            m_book.addRow({sheet.name, static_cast<std::int64_t>(sheet.rows), static_cast<std::int64_t>(sheet.columns),
                           rowMeaningOf(m_conversion.tables()[at], m_conversion.profile().paths())});
        }
        for (const std::string& note : result.notes)
            m_book.addRow({"Note", {}, {}, note});
    }

    struct TextCells {
        std::uint64_t count = 0;
        std::vector<std::string> columns;

        void add(std::uint64_t cells, std::string column)
        {
            count += cells;
            columns.push_back(std::move(column));
        }
    };

    Conversion& m_conversion;
    Workbook m_book;
    TextCells m_longNumbers;
    TextCells m_unfitMoments;
    std::vector<std::string> m_inUtc;
};

} // namespace

void convertToWorkbook(Conversion& conversion)
{
    OutputFile file(conversion.options().out, conversion.inputFiles());
    CatalogWorkbook(conversion).write([&](std::string_view bytes) {
        conversion.job().throwIfCancelled();
        file.write(bytes);
    });
    file.commit();
}

} // namespace pathlens

#include "core/database/grid.h"

#include "core/base/csv.h"
#include "core/database/sheet_cells.h"

#include <QVariant>
#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <numeric>

namespace pathlens {
namespace {

constexpr std::uint32_t stepsBetweenLooks = 4096;

/// A long double holds each 64-bit integer exactly.
std::optional<long double> sortingNumber(const GridCell& cell, bool isNumeric)
{
    if (const auto* integer = std::get_if<std::int64_t>(&cell))
        return *integer;
    if (const auto* real = std::get_if<double>(&cell))
        return *real;
    const auto* text = std::get_if<std::string>(&cell);
    long double number = 0;
    if (isNumeric && text != nullptr &&
        std::from_chars(text->data(), text->data() + text->size(), number).ec == std::errc() && !std::isnan(number))
        return number;
    return std::nullopt;
}

template <typename Key>
void appendSorted(GridIndexes& order, std::vector<std::pair<Key, std::uint32_t>>& keyed, bool isDescending,
                  const Job& job)
{
    std::uint32_t steps = 0;
    std::stable_sort(keyed.begin(), keyed.end(), [&](const auto& one, const auto& other) {
        if (++steps % stepsBetweenLooks == 0)
            job.throwIfCancelled();
        return isDescending ? other.first < one.first : one.first < other.first;
    });
    for (const auto& entry : keyed)
        order.push_back(entry.second);
}

std::vector<GridCell> headerCells(const Grid& grid, const GridIndexes& columns)
{
    std::vector<GridCell> cells;
    for (const std::uint32_t column : columns)
        cells.emplace_back(grid.columns[column].heading());
    return cells;
}

void appendLine(std::string& out, std::span<const GridCell> cells, char separator, CsvStyle style)
{
    for (const GridCell& cell : cells) {
        if (&cell != cells.data())
            out += separator;
        appendCsvField(out, textOf(cell), isNumber(cell) ? CsvStyle::Exact : style);
    }
    out += '\n';
}

class RowsOfGrid final : public Grid {
public:
    RowsOfGrid(GridPtr whole, GridIndexes rows) : m_whole(std::move(whole)), m_rows(std::move(rows))
    {
        name = m_whole->name;
        columns = m_whole->columns;
        pinnedColumns = m_whole->pinnedColumns;
        rowCount = static_cast<std::uint32_t>(m_rows.size());
    }

    void read(std::span<const std::uint32_t> rows, const GridIndexes& wanted, const RowVisitor& visit,
              const Job& job) const override
    {
        GridIndexes inWhole(rows.size());
        std::ranges::transform(rows, inWhole.begin(), [this](std::uint32_t row) { return m_rows[row]; });
        m_whole->read(inWhole, wanted, visit, job);
    }

    [[nodiscard]] std::optional<RecordIndex> recordAt(std::uint32_t row) const override
    {
        return m_whole->recordAt(m_rows[row]);
    }

    [[nodiscard]] std::optional<NodeId> nodeAt(std::uint32_t row, std::uint32_t column) const override
    {
        return m_whole->nodeAt(m_rows[row], column);
    }

    [[nodiscard]] std::optional<Filter> filterFor(std::uint32_t row, std::uint32_t column) const override
    {
        return m_whole->filterFor(m_rows[row], column);
    }

private:
    GridPtr m_whole;
    GridIndexes m_rows;
};

} // namespace

GridPtr someRowsOf(GridPtr grid, GridIndexes rows)
{
    return std::make_shared<RowsOfGrid>(std::move(grid), std::move(rows));
}

GridCell cellOf(const QVariant& value)
{
    if (value.isNull())
        return {};
    switch (value.typeId()) {
    case QMetaType::LongLong:
        return std::int64_t{value.toLongLong()};
    case QMetaType::Double:
        return value.toDouble();
    case QMetaType::QByteArray:
        return value.toByteArray().toHex().toStdString();
    default:
        return value.toString().toStdString();
    }
}

std::optional<std::string> textOf(const GridCell& cell)
{
    if (const auto* text = std::get_if<std::string>(&cell))
        return *text;
    if (const auto* integer = std::get_if<std::int64_t>(&cell))
        return fmt::to_string(*integer);
    const auto* real = std::get_if<double>(&cell);
    if (real == nullptr)
        return std::nullopt;
    // JSON has no word for infinity.
    if (std::isinf(*real))
        return *real < 0 ? "-9e999" : "9e999";
    return fmt::to_string(*real);
}

bool isNumber(const GridCell& cell)
{
    return std::holds_alternative<std::int64_t>(cell) || std::holds_alternative<double>(cell);
}

GridIndexes orderRows(const Grid& grid, std::optional<GridSort> sort, const Job& job)
{
    GridIndexes order(grid.rowCount);
    std::iota(order.begin(), order.end(), 0);
    if (!sort)
        return order;

    std::vector<std::pair<long double, std::uint32_t>> numbers;
    std::vector<std::pair<std::string, std::uint32_t>> texts;
    GridIndexes nulls;
    std::uint32_t row = 0;
    const auto collect = [&](std::span<GridCell> cells) {
        if (const std::optional<long double> number = sortingNumber(cells[0], grid.columns[sort->column].isNumeric))
            numbers.emplace_back(*number, row);
        else if (auto* text = std::get_if<std::string>(cells.data()))
            texts.emplace_back(std::move(*text), row);
        else
            nulls.push_back(row);
        ++row;
    };
    grid.read(order, {sort->column}, collect, job);

    order.clear();
    appendSorted(order, numbers, sort->isDescending, job);
    appendSorted(order, texts, sort->isDescending, job);
    if (sort->isDescending)
        std::rotate(order.begin(), order.begin() + std::ssize(numbers), order.end());
    order.insert(order.end(), nulls.begin(), nulls.end());
    return order;
}

void writeGrid(const Grid& grid, const GridIndexes& order, const GridIndexes& columns, GridFormat format,
               const Sink& sink, const Job& job)
{
    const auto forEachRow = [&](const Grid::RowVisitor& visit) {
        std::uint64_t done = 0;
        const auto visitAndReport = [&](std::span<GridCell> cells) {
            if (done++ % stepsBetweenLooks == 0)
                job.report(Stage::Writing, done, grid.isCut ? 0 : order.size());
            visit(cells);
        };
        grid.readAll(order, columns, visitAndReport, job);
    };
    if (format == GridFormat::Xlsx) {
        std::vector<std::string> header;
        for (const std::uint32_t column : columns)
            header.push_back(grid.columns[column].heading());
        Workbook book;
        book.addSheet(grid.name, std::move(header));
        forEachRow([&](std::span<GridCell> cells) {
            for (std::size_t at = 0; at < cells.size(); ++at) {
                const ColumnType& type = grid.columns[columns[at]].type;
                if (type.type == DataType::Group || type.type == DataType::Text)
                    continue;
                if (const std::optional<std::string> text = textOf(cells[at]))
                    cells[at] = sheetCell(*text, type);
            }
            book.addRow(cells);
        });
        book.finish(sink);
        return;
    }
    const bool isExact = format == GridFormat::ExactCsv;
    std::string line = isExact ? "" : "\xEF\xBB\xBF";
    const auto writeLine = [&](std::span<const GridCell> cells) {
        appendLine(line, cells, ',', isExact ? CsvStyle::Exact : CsvStyle::Spreadsheet);
        sink(line);
        line.clear();
    };
    writeLine(headerCells(grid, columns));
    forEachRow(writeLine);
}

std::string clipboardText(const Grid& grid, const GridIndexes& rows, const GridIndexes& columns, bool withHeader,
                          const Job& job)
{
    constexpr std::size_t mostBytes = 64 << 20;
    const bool isOneCell = rows.size() == 1 && columns.size() == 1 && !withHeader;
    std::string text;
    const auto add = [&](std::span<const GridCell> cells) {
        if (text.size() > mostBytes)
            throw Error("the selection is too large for the clipboard", "Select fewer cells, or use Save");
        if (isOneCell)
            text = textOf(cells[0]).value_or("");
        else
            appendLine(text, cells, '\t', CsvStyle::Spreadsheet);
    };
    if (withHeader)
        add(headerCells(grid, columns));
    grid.read(rows, columns, add, job);
    return text;
}

} // namespace pathlens

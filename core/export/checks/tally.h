#pragma once

#include "core/export/checks/cell_number.h"

#include <memory>
#include <mutex>
#include <vector>

namespace pathlens {

/// The name under which `CheckedRows::from` offers its rows. No column has two underscores in its name to hide it.
inline constexpr std::string_view checkedAlias = "t__";

struct CheckedColumn {
    std::string name;       ///< As a difference is reported: `v_bike.price`.
    std::string expression; ///< Over `CheckedRows::from`.
    CellForm form;
    bool isKey = false; ///< It tells rows apart, and so weighs their values.
};

/// Records that are checked one by one, where a load may have kept only some.
struct RecordSample {
    std::vector<std::string> ids;
    std::string idOfRow; ///< An expression over `CheckedRows::from`.
    std::string kept;    ///< A query for the `id` and `name` of each record that the target holds.
};

/// The rows of a view or table, or the items of a nested array.
struct CheckedRows {
    std::string name;
    std::string from; ///< What follows that word.
    std::vector<CheckedColumn> columns;
    std::optional<std::uint64_t> rowCount; ///< Where Pathlens knows it before the rows are written.
    /// The keys may not tell all rows apart, so one more checksum shows which values share a row.
    bool sumsContents = false;
    std::string condition;                      ///< If any, the sums over all rows hold only under it.
    std::optional<RecordSample> sample;         ///< What is checked otherwise. It needs `sumsContents`.
    std::size_t mostColumnsPerQuery = SIZE_MAX; ///< Where fewer than the target allows are quicker to read.
};

/// A cell's part in its row's weight or contents is its number times `factorOf` its column.
[[nodiscard]] std::uint32_t factorOf(std::size_t column);

/// What some rows should add up to. Modulo `checksumModulus`:
///
/// - a row's weight is `cellOffset` and the parts of its keys, and its contents are the parts of its other cells;
/// - a column's checksum is the sum of number times weight;
/// - the checksum of the contents is the sum of contents times (contents + weight).
///
/// So no sum depends on the order of the rows, and each changes when a value moves to another row.
class Tally {
public:
    struct ColumnSum {
        std::uint64_t count = 0;
        std::uint64_t checksum = 0;
        bool isUnsure = false;
    };
    struct Sums {
        std::uint64_t rows = 0;
        std::vector<ColumnSum> columns;
        std::vector<std::uint64_t> contents; ///< By slice.
        std::vector<std::uint64_t> sampled;  ///< The contents by record of the sample, and within it by slice.
    };

    /// One query has only so many columns, so the columns come in slices.
    Tally(const Sql& sql, CheckedRows rows);

    [[nodiscard]] const CheckedRows& rows() const { return m_rows; }
    [[nodiscard]] std::size_t sliceWidth() const { return m_sliceWidth; }
    [[nodiscard]] std::size_t sliceCount() const { return m_sums.contents.size(); }
    [[nodiscard]] bool isInContents(std::size_t column) const { return m_columns[column].contentFactor != 0; }

    /// Whole once every RowSummer has ended.
    [[nodiscard]] const Sums& sums() const { return m_sums; }

    /// Replaces a column's count by one that does not rest on the code that wrote the rows.
    void expectCount(std::size_t column, std::uint64_t count) { m_sums.columns[column].count = count; }

private:
    friend class RowSummer;

    struct ColumnReader {
        CellForm form;
        std::uint32_t keyFactor = 0;
        std::uint32_t contentFactor = 0;
    };

    CheckedRows m_rows;
    std::vector<ColumnReader> m_columns;
    std::size_t m_sliceWidth;
    bool m_dropsEmptyText;
    std::mutex m_mutex;
    Sums m_sums;
};

/// One thread's means to add rows to a tally, which gets them when this ends.
class RowSummer {
public:
    explicit RowSummer(Tally& tally);
    RowSummer(RowSummer&& other) noexcept = default;
    RowSummer& operator=(RowSummer&&) = delete;
    ~RowSummer();

    /// A cell of the open row, as `standardText` spells it. A column that gets none is NULL.
    void add(std::size_t column, std::string_view text)
    {
        if (takes(text))
            addNumber(column, formOf(column).number(text));
    }

    /// The same for a cell's `CellForm::number`.
    void addNumber(std::size_t column, std::uint32_t number)
    {
        m_cells[m_cellCount++] = {static_cast<std::uint32_t>(column), number};
        m_weight += std::uint64_t{number} * m_columns[column].keyFactor;
    }

    /// `sampled` is the place of the row's record in the sample.
    void endRow(const std::optional<std::size_t>& sampled = {});

    /// Adds a cell apart from its row, whose weight the caller knows. Not for rows whose contents are summed.
    void addWeighed(std::size_t column, std::uint32_t number, std::uint64_t weight)
    {
        Tally::ColumnSum& sum = m_sums.columns[column];
        ++sum.count;
        sum.checksum += folded(number * weight);
        sum.isUnsure |= number == CellForm::unsure;
    }

    [[nodiscard]] const CellForm& formOf(std::size_t column) const { return m_columns[column].form; }

    /// False for a text that the target takes for NULL.
    [[nodiscard]] bool takes(std::string_view text) const { return !text.empty() || !m_tally->m_dropsEmptyText; }

private:
    struct Cell {
        std::uint32_t column;
        std::uint32_t number;
    };

    /// A congruent number of 33 bits, without a division.
    static std::uint64_t folded(std::uint64_t number) { return (number & checksumModulus) + (number >> 31U); }

    void addContents(std::span<const Cell> cells, std::uint64_t weight, std::optional<std::size_t> sampled);

    Tally* m_tally;
    const Tally::ColumnReader* m_columns;
    Tally::Sums m_sums; ///< Without slices once it is moved from.
    std::vector<Cell> m_cells;
    std::size_t m_cellCount = 0;
    std::uint64_t m_weight = cellOffset;
    std::vector<std::uint64_t> m_rowContents; ///< By slice.
};

/// All rows of one of the export's views or tables, without columns so far.
[[nodiscard]] CheckedRows checkedRows(const Sql& sql, std::string_view name);

/// For a table that holds just what its data file has. Its primary key weighs the rows.
[[nodiscard]] std::shared_ptr<Tally> tallyOfTable(const Sql& sql, const SqlTable& table, std::uint64_t rowCount);

/// A column of `checkedAlias`, in a view or table of that name.
[[nodiscard]] CheckedColumn checkedColumn(const Sql& sql, std::string_view table, std::string_view column,
                                          CellForm form, bool isKey = false);

} // namespace pathlens

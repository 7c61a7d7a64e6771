#pragma once

#include "core/base/sink.h"
#include "core/base/workbook.h"
#include "core/filter/filter.h"
#include "core/profile/values/datatype.h"

#include <QString>

class QVariant;

namespace pathlens {

/// NULL, text, an integer or a real.
using GridCell = Workbook::Cell;

/// A value of a query. A blob becomes hexadecimal text.
[[nodiscard]] GridCell cellOf(const QVariant& value);
/// None for NULL.
[[nodiscard]] std::optional<std::string> textOf(const GridCell& cell);
[[nodiscard]] bool isNumber(const GridCell& cell);

/// Numbers of rows or of columns, from 0.
using GridIndexes = std::vector<std::uint32_t>;

struct GridColumn {
    std::string name; ///< As SQL has it.
    std::string description;
    bool isNumeric = false; ///< Its values sort as numbers, even those too long to be held as one.
    std::optional<PathId> path;
    std::string label;          ///< What heads it in place of the name, or nothing.
    std::uint32_t decimals = 0; ///< How many its numbers are padded to on the screen.
    ColumnType type;            ///< Group where it is not known, as in the result of a query.

    [[nodiscard]] const std::string& heading() const { return label.empty() ? name : label; }
};

/// Rows that can be read in any order, each at a cost that does not depend on its place. Immutable, for any number of
/// threads.
class Grid {
public:
    /// It may move from the cells.
    using RowVisitor = std::function<void(std::span<GridCell> cells)>;

    Grid() = default;
    Grid(const Grid&) = delete;
    Grid& operator=(const Grid&) = delete;
    virtual ~Grid() = default;

    virtual void read(std::span<const std::uint32_t> rows, const GridIndexes& wanted, const RowVisitor& visit,
                      const Job& job) const = 0;

    /// Every row: in `order`, or if the grid `isCut`, all that its source has.
    virtual void readAll(const GridIndexes& order, const GridIndexes& wanted, const RowVisitor& visit,
                         const Job& job) const
    {
        read(order, wanted, visit, job);
    }

    [[nodiscard]] virtual std::optional<RecordIndex> recordAt(std::uint32_t row) const = 0;

    /// The node of the input that a cell shows, or else its row's.
    [[nodiscard]] virtual std::optional<NodeId> nodeAt(std::uint32_t /*row*/, std::uint32_t /*column*/) const
    {
        return std::nullopt;
    }

    /// The records that have what a cell has, where that can be said.
    [[nodiscard]] virtual std::optional<Filter> filterFor(std::uint32_t /*row*/, std::uint32_t /*column*/) const
    {
        return std::nullopt;
    }

    std::string name;
    std::vector<GridColumn> columns;
    std::uint32_t rowCount = 0;
    std::uint32_t pinnedColumns = 0; ///< So many of the first columns tell the rows apart, and should stay in sight.
    bool isCut = false;              ///< Whether it holds only the first rows of a longer result.
};

using GridPtr = std::shared_ptr<const Grid>;

/// A column that shows each record's value at one path as it is written, or why there is none: "(absent)".
struct Spotlight {
    std::uint32_t column = 0;    ///< The view has a column for that path here, whose cells are replaced.
    std::vector<NodeId> matches; ///< In document order. Of several values in a record, the first of these is shown.
};

struct ViewGridOptions {
    std::optional<std::vector<RecordIndex>> records; ///< Only the rows of these records.
    std::optional<std::vector<NodeId>> nodes;        ///< Only the rows of these nodes, given in document order.
    std::optional<Spotlight> spotlight;
    std::uint32_t pinnedColumns = 0;
};

/// A view of the model, read from the tape in place. Booleans are the words true and false.
[[nodiscard]] GridPtr viewGrid(std::shared_ptr<const Model> model, View view, ViewGridOptions options = {},
                               const Job& job = {});

/// Some rows of a grid, as a grid.
[[nodiscard]] GridPtr someRowsOf(GridPtr grid, GridIndexes rows);

/// The result of a query, cut where it would take more memory than `maxBytes`. Throws Error or Cancelled.
[[nodiscard]] GridPtr queryGrid(std::shared_ptr<const Model> model, const QString& sql, const Job& job = {},
                                std::size_t maxBytes = 128 << 20);

struct GridSort {
    std::uint32_t column = 0;
    bool isDescending = false;
};

/// The rows in order: numbers before text, NULL last either way, and ties as they came.
[[nodiscard]] GridIndexes orderRows(const Grid& grid, std::optional<GridSort> sort, const Job& job = {});

enum class GridFormat : std::uint8_t {
    Xlsx,
    SpreadsheetCsv, ///< With a byte order mark, and an apostrophe before text that looks like a formula.
    ExactCsv
};

/// Writes a header and every row.
void writeGrid(const Grid& grid, const GridIndexes& order, const GridIndexes& columns, GridFormat format,
               const Sink& sink, const Job& job = {});

/// Cells between tabs, as a spreadsheet pastes them. One cell alone is its text as it is.
[[nodiscard]] std::string clipboardText(const Grid& grid, const GridIndexes& rows, const GridIndexes& columns,
                                        bool withHeader, const Job& job = {});

} // namespace pathlens

#pragma once

#include "core/profile/folds/table_parts.h"

#include <absl/container/flat_hash_map.h>

namespace pathlens {

/// What the rows above a table's data are called once it is folded, where they are kept.
inline constexpr std::string_view keptHeaderName = "header";

struct PlacedCell {
    NodeId node = 0;
    std::uint32_t column = 0; ///< From 0.
    std::uint32_t width = 1;  ///< The columns that it is merged across.
    std::uint32_t rowsBelow = 0;
};

struct ColumnHeading {
    std::string name;
    std::vector<ColumnHeading> inner; ///< Where each of its cells is a row in turn.
};

/// A path whose nodes are rows of cells that only their position tells apart: arrays in an array, or elements such as
/// `<tr><td>`. A cell may wrap its value, state its column, and be merged with others.
class PositionalRows {
public:
    /// All in a scan. It looks at no node.
    [[nodiscard]] static std::vector<std::shared_ptr<const PositionalRows>> find(const FoldScan& scan);

    PositionalRows(const FoldScan& scan, PathId rows, std::vector<PathId> cells);

    [[nodiscard]] const FoldScan& scan() const { return *m_scan; }
    [[nodiscard]] PathId path() const { return m_rows; }
    [[nodiscard]] std::span<const PathId> cellPaths() const { return m_cells; }
    [[nodiscard]] bool areArrays() const { return m_scan->nameOf(m_cells.front()).empty(); }
    [[nodiscard]] bool areNamedAsRows() const;
    [[nodiscard]] std::uint32_t tableCount() const;

    /// Replaces the cells of the row before, if any, with those of this one, from left to right. A cell that is merged
    /// downward is in each of its rows.
    void read(NodeId row, std::vector<PlacedCell>& cells) const;

    /// A cell's own value, or the one that it wraps.
    [[nodiscard]] Value valueOf(NodeId cell) const;

    /// How many columns a cell is merged across.
    [[nodiscard]] std::uint32_t widthOf(NodeId cell) const;

    /// Whether a row holds anything but its cells' values, such as a style.
    [[nodiscard]] bool hasDetails(NodeId row, std::span<const PlacedCell> cells) const;

    /// Whether a row only says the names again. `names` are as written.
    [[nodiscard]] bool repeats(std::span<const PlacedCell> cells, std::span<const ColumnHeading> names) const;

    /// Writes the rows of one table.
    class Writer {
    public:
        Writer(const PositionalRows& rows, TapeWriter& out, std::span<const ColumnHeading> columns);

        /// Writes a row's members into the open group. What a cell has beside its value follows it, as `Price_style`.
        void write(NodeId row, std::span<const PlacedCell> cells);

        /// A name that no column of the table has.
        [[nodiscard]] NameId spareName(std::string_view name);

    private:
        void writeCell(std::size_t column, NodeId cell, TapeWriter::InArray inArray);
        bool writeInnerRow(std::size_t column, NodeId row, TapeWriter::InArray inArray);
        void nameUpTo(std::size_t column);

        const PositionalRows& m_rows;
        const Tape& m_tape;
        TapeWriter& m_out;
        std::span<const ColumnHeading> m_columns;
        ColumnNamer m_namer;
        std::vector<std::pair<std::string, NameId>> m_names;
    };

private:
    /// What a child is to its cell. Of the last two, the later is the better one to hold the value.
    enum class Part : std::uint8_t {
        Detail,
        Type,
        Index,
        Address,
        Width,
        MoreWidth,
        Height,
        MoreHeight,
        Copies,
        TypedValue,
        PlainValue
    };

    [[nodiscard]] Part partOf(NameId name) const;
    [[nodiscard]] std::optional<std::uint32_t> placingOf(NodeId child) const;
    [[nodiscard]] std::optional<NodeId> slotOf(NodeId cell) const;
    [[nodiscard]] bool isDetail(NodeId child, const Value& value) const;
    [[nodiscard]] bool isCell(NodeId node) const;
    [[nodiscard]] bool holdsDetails(NodeId cell) const;
    [[nodiscard]] std::uint32_t firstIndex() const;

    const FoldScan* m_scan;
    PathId m_rows;
    std::vector<PathId> m_cells;
    mutable absl::flat_hash_map<NameId, Part> m_parts;
    mutable std::optional<std::uint32_t> m_firstIndex;
};

} // namespace pathlens

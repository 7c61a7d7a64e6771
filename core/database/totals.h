#pragma once

#include "core/database/grid.h"

namespace pathlens {

/// Count is that of the cells that are not blank. The others take only numbers.
enum class TotalKind : std::uint8_t { Count, Sum, Mean, Median };

inline constexpr std::array totalKinds{TotalKind::Count, TotalKind::Sum, TotalKind::Mean, TotalKind::Median};

/// "Mean".
[[nodiscard]] std::string_view totalName(TotalKind kind);

struct Total {
    std::uint32_t column = 0;
    TotalKind kind = TotalKind::Count;
    GridIndexes unitColumns; ///< Numbers with different values there are never totalled together.
};

struct Grouping {
    GridIndexes groups;
    std::vector<Total> totals;

    /// The columns that tell the groups apart: `groups`, and then those of the units.
    [[nodiscard]] GridIndexes keys() const;
};

struct Totals {
    /// A row for each group, in the order of the keys: the keys, the number of rows, and the totals.
    GridPtr grid;
    std::vector<GridIndexes> members; ///< For each group, its rows in the grid that was totalled.
    std::vector<std::string> labels;  ///< For each group: "colour = red, size is blank".
    std::uint64_t leftOut = 0;        ///< Cells that are neither blank nor numbers, in columns that had to be.
};

/// Sums and medians are exact, at any length. A mean is rounded to two decimals more than its column has. NULL and the
/// empty text are one group. `countHeading` heads the number of rows.
[[nodiscard]] Totals totalRows(const Grid& grid, const Grouping& grouping, const std::string& countHeading,
                               const Job& job = {});

} // namespace pathlens

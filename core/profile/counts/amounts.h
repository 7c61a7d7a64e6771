#pragma once

#include "core/profile/counts/frequency.h"
#include "core/profile/counts/rows.h"

namespace pathlens {

/// Gives an entry whose values have come out as text the type of amounts, if they are. It costs next to nothing where
/// none of the commonest values is one, or a number.
void findAmounts(const Profile& profile, std::span<const Occurrence> occurrences, PathStats& stats);

/// The amounts of one path that share a unit. The views point into the tape.
struct UnitRange {
    std::string_view unit; ///< Empty for the numbers that have none.
    std::uint32_t count = 0;
    std::string_view min; ///< As written.
    std::string_view max;

    /// "1 kg to 3 kg".
    [[nodiscard]] std::string text() const;
};

/// Whether an entry has amounts that cannot be compared with each other, and so has no range.
[[nodiscard]] inline bool hasMixedUnits(const PathStats& stats)
{
    return stats.dataType.hasUnit && stats.min.empty();
}

/// For the values that are amounts of `type`: each unit, the commonest first.
[[nodiscard]] std::vector<UnitRange> unitRanges(std::span<const Frequency> values, const ColumnType& type);

/// The same for an entry. None unless its data type has a unit.
[[nodiscard]] std::vector<UnitRange> unitRanges(const Profile& profile, const PathStats& stats);

/// Only the units of that, which is quick where they are not mixed.
[[nodiscard]] std::vector<std::string_view> unitsOf(const Profile& profile, const PathStats& stats);

/// "kg", or "no unit".
[[nodiscard]] std::string_view unitTitle(std::string_view unit);

/// "1 kg to 3 kg (12), 500 g (1)", with at most so many units.
[[nodiscard]] std::string describeUnitRanges(std::span<const UnitRange> ranges, std::size_t most = SIZE_MAX);

} // namespace pathlens

#pragma once

#include "core/profile/counts/profile.h"

// The types by paths matrix. A cell is `profile.inventory.find(type, path)`, which is null where the type lacks the
// path, and the column of totals is that of `allTypes`. For other columns than the types, pass the result of `groupBy`.
namespace pathlens {

/// Shares of one class count as different from this far apart.
inline constexpr double notableSpread = 0.25;

struct MatrixRow {
    PathId path{};
    std::uint32_t types = 0; ///< How many types hold the path.
    double spread = 0;       ///< The highest coverage or filled share in a type less the lowest, whichever is wider.
    bool differs = false;    ///< A type lacks it, its class differs between types, or its spread is notable.
};

/// The paths that some record holds, in tree order, without those that only name a pair. The record itself is a row
/// only if it has text of its own.
[[nodiscard]] std::vector<MatrixRow> matrixRows(const Profile& profile);

/// The types, the largest first.
[[nodiscard]] std::vector<TypeId> matrixColumns(const Profile& profile);

/// A shape for each class, so that colour never carries it alone: "●", "◆", "○".
[[nodiscard]] std::string_view classGlyph(PathClass pathClass);

/// Stands in a cell whose type lacks the path.
inline constexpr std::string_view absentGlyph = "·";

/// The paths whose filled share lies in one range.
struct CoverageBand {
    std::string label;         ///< "under 10%", "10 to under 20%", "100%".
    std::vector<PathId> paths; ///< In tree order.
};

/// Eleven bands, the lowest first: one for each tenth, and the last for the paths that every record fills. It counts
/// the rows of the matrix that the type holds.
[[nodiscard]] std::vector<CoverageBand> coverageDistribution(const Profile& profile, TypeId type = allTypes);

/// How full a type's table is. A cell is one record at one of the type's paths with values. A variant has a cell only
/// where its condition holds, and where it occurs all the same.
struct Completeness {
    TypeId type{};
    std::uint32_t paths = 0;
    std::uint64_t cells = 0;
    std::uint64_t present = 0;
    std::uint64_t filled = 0;
};

/// One for each type, in the order of `matrixColumns`.
[[nodiscard]] std::vector<Completeness> completenessByType(const Profile& profile);

} // namespace pathlens

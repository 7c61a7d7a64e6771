#pragma once

#include "core/base/job.h"
#include "core/profile/folds/fold.h"
#include "core/profile/paths/interpretation.h"
#include "core/profile/paths/path_index.h"

namespace pathlens {

/// A list whose items may be attributes that carry their name in a value.
struct PairCandidate {
    PathId list;
    PathId name;
    bool isClear = false; ///< The evidence is enough to fold it unasked.
    PairFold rule;
    Fold fold; ///< All but `path`, `paths` and `isApplied`.
};

/// The candidates at and below a path of a catalog in which no pairs are folded, in tree order.
[[nodiscard]] std::vector<PairCandidate> findPairs(const PathIndex& pathIndex, PathId root, const Job& job);

/// The list and the name within its items that the analyst has spelled, in the records or else in the envelope. Throws
/// Error if they are not there, or cannot be pairs.
[[nodiscard]] std::pair<PathId, PathId> requirePairs(const PathIndex& pathIndex, std::string_view listText,
                                                     std::string_view nameText);

/// A list as pairs with the name that the analyst chose. Its label, value and unit are found from the data.
[[nodiscard]] PairCandidate describePairs(const PathIndex& pathIndex, PathId list, PathId name);

} // namespace pathlens

#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// The values of the name/value lists that describe one ancestor of the records, such as the dimensions of a series.
struct AncestorPairs {
    std::vector<PathId> key;    ///< Those of lists that are called its key or identifiers.
    std::vector<PathId> others; ///< Those of its other lists, if they differ between its instances.
};

/// Each value is one for each instance of the ancestor, in tree order.
[[nodiscard]] AncestorPairs pairsOfAncestor(const Profile& profile, PathId ancestor);

} // namespace pathlens

#pragma once

#include "core/profile/paths/paths.h"
#include "core/tape/value.h"

namespace pathlens {

/// A group whose member names may be data.
struct MapCandidate {
    PathId group;
    bool isClear = false; ///< The evidence is enough to fold it unasked.
    std::string reason;
};

/// Whether a name is an id, a date or an address rather than a word of a schema.
[[nodiscard]] bool looksLikeData(std::string_view name);

/// The candidates under a root, outermost first. Nothing inside a clear one is looked at: its paths will change.
[[nodiscard]] std::vector<MapCandidate> findMaps(const Tape& tape, const Paths& paths, PathId root);

} // namespace pathlens

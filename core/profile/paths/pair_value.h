#pragma once

#include "core/profile/paths/paths.h"

#include <optional>

namespace pathlens {

class PathIndex;

/// The child that holds a pair's value in all its items, so that one row of a tree or report can show both. Of a code
/// and its wording, that is the wording. None for any other path, and for a pair whose own text is its value.
[[nodiscard]] std::optional<PathId> valueChildOf(const PathIndex& pathIndex, PathId pair);

/// Whether a path is that child of its parent.
[[nodiscard]] bool isValueChild(const PathIndex& pathIndex, PathId path);

} // namespace pathlens

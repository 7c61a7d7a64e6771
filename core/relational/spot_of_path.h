#pragma once

#include "core/relational/relational.h"

namespace pathlens {

/// Where the first node of a path goes. None if it has no place but the overflow table.
[[nodiscard]] std::optional<SpotId> spotOfPath(const RelationalModel& model, const PathIndex& pathIndex, PathId path);

} // namespace pathlens

#pragma once

#include "core/profile/paths/path_index.h"
#include "core/profile/paths/path_scan.h"

namespace pathlens {

/// Indexes a scan's nodes by path and by record.
[[nodiscard]] std::shared_ptr<const PathIndex> interpret(const std::shared_ptr<const Tape>& tape, PathScan scan,
                                                         const Job& job);

/// A copy in which the nodes at and below some paths have no path. Those paths keep their ids, and are nobody's
/// children.
[[nodiscard]] std::shared_ptr<const PathIndex> withoutPaths(const PathIndex& pathIndex, std::span<const PathId> paths);

/// What is known of the paths from elsewhere than this input.
struct KnownShape {
    std::vector<PathId> lists;           ///< Lists, though no parent may hold two of them here.
    std::vector<PathId> singles;         ///< No lists, though they may repeat here.
    std::map<PathId, std::string> steps; ///< Other spellings for `Path::step`.
};

[[nodiscard]] std::shared_ptr<const PathIndex> withShape(const PathIndex& pathIndex, const KnownShape& shape);

} // namespace pathlens

#pragma once

#include "core/profile/counts/rows.h"
#include "core/profile/paths/path_index.h"

namespace pathlens {

/// The nodes of one path lie far apart on the tape. Asked for together, they arrive in the cache together.
[[gnu::always_inline]] inline void prefetchNodes(const Tape& tape, std::span<const Occurrence> occurrences)
{
    for (const Occurrence& occurrence : occurrences)
        tape.prefetch(occurrence.node);
}

/// A path with no more than this is rare.
inline constexpr std::size_t fewNodes = 32;

/// A rare path has too little work of its own to hide their misses. This asks for all that counting reads
/// of a run of such paths, from `first` on. Returns the first path that is left for a later call.
[[nodiscard]] inline PathId prefetchRarePaths(const PathIndex& pathIndex, PathId first)
{
    constexpr std::size_t inRun = 256;
    std::array<NodeId, inRun + fewNodes> nodes; // NOLINT(*-member-init): it is filled as far as it is read
    std::size_t count = 0;
    std::uint32_t end = indexOf(first);
    for (; end < pathIndex.paths().size() && count < inRun && pathIndex.nodes(PathId{end}).size() <= fewNodes; ++end) {
        for (const NodeId node : pathIndex.nodes(PathId{end})) {
            pathIndex.prefetch(node);
            nodes[count++] = node;
        }
    }
    for (const NodeId node : std::span(nodes).first(count))
        pathIndex.prefetchFurther(node);
    return PathId{std::max(end, indexOf(first) + 1)};
}

} // namespace pathlens

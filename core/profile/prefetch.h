#pragma once

#include "core/profile/rows.h"

namespace pathlens {

/// The nodes of one path lie far apart on the tape. Asked for together, they arrive in the cache together.
[[gnu::always_inline]] inline void prefetchNodes(const Tape& tape, std::span<const Occurrence> occurrences)
{
    for (const Occurrence& occurrence : occurrences)
        tape.prefetch(occurrence.node);
}

/// A path with few nodes has too little work of its own to hide their misses. This asks for the texts of the next
/// path, and for the nodes of the one after it.
[[gnu::always_inline]] inline void prefetchPaths(const Catalog& catalog, std::span<const PathId> coming)
{
    constexpr std::size_t few = 32;
    if (coming.size() < 2 || catalog.nodes(coming[0]).size() > few || catalog.nodes(coming[1]).size() > few)
        return;
    const Tape& tape = catalog.tape();
    for (const NodeId node : catalog.nodes(coming[1]))
        tape.prefetch(node);
    for (const NodeId node : catalog.nodes(coming[0]))
        __builtin_prefetch(tape.ownText(node).data());
}

} // namespace pathlens

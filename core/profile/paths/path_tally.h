#pragma once

#include "core/tape/value.h"

namespace pathlens {

/// How the nodes of one path repeat. It is told of them in document order; a run is those under one parent.
struct PathTally {
    NodeId parent = 0xFFFFFFFF; ///< Of the current run.
    std::uint32_t run = 0;
    std::uint32_t firstTag = 0; ///< Of the current run's first node.
    std::uint32_t nodes = 0;
    std::uint32_t noItems = 0; ///< The nodes that say that a list has no items.
    std::uint32_t parents = 0;
    std::uint32_t fewest = 0xFFFFFFFF; ///< One less than the shortest finished run.
    std::uint32_t most = 0;
    std::uint32_t tags = 0;           ///< All its nodes' tags, or-ed.
    std::uint32_t repeatedTags = ~0U; ///< Those of the nodes that are not the first of a run, and-ed.

    void add(std::uint32_t tag, NodeId under)
    {
        if (parent != under || run == 0) {
            fewest = std::min(fewest, run - 1);
            parent = under;
            run = 0;
            firstTag = tag;
            ++parents;
        } else {
            repeatedTags &= tag;
        }
        most = std::max(most, ++run);
        ++nodes;
        tags |= tag;
    }

    /// Takes in later nodes. They may go on with the current run only if they are one run.
    void append(const PathTally& later)
    {
        noItems += later.noItems;
        if (later.nodes == 0)
            return;
        if (run != 0 && later.parents == 1 && later.parent == parent) {
            repeatedTags &= later.firstTag;
            run += later.run;
        } else {
            fewest = std::min({fewest, run - 1, later.fewest});
            parent = later.parent;
            run = later.run;
            parents += later.parents;
        }
        most = std::max({most, run, later.most});
        nodes += later.nodes;
        tags |= later.tags;
        repeatedTags &= later.repeatedTags;
    }

    [[nodiscard]] std::uint32_t shortestRun() const { return std::min(fewest, run - 1) + 1; }
};

} // namespace pathlens

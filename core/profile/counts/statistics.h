#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// Counts every path in every type of a profile whose types are settled. Classes are required or optional so far.
[[nodiscard]] StatsTable countPaths(const Profile& profile, const Job& job);

/// Whether a group fills its path. It does not if it has only its pair's name, or only attributes where others of its
/// path have text.
[[nodiscard]] bool hasContent(const PathIndex& pathIndex, PathId path, NodeId group);

/// The entry of one type among those of a path, or null.
[[nodiscard]] inline const PathStats* findStats(std::span<const PathStats> entries, TypeId type)
{
    const auto found = type == allTypes && !entries.empty()
                           ? entries.end() - 1
                           : std::ranges::lower_bound(entries, type, {}, &PathStats::type);
    return found != entries.end() && found->type == type ? &*found : nullptr;
}

} // namespace pathlens

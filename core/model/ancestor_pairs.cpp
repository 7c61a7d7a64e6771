#include "core/model/ancestor_pairs.h"

#include "core/profile/paths/name_hints.h"
#include "core/profile/paths/pair_value.h"

#include <algorithm>

namespace pathlens {
namespace {

/// A statistical series has up to some twenty dimensions. A longer list describes the ancestor, and would bury the
/// records' own columns.
constexpr std::size_t mostIdentifyingPairs = 30;

/// Takes the pairs below a group, short of any list and of other ancestors of the records.
void collectAncestorPairs(const Profile& profile, PathId group, bool isKey, AncestorPairs& pairs)
{
    const PathIndex& pathIndex = *profile.pathIndex;
    const Paths& paths = profile.paths();
    for (const PathId id : paths[group].children) {
        const Path& path = paths[id];
        if (path.isList || path.kind == StepKind::Member || path.children.empty() ||
            std::ranges::binary_search(pathIndex.recordAncestors(), id))
            continue;
        const bool liesInKey = isKey || hintsOf(pathIndex.tape().names()[path.name].local).isIdentifier;
        if (path.kind != StepKind::Pair) {
            collectAncestorPairs(profile, id, liesInKey, pairs);
            continue;
        }
        const std::optional<PathId> value = path.hasValues ? id : valueChildOf(pathIndex, id);
        const PathStats* stats = value && !paths[*value].isList ? profile.inventory.find(allTypes, *value) : nullptr;
        if (stats != nullptr && stats->filled != 0)
            (liesInKey ? pairs.key : pairs.others).push_back(stats->path);
    }
}

} // namespace

AncestorPairs pairsOfAncestor(const Profile& profile, PathId ancestor)
{
    AncestorPairs pairs;
    const auto isPairsOfEnvelope = [](const Fold& fold) { return fold.kind == FoldKind::Pairs && fold.inEnvelope; };
    if (std::ranges::none_of(profile.folds, isPairsOfEnvelope))
        return pairs;
    collectAncestorPairs(profile, ancestor, false, pairs);
    const auto differs = [&](PathId value) { return profile.inventory.find(allTypes, value)->distinctCount > 1; };
    if (pairs.key.size() > mostIdentifyingPairs)
        pairs.key.clear();
    if (pairs.others.size() > mostIdentifyingPairs || std::ranges::none_of(pairs.others, differs))
        pairs.others.clear();
    return pairs;
}

} // namespace pathlens

#include "core/profile/paths/pair_value.h"

#include "core/profile/paths/name_hints.h"
#include "core/profile/paths/path_index.h"

#include <algorithm>

namespace pathlens {
namespace {

/// A pair has a value and a little beside. One with more children is a group of its own.
constexpr std::size_t mostChildrenBesideValue = 16;

enum class ValueRank : std::uint8_t { None, Code, Wording, Value };

ValueRank valueRankOf(std::string_view name)
{
    const NameHints hints = hintsOf(name);
    if (hints.isUnit || hints.isLanguage || hints.isTag)
        return ValueRank::None;
    const std::vector<std::string> words = wordsOf(name);
    if (!hints.isValue && (words.empty() || !words.front().ends_with("value")))
        return ValueRank::None;
    if (hints.isIdentifier || words.back().ends_with("ref"))
        return ValueRank::Code;
    return hints.isValue ? ValueRank::Value : ValueRank::Wording;
}

} // namespace

std::optional<PathId> valueChildOf(const PathIndex& pathIndex, PathId pair)
{
    const Paths& paths = pathIndex.paths();
    const Path& item = paths[pair];
    if (item.kind != StepKind::Pair || item.hasValues || item.children.size() > mostChildrenBesideValue)
        return std::nullopt;
    const bool hasOneChild = std::ranges::count_if(item.children, [&](PathId id) { return !paths[id].namesPair; }) == 1;
    std::optional<PathId> best;
    ValueRank bestRank = ValueRank::None;
    for (const PathId id : item.children) {
        const Path& child = paths[id];
        if (child.kind != StepKind::Named || child.namesPair || !child.hasValues || child.parentCount != item.nodeCount)
            continue;
        if (hasOneChild)
            return id;
        if (const ValueRank rank = valueRankOf(pathIndex.tape().names()[child.name].local); rank > bestRank) {
            best = id;
            bestRank = rank;
        }
    }
    return best;
}

bool isValueChild(const PathIndex& pathIndex, PathId path)
{
    return valueChildOf(pathIndex, pathIndex.paths()[path].parent) == path;
}

} // namespace pathlens

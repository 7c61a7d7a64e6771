#include "core/summary/matrix.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathlens {
namespace {

std::vector<PathId> matrixPaths(const Profile& profile, TypeId type)
{
    const std::span<const PathId> order = profile.paths().inTreeOrder();
    std::vector<PathId> paths(order.begin(), order.end());
    std::erase_if(paths, [&](PathId path) {
        const PathStats* stats = profile.inventory.find(type, path);
        return stats == nullptr || stats->holders == 0 || profile.paths()[path].namesPair ||
               (path == Paths::record && stats->valueCount == 0);
    });
    return paths;
}

MatrixRow compareTypes(const Profile& profile, PathId path)
{
    const std::span<const PathStats> cells = profile.inventory.byType(path);
    const bool isLacking = cells.size() < profile.types.size();
    const auto spreadOf = [&](double (PathStats::*share)() const) {
        const auto [least, most] = std::ranges::minmax_element(cells, {}, share);
        return std::invoke(share, *most) - (isLacking ? 0 : std::invoke(share, *least));
    };
    const double spread = std::max(spreadOf(&PathStats::coverage), spreadOf(&PathStats::filledShare));
    const bool mixesClasses =
        std::ranges::adjacent_find(cells, std::not_equal_to(), &PathStats::pathClass) != cells.end();
    return {path, static_cast<std::uint32_t>(cells.size()), spread,
            isLacking || mixesClasses || spread >= notableSpread};
}

/// The records in which a path could be.
std::uint32_t cellsOf(const Profile& profile, const PathStats& stats)
{
    if (!stats.rule)
        return stats.records;
    const VariantRule& rule = profile.rules[*stats.rule];
    const std::uint32_t holders = profile.inventory.find(stats.type, rule.feature)->holders;
    // A rule in a list counts items, and one without a selector has no condition to miss.
    return holders + (rule.selector && rule.scope == Paths::record ? rule.matching - rule.holding : 0);
}

} // namespace

std::vector<MatrixRow> matrixRows(const Profile& profile)
{
    std::vector<MatrixRow> rows;
    for (const PathId path : matrixPaths(profile, allTypes))
        rows.push_back(compareTypes(profile, path));
    return rows;
}

std::vector<TypeId> matrixColumns(const Profile& profile)
{
    std::vector<TypeId> types;
    for (const TypeId type : profile.typeIds())
        types.push_back(type);
    std::ranges::stable_sort(types, std::greater(), [&](TypeId type) { return profile.types[type].records; });
    return types;
}

std::string_view classGlyph(PathClass pathClass)
{
    constexpr std::array<std::string_view, 3> glyphs{"●", "◆", "○"};
    return glyphs.at(indexOf(pathClass));
}

std::vector<CoverageBand> coverageDistribution(const Profile& profile, TypeId type)
{
    constexpr std::uint64_t tenths = 10;
    std::vector<CoverageBand> bands{{"under 10%"}};
    for (std::uint64_t tenth = 1; tenth < tenths; ++tenth)
        bands.push_back({fmt::format("{}0 to under {}0%", tenth, tenth + 1)});
    bands.push_back({"100%"});
    for (const PathId path : matrixPaths(profile, type)) {
        const PathStats& stats = *profile.inventory.find(type, path);
        bands[stats.filled * tenths / stats.records].paths.push_back(path);
    }
    return bands;
}

std::vector<Completeness> completenessByType(const Profile& profile)
{
    IdVector<TypeId, Completeness> sums;
    for (const TypeId type : profile.typeIds())
        sums.add({type});
    for (const PathId path : matrixPaths(profile, allTypes)) {
        for (const PathStats& stats : profile.inventory.byType(path)) {
            if (stats.valueCount == 0)
                continue;
            Completeness& sum = sums[stats.type];
            ++sum.paths;
            sum.cells += cellsOf(profile, stats);
            sum.present += stats.holders;
            sum.filled += stats.filled;
        }
    }
    std::vector<Completeness> ordered;
    for (const TypeId type : matrixColumns(profile))
        ordered.push_back(sums[type]);
    return ordered;
}

} // namespace pathlens

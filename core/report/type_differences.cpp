#include "core/report/type_differences.h"

#include "core/base/text.h"
#include "core/base/text_table.h"
#include "core/report/path_cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pathlens {
namespace {

/// Where no terminal says how wide a line may be.
constexpr std::size_t widestLineOfNames = 120;
/// A type that has a path this much more or less often than all records do has something of its own to say.
constexpr double tellingDifference = 0.15;

} // namespace

bool isAlikeInAllTypes(const Profile& profile, PathId path)
{
    const std::span<const PathStats> byType = profile.inventory.byType(path);
    const PathStats& all = profile.inventory.entries(path).back();
    return byType.size() == profile.types.size() && std::ranges::all_of(byType, [&](const PathStats& stats) {
               const bool isAsOften = std::abs(stats.coverage() - all.coverage()) < tellingDifference &&
                                      std::abs(stats.filledShare() - all.filledShare()) < tellingDifference;
               // How often a variant comes is said by its condition.
               return stats.pathClass == all.pathClass && profile.condition(stats) == profile.condition(all) &&
                      stats.columnType.type == all.columnType.type && (stats.rule || isAsOften);
           });
}

std::string siblingNames(const Profile& profile, const ReportRows& siblings, std::size_t lineWidth)
{
    std::vector<std::string> entries;
    for (const PathStats* stats : siblings) {
        const Path& path = profile.paths()[stats->path];
        const std::string name =
            visibleText(pathTitle(profile, stats->path).substr(path.text.size() - path.step.size()));
        entries.push_back(stats->holders == stats->records ? name
                                                           : name + ' ' + formatShare(stats->holders, stats->records));
    }
    std::ranges::sort(entries);
    const Path& parent = profile.paths()[profile.paths()[siblings.front()->path].parent];
    std::string text = fmt::format("    {}/…: {}", visibleText(parent.depth == 0 ? "" : parent.text),
                                   formatCount(siblings.size(), "path"));
    const std::size_t width = lineWidth == 0 ? widestLineOfNames : lineWidth;
    constexpr std::string_view newLine = "\n     ";
    std::size_t used = width;
    for (const std::string& entry : entries) {
        const std::string word = ' ' + entry + (&entry == &entries.back() ? "" : ",");
        if (used + word.size() > width) {
            text += newLine;
            used = newLine.size() - 1;
        }
        text += word;
        used += word.size();
    }
    return text + '\n';
}

} // namespace pathlens

#include "core/export/folder/calendar_limit.h"

#include "core/base/text.h"
#include "core/export/targets/sql.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/paths/path_key.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathlens {
namespace {

/// The starts of the years 1 and 10000, in seconds since 1970.
constexpr double firstInstant = -62'135'596'800;
constexpr double endOfInstants = 253'402'300'800;

bool hasFarInstant(const PathStats& stats)
{
    const auto isFar = [&](std::string_view text) {
        const std::optional<double> seconds = magnitudeOf({Kind::Text, text}, stats.dataType);
        // Seconds so far out are rounded, and the last moment of the year 9999 up.
        return seconds && (*seconds < firstInstant || *seconds > endOfInstants ||
                           (*seconds == endOfInstants && text.find(":59.") == std::string_view::npos));
    };
    return stats.dataType.type == DataType::TimestampTz && (isFar(stats.min) || isFar(stats.max));
}

} // namespace

std::vector<std::string> castFarInstants(const Dialect& dialect, const Profile& profile, ExportSelection& choices)
{
    std::vector<std::string> notes;
    if (!dialect.quirks.boundsInstants)
        return notes;
    for (const PathId path : profile.paths().ids()) {
        const PathStats* all = profile.inventory.find(allTypes, path);
        if (all == nullptr ||
            !(hasFarInstant(*all) || std::ranges::any_of(profile.inventory.byType(path), hasFarInstant)))
            continue;
        choices.dataTypes[keyOf(*profile.pathIndex, path).text()] = DataType::Text;
        notes.push_back(fmt::format("{} is text, since {} holds only instants of the years 1 to 9999 in UTC.",
                                    profile.paths()[path].text, dialect.target.title));
        std::ranges::replace_if(notes.back(), isControl, ' ');
    }
    return notes;
}

} // namespace pathlens

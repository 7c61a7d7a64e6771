#include "core/project/counted_readings.h"

#include "core/profile/counts/kept_readings.h"
#include "core/profile/profile_copies.h"
#include "core/schema/data_types.h"

#include <map>

namespace pathlens {

std::shared_ptr<const Profile> withCountedReadings(std::shared_ptr<const Profile> profile, const Statistics& statistics)
{
    if (profile->settings.findsMeanings != statistics.reading.findsMeanings)
        return profile;
    std::map<std::pair<bool, std::string_view>, ColumnType> spelled;
    for (const StoredPath& path : statistics.paths) {
        const ColumnType& type = path.all.dataType;
        const bool isByMeaning = type.hasUnit || type.spelling >= Spelling::YesNo;
        if (type.type != DataType::Text && type.spelling != Spelling::Standard &&
            (profile->settings.findsMeanings || !isByMeaning))
            spelled[{path.inEnvelope, path.text}] = type;
    }
    std::map<PathId, ColumnType> readings;
    for (const PathId id : profile->paths().ids()) {
        const Path& path = profile->paths()[id];
        const auto known = spelled.find({path.inEnvelope, path.text});
        const PathStats* stats = known == spelled.end() ? nullptr : profile->inventory.find(allTypes, id);
        if (stats == nullptr || stats->isCast || stats->dataType.spelling == known->second.spelling)
            continue;
        if (const std::optional<ColumnType> read = readAs(*profile, *stats, known->second))
            readings[id] = *read;
    }
    if (readings.empty())
        return profile;
    return withDataTypes(*profile, [&](std::span<PathStats> entries) {
        if (const auto reading = readings.find(entries.back().path); reading != readings.end())
            takeReading(*profile, entries, reading->second, "as in the project's deliveries");
    });
}

} // namespace pathlens

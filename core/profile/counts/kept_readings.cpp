#include "core/profile/counts/kept_readings.h"

#include "core/profile/counts/casts.h"
#include "core/profile/values/codes.h"

#include <algorithm>

namespace pathlens {
namespace {

/// Fewer values may have a narrower type, or be rid of those that made them text. That is no other reading.
bool isReadOtherwise(const ColumnType& own, const PathStats& wider)
{
    const ColumnType& known = wider.columnType;
    if (known.type == DataType::Text)
        return own.type != DataType::Text && isReasonForCodes(wider.whyText);
    return own.type == DataType::Text || own.spelling != known.spelling || own.hasUnit != known.hasUnit;
}

} // namespace

void takeReading(const Profile& profile, std::span<PathStats> entries, const ColumnType& type, std::string_view reason)
{
    retypeEntries(profile, entries, type);
    for (PathStats& stats : entries) {
        stats.isCast = false;
        (type.type == DataType::Text ? stats.whyText : stats.whyType) = reason;
    }
}

void keepReadings(const Profile& profile, const Profile& wider, StatsTable& table)
{
    const std::span<const RecordIndex> records = profile.records();
    if (records.empty() || records.size() == profile.typeOfRecord.size() ||
        profile.settings.findsMeanings != wider.settings.findsMeanings)
        return;
    const TypeId first = wider.typeOfRecord[records.front()];
    const bool areAlike = std::ranges::all_of(records, [&](RecordIndex each) { return wider.includes(each, first); });
    for (const PathId path : wider.paths().ids()) {
        const PathStats* known = wider.inventory.find(areAlike ? first : allTypes, path);
        if (known == nullptr || known->isCast || table[path].empty() || table[path].back().samples[0].empty() ||
            !isReadOtherwise(table[path].back().dataType, *known))
            continue;
        const ColumnType& type = known->columnType;
        takeReading(profile, table[path], type, type.type == DataType::Text ? known->whyText : known->whyType);
    }
}

} // namespace pathlens

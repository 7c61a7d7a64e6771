#include "core/export/raw/unread_dates.h"

#include "core/base/text.h"
#include "core/export/raw/moment_layout.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/profile_copies.h"

#include <algorithm>

namespace pathlens {
namespace {

bool isReadInSql(const Sql& sql, const Profile& profile, const PathStats& stats)
{
    const ColumnType& type = stats.columnType;
    if (type.spelling < Spelling::LooseIso)
        return true;
    std::set<std::string> layouts;
    std::string buffer;
    for (const NodeId node : profile.pathIndex->nodes(stats.path)) {
        const Value value = profile.placeholders.realValue(stats.path, profile.pathIndex->value(stats.path, node));
        if (standardText(value, type, buffer) && layouts.insert(layoutOfMoment(trimmed(value.text), type)).second &&
            !canReadLayouts(sql, type, layouts))
            return false;
    }
    return true;
}

} // namespace

void leaveUnreadDatesAsText(const Sql& sql, ChosenProfile& chosen)
{
    const Profile& profile = *chosen.profile;
    std::set<PathId> unread;
    for (const PathId path : profile.paths().ids()) {
        const std::span<const PathStats> entries = profile.inventory.entries(path);
        const auto first = std::ranges::find_if_not(entries, [&](const PathStats& stats) {
            // The entry for all types stands for those that share its column type.
            return (&stats != &entries.back() && stats.columnType == entries.back().columnType) ||
                   isReadInSql(sql, profile, stats);
        });
        if (first == entries.end())
            continue;
        unread.insert(path);
        chosen.notes.push_back(fmt::format(
            "{} is text, since views on documents in {} cannot read dates such as {}. The other routes give it as {}.",
            profile.paths()[path].text, sql.dialect().target.title, trimmed(first->max),
            dataTypeName(first->columnType.type)));
        std::ranges::replace_if(chosen.notes.back(), isControl, ' ');
    }
    if (unread.empty())
        return;
    chosen.profile = withDataTypes(profile, [&](std::span<PathStats> entries) {
        for (PathStats& stats : unread.contains(entries.back().path) ? entries : std::span<PathStats>())
            stats.columnType = {.type = DataType::Text, .maxBytes = stats.columnType.maxBytes};
    });
}

} // namespace pathlens

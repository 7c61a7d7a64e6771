#include "core/profile/counts/casts.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/profile/paths/attribute_finder.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/paths/path_key.h"
#include "core/profile/values/cast_reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace pathlens {
namespace {

/// As `ColumnValues`. Without a type, also the values of the records that a filter has left out.
auto realValuesAt(const Profile& profile, PathId path, std::optional<TypeId> type)
{
    return [&profile, path, type](ValueVisitor visit) {
        const PathIndex& pathIndex = *profile.pathIndex;
        const bool inEnvelope = profile.paths()[path].inEnvelope;
        for (const NodeId node : pathIndex.nodes(path)) {
            const Value value = profile.placeholders.realValue(path, pathIndex.value(path, node));
            const bool counts = value.hasText() && !trimmed(value.text).empty() &&
                                (!type || inEnvelope || profile.includes(pathIndex.recordOf(node), *type));
            if (counts && !visit(value, 1))
                return;
        }
    };
}

ColumnType castTypeOver(const Profile& profile, PathId id, DataType wanted, std::optional<TypeId> records)
{
    const Path& path = profile.paths()[id];
    if (!path.hasValues)
        throw Error(fmt::format("{} has no values of its own", path.text),
                    "Give the data type to an attribute below it");
    return readingOfCast(realValuesAt(profile, id, records), wanted, path.text);
}

} // namespace

void applyCasts(Profile& profile, StatsTable& table)
{
    if (profile.settings.casts.empty())
        return;
    const AttributeFinder finder(*profile.pathIndex);
    std::map<PathId, Cast*> latest;
    for (Cast& cast : profile.settings.casts) {
        if (const std::optional<PathId> path = finder.pathOf(cast.path, cast.key, "retyped"))
            latest[*path] = &cast;
    }
    for (const auto& [path, cast] : latest) {
        try {
            retypeEntries(profile, table[path], castTypeOver(profile, path, cast->type, std::nullopt));
        } catch (const Error& error) {
            if (cast->key.empty())
                throw;
            const std::string note = fmt::format("A chosen data type is not applied: {}.", error.cause);
            if (std::ranges::count(profile.notes, note) == 0)
                profile.notes.push_back(note);
        }
    }
    for (Cast& cast : profile.settings.casts) {
        if (const std::optional<PathId> path = finder.pathOf(cast.path, cast.key, "retyped"))
            cast.key = keyOf(*profile.pathIndex, *path).text();
    }
}

std::map<std::string, DataType> dataTypesOf(std::span<const Cast> casts)
{
    std::map<std::string, DataType> types;
    for (const Cast& cast : casts)
        types[cast.key.empty() ? cast.path : cast.key] = cast.type;
    return types;
}

ColumnType castType(const Profile& profile, PathId path, DataType wanted)
{
    return castTypeOver(profile, path, wanted, allTypes);
}

void retypeEntries(const Profile& profile, std::span<PathStats> entries, const ColumnType& type)
{
    // A text keeps the spaces that its readers pass over, and so may be longer than any value that they count.
    ColumnType sized = type;
    sized.maxBytes = std::max(type.maxBytes, entries.empty() ? 0 : entries.back().dataType.maxBytes);
    for (PathStats& stats : entries) {
        stats.dataType = stats.columnType = sized;
        stats.isCast = true;
        stats.nearType.reset();
        stats.whyText = type.type == DataType::Text ? "as you chose" : "";
        stats.whyType = type.type == DataType::Text ? "" : "as you chose";
        std::tie(stats.min, stats.max) = rangeAs(realValuesAt(profile, stats.path, stats.type), type);
    }
}

} // namespace pathlens

#include "core/profile/counts/profile.h"

#include "core/profile/paths/path_index.h"

namespace pathlens {

std::optional<TypeId> Profile::findType(std::string_view name) const
{
    const auto found = std::ranges::lower_bound(types, name, {}, &RecordType::name);
    if (found == types.end() || found->name != name)
        return std::nullopt;
    return static_cast<TypeId>(found - types.begin());
}

std::span<const RecordIndex> Profile::records(TypeId ofType) const
{
    if (ofType == allTypes)
        return recordsInOrder;
    return {recordsByType.data() + types[ofType].first, types[ofType].records};
}

bool Profile::includes(RecordIndex index, TypeId ofType) const
{
    return ofType == allTypes ? typeOfRecord[index] != noType : typeOfRecord[index] == ofType;
}

std::optional<std::string_view> Profile::keyOf(RecordIndex index) const
{
    const std::optional<NodeId> node = keyPath ? pathIndex->firstNode(*keyPath, index) : std::nullopt;
    if (!node)
        return std::nullopt;
    const Value value = pathIndex->value(*keyPath, *node);
    return value.isSqlNull() ? std::nullopt : std::optional(value.text);
}

std::string_view Profile::condition(const PathStats& stats) const
{
    return stats.rule ? std::string_view(rules[*stats.rule].condition) : std::string_view();
}

} // namespace pathlens

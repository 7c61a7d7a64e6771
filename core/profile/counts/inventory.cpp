#include "core/profile/counts/inventory.h"

#include "core/profile/counts/statistics.h"

namespace pathlens {

std::string_view className(PathClass pathClass)
{
    constexpr std::array<std::string_view, 3> names{"required", "variant", "optional"};
    return names.at(indexOf(pathClass));
}

const PathStats* Inventory::find(TypeId type, PathId path) const
{
    return findStats(m_byPath[path], type);
}

std::span<const PathStats> Inventory::byType(PathId path) const
{
    const std::span<const PathStats> entries = m_byPath[path];
    return entries.empty() ? entries : entries.first(entries.size() - 1);
}

} // namespace pathlens

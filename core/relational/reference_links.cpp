#include "core/relational/reference_links.h"

#include "core/profile/paths/path_index.h"
#include "core/profile/references/reference.h"
#include "core/relational/spot_of_path.h"

#include <algorithm>

namespace pathlens {

void linkReferences(RelationalModel& model, const Profile& profile)
{
    for (const Reference& reference : referencesOf(profile)) {
        const std::optional<SpotId> from = spotOfPath(model, *profile.pathIndex, reference.path);
        const std::optional<std::uint32_t> column = from ? model.spots[*from].valueColumn : std::nullopt;
        if (!from || !column)
            continue;
        std::vector<TableId>& tables = model.tables[model.spots[*from].table].columns[*column].pointsTo;
        for (const PathId target : reference.targets) {
            const std::optional<SpotId> to = spotOfPath(model, *profile.pathIndex, target);
            if (to && std::ranges::count(tables, model.spots[*to].table) == 0)
                tables.push_back(model.spots[*to].table);
        }
    }
}

} // namespace pathlens

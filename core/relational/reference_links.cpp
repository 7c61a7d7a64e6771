#include "core/relational/reference_links.h"

#include "core/profile/paths/path_index.h"
#include "core/profile/references/reference.h"

#include <algorithm>

namespace pathlens {
namespace {

/// Where the first node of a path goes. None if it has no place but the overflow table.
std::optional<SpotId> spotOfPath(const RelationalModel& model, const PathIndex& pathIndex, PathId path)
{
    const Tape& tape = pathIndex.tape();
    if (pathIndex.nodes(path).empty())
        return std::nullopt;
    const NodeId wanted = pathIndex.nodes(path).front();
    SpotId spot = RelationalModel::top;
    for (NodeId node = 0; node <= wanted; ++node) {
        while (tape[node].end <= wanted)
            node = tape[node].end;
        const std::vector<SpotId>& children = model.spots[spot].children;
        auto child = std::ranges::find_if(children, [&](SpotId id) {
            const KeyStep& step = model.spots[id].step;
            return !step.isMember() && tape.names().find(step.name()) == tape[node].name();
        });
        if (child == children.end())
            child = std::ranges::find_if(children, [&](SpotId id) { return model.spots[id].step.isMember(); });
        if (child == children.end())
            return std::nullopt;
        const std::optional<TableId> target = model.spots[*child].target;
        spot = target ? model.tables[*target].root : *child;
    }
    return spot;
}

} // namespace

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

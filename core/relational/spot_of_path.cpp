#include "core/relational/spot_of_path.h"

#include "core/profile/paths/path_index.h"

#include <algorithm>

namespace pathlens {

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

} // namespace pathlens

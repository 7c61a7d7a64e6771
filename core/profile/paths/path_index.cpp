#include "core/profile/paths/path_index.h"

#include <algorithm>

namespace pathlens {

std::string_view PathIndex::element(RecordIndex record) const
{
    const Name name = m_tape->names()[(*m_tape)[recordNode(record)].name()];
    return name.role == Role::Item || m_paths[Paths::record].keyPath ? "record" : name.local;
}

std::optional<NodeId> PathIndex::firstNode(PathId path, RecordIndex record) const
{
    const NodeId start = recordNode(record);
    const std::span<const NodeId> all = nodes(path);
    // A key is in every record once, and is asked for often.
    if (record < all.size() && m_paths[path].maxRepeat <= 1 && !m_paths.innermostList(path) &&
        recordOf(all[record]) == record)
        return all[record];
    for (auto node = std::ranges::lower_bound(all, start); node != all.end() && *node < (*m_tape)[start].end; ++node) {
        if (!isRecursive() || recordOf(*node) == record)
            return *node;
    }
    return std::nullopt;
}

PathIndex::RecordRange PathIndex::recordsAround(NodeId node) const
{
    const auto recordsFrom = [&](NodeId first) {
        return static_cast<RecordIndex>(std::ranges::lower_bound(m_recordNodes, first) - m_recordNodes.begin());
    };
    for (PathId path = pathOf(node);; path = m_paths[path].parent) {
        if (path == Paths::envelope || std::ranges::binary_search(m_recordAncestors, path)) {
            const std::span<const NodeId> all = nodes(path);
            const auto after = std::ranges::upper_bound(all, node);
            if (after == all.begin() || (*m_tape)[after[-1]].end <= node)
                return {};
            return {recordsFrom(after[-1]), recordsFrom((*m_tape)[after[-1]].end)};
        }
        if (path == Paths::record)
            return {};
    }
}

} // namespace pathlens

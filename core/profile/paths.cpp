#include "core/profile/paths.h"

#include <algorithm>

namespace pathlens {

std::optional<PathId> Paths::find(std::string_view text, PathId root) const
{
    if (text.starts_with('/'))
        text.remove_prefix(1);
    for (const PathId id : ids()) {
        const Path& path = (*this)[id];
        if (path.inEnvelope == (root == envelope) && std::string_view(path.text).substr(1) == text)
            return id;
    }
    return std::nullopt;
}

std::vector<PathId> Paths::inTreeOrder(PathId root) const
{
    const auto first = m_order.begin() + m_subtrees[root].first;
    return {first, first + m_subtrees[root].size};
}

void Paths::settleOrder()
{
    m_order.clear();
    m_order.reserve(size());
    m_subtrees.assign(size(), {});
    const auto place = [&](const auto& self, PathId id) -> void {
        const auto first = static_cast<std::uint32_t>(m_order.size());
        m_order.push_back(id);
        for (const PathId child : (*this)[id].children)
            self(self, child);
        m_subtrees[id] = {first, static_cast<std::uint32_t>(m_order.size()) - first};
    };
    // Besides the two roots, this finds the paths that have been taken from their parents.
    for (const PathId id : ids()) {
        if (m_subtrees[id].size == 0)
            place(place, id);
    }
}

std::vector<PathId> Paths::steps(PathId path) const
{
    std::vector<PathId> steps((*this)[path].depth);
    for (auto step = steps.rbegin(); step != steps.rend(); ++step, path = (*this)[path].parent)
        *step = path;
    return steps;
}

bool Paths::isWithin(PathId path, PathId ancestor) const
{
    while ((*this)[path].depth > (*this)[ancestor].depth)
        path = (*this)[path].parent;
    return path == ancestor;
}

std::optional<PathId> Paths::innermostList(PathId path) const
{
    for (; (*this)[path].depth > 0; path = (*this)[path].parent) {
        if ((*this)[path].isList)
            return path;
    }
    return std::nullopt;
}

} // namespace pathlens

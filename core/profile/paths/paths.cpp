#include "core/profile/paths/paths.h"

#include <algorithm>

namespace pathlens {

IdVector<PathId, Subtree> layOutTrees(const IdVector<PathId, PathId>& parents)
{
    IdVector<PathId, Subtree> subtrees(parents.size(), Subtree{0, 1});
    for (std::size_t index = parents.size(); index-- > 0;) {
        if (const auto id = static_cast<PathId>(index); parents[id] != id)
            subtrees[parents[id]].size += subtrees[id].size;
    }
    IdVector<PathId, std::uint32_t> nextChild(parents.size());
    std::uint32_t nextTree = 0;
    for (const PathId id : IdRange<PathId>(parents.size())) {
        std::uint32_t& next = parents[id] == id ? nextTree : nextChild[parents[id]];
        subtrees[id].first = std::exchange(next, next + subtrees[id].size);
        nextChild[id] = subtrees[id].first + 1;
    }
    return subtrees;
}

Paths::Paths(Array<Path> paths, Texts texts, std::span<const PathId> takenOut)
    : m_paths(std::move(paths)), m_children(size()), m_texts(std::move(texts)),
      m_takenOut(takenOut.begin(), takenOut.end()), m_order(size())
{
    IdVector<PathId, PathId> parents(size());
    std::ranges::transform(m_paths, parents.begin(), &Path::parent);
    for (const PathId id : takenOut)
        parents[id] = id;
    m_subtrees = layOutTrees(parents);
    for (const PathId id : ids())
        m_order[m_subtrees[id].first] = id;

    PathId* next = m_children.data();
    for (const PathId id : ids()) {
        const PathId* const first = next;
        for (std::span below = inTreeOrder(id).subspan(1); !below.empty();
             below = below.subspan(m_subtrees[*next++].size))
            *next = below.front();
        (*this)[id].children = {first, next};
    }
}

Paths Paths::without(std::span<const PathId> unwanted) const
{
    Array<Path> copies;
    copies.append(m_paths);
    std::vector<PathId> takenOut = m_takenOut;
    for (const PathId outermost : unwanted) {
        takenOut.push_back(outermost);
        for (const PathId id : inTreeOrder(outermost))
            copies[indexOf(id)].nodeCount = copies[indexOf(id)].parentCount = 0;
    }
    return Paths(std::move(copies), m_texts, takenOut);
}

std::optional<PathId> Paths::find(std::string_view text, PathId root) const
{
    if (text.starts_with('/'))
        text.remove_prefix(1);
    for (const PathId id : ids()) {
        const Path& path = (*this)[id];
        if (path.inEnvelope == (root == envelope) && path.text.substr(1) == text)
            return id;
    }
    return std::nullopt;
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

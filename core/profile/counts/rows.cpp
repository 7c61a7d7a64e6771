#include "core/profile/counts/rows.h"

#include "core/profile/paths/path_index.h"

namespace pathlens {

Rows::Rows(const Profile& profile, PathId scope)
    : m_profile(&profile), m_scope(scope), m_nodes(profile.pathIndex->nodes(scope)),
      m_types(profile.typeOfRecord.data())
{
    if (scope == Paths::record)
        return;
    TypeId* types = m_ownTypes.extend(m_nodes.size());
    m_types = types;
    if (profile.paths()[scope].inEnvelope)
        return;
    for (const NodeId node : m_nodes)
        *types++ = profile.typeOfRecord[profile.pathIndex->recordOf(node)];
}

std::size_t Rows::locate(PathId path, Occurrence* out) const
{
    const PathIndex& pathIndex = this->pathIndex();
    std::size_t count = 0;
    const auto add = [&](NodeId node, std::uint32_t row) {
        out[count] = {node, row};
        count += m_types[row] != noType ? 1 : 0;
    };
    if (m_scope == Paths::record) {
        for (const NodeId node : pathIndex.nodes(path))
            add(node, pathIndex.recordOf(node));
    } else {
        auto after = m_nodes.begin();
        for (const NodeId node : pathIndex.nodes(path)) {
            // The next row is usually close by.
            const auto near = after + std::min<std::ptrdiff_t>(4, m_nodes.end() - after);
            after = std::upper_bound(after, near != m_nodes.end() && *near <= node ? m_nodes.end() : near, node);
            auto item = after - 1;
            while (pathIndex.isRecursive() && pathIndex.tape()[*item].end <= node)
                --item;
            add(node, static_cast<std::uint32_t>(item - m_nodes.begin()));
        }
    }
    if (pathIndex.isRecursive() && !std::ranges::is_sorted(out, out + count, {}, &Occurrence::row))
        std::ranges::stable_sort(out, out + count, {}, &Occurrence::row);
    return count;
}

void Occurrences::load(const Rows& rows, PathId path, Repeats repeats)
{
    m_all.reserve(rows.pathIndex().nodes(path).size());
    Occurrence* first = m_all.data();
    m_count = rows.locate(path, first);
    const auto inSameRow = [](const Occurrence& left, const Occurrence& right) { return left.row == right.row; };
    if (repeats == Repeats::FirstInRow)
        m_count = std::unique(first, first + m_count, inSameRow) - first;

    m_byType.clear();
    if (rows.typeCount() == 1) {
        if (m_count != 0)
            m_byType.push_back({TypeId{0}, all()});
        return;
    }
    // A counting sort that touches only the types that occur, since a sparse path meets few of hundreds.
    m_places.resize(rows.typeCount());
    for (const Occurrence& occurrence : all()) {
        if (m_places[rows.typeOf(occurrence.row)]++ == 0)
            m_byType.push_back({rows.typeOf(occurrence.row), {}});
    }
    if (m_byType.size() == 1) {
        m_byType.front().occurrences = all();
        m_places[m_byType.front().type] = 0;
        return;
    }
    std::ranges::sort(m_byType, {}, &OfType::type);
    m_sorted.reserve(m_count);
    std::uint32_t start = 0;
    for (OfType& group : m_byType) {
        group.occurrences = {m_sorted.data() + start, m_places[group.type]};
        start += std::exchange(m_places[group.type], start);
    }
    for (const Occurrence& occurrence : all())
        m_sorted[m_places[rows.typeOf(occurrence.row)]++] = occurrence;
    for (const OfType& group : m_byType)
        m_places[group.type] = 0;
}

std::span<const Occurrence> Occurrences::of(TypeId type) const
{
    if (type == allTypes)
        return all();
    const auto group = std::ranges::lower_bound(m_byType, type, {}, &OfType::type);
    return group != m_byType.end() && group->type == type ? group->occurrences : std::span<const Occurrence>();
}

} // namespace pathlens

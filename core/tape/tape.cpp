#include "core/tape/tape.h"

#include <array>

namespace pathlens {

std::string_view kindName(Kind kind)
{
    static constexpr std::array<std::string_view, 8> names{"group", "text",  "number",     "boolean",
                                                           "null",  "empty", "empty_list", "empty_group"};
    return names[indexOf(kind)];
}

const Source& Tape::sourceOf(NodeId node) const
{
    return *std::ranges::upper_bound(m_sources, node, {}, &Source::end);
}

std::uint64_t Tape::line(NodeId node) const
{
    if (m_lineOffsets[node] != 255)
        return m_lineBases[node >> blockShift] + m_lineOffsets[node];
    return std::ranges::lower_bound(m_farLines, node, {}, &FarLine::node)->line;
}

std::span<const NodeId> Tape::damageIn(NodeId node) const
{
    return {std::ranges::lower_bound(m_damaged, node), std::ranges::lower_bound(m_damaged, m_nodes[node].end)};
}

std::string_view Tape::assembledText(NodeId node) const
{
    const AssembledText* text = &m_assembled[m_assembledBases[node >> blockShift]];
    while (text->node < node)
        ++text;
    return {m_assembledText.data() + text->start, text->length};
}

} // namespace pathlens

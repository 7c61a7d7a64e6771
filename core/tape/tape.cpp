#include "core/tape/tape.h"

#include "core/base/text.h"

#include <array>

namespace pathlens {

std::string_view kindName(Kind kind)
{
    static constexpr std::array<std::string_view, 8> names{"group", "text",  "number",     "boolean",
                                                           "null",  "empty", "empty_list", "empty_group"};
    return names[indexOf(kind)];
}

std::pair<std::string_view, std::string_view> splitQualified(std::string_view value)
{
    value = trimmed(value);
    const std::size_t colon = value.find(':');
    return {value.substr(0, colon == std::string_view::npos ? 0 : colon), value.substr(colon + 1)};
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

std::vector<const Binding*> Tape::bindingsAt(NodeId node, NodeId from) const
{
    std::vector<const Binding*> bindings;
    const Scope* scope = std::ranges::upper_bound(m_scopes, node, {}, &Scope::element);
    for (std::uint32_t back = scope == m_scopes.begin() ? 0 : 1; back != 0; back = scope->outer) {
        scope -= back;
        if (scope->element < from)
            break;
        if (node < m_nodes[scope->element].end)
            bindings.push_back(scope->binding);
    }
    return bindings;
}

std::string_view Tape::uriAt(NodeId node, std::string_view prefix) const
{
    for (const Binding* binding : bindingsAt(node)) {
        if (binding->first == prefix)
            return binding->second;
    }
    return {};
}

void Tape::bind(NodeId element, const Binding& binding)
{
    std::set<Binding>& known = binding.first.empty() ? m_defaultBindings : m_declarations.bindings;
    m_scopes.add({element, 0, &*known.insert(binding).first});
}

void Tape::addAssembledText(NodeId node, std::string_view text)
{
    m_assembled.add({node, static_cast<std::uint32_t>(text.size()), m_assembledText.size()});
    m_assembledText.append(text);
}

void Tape::finishIndexes()
{
    std::vector<Scope*> inForce;
    for (Scope& scope : m_scopes) {
        while (!inForce.empty() && m_nodes[inForce.back()->element].end <= scope.element)
            inForce.pop_back();
        scope.outer = inForce.empty() ? 0 : static_cast<std::uint32_t>(&scope - inForce.back());
        inForce.push_back(&scope);
    }
    for (std::uint32_t at = 0; at < m_assembled.size(); ++at) {
        while (m_assembledBases.size() <= m_assembled[at].node >> blockShift)
            m_assembledBases.add(at);
    }
}

std::string_view Tape::assembledText(NodeId node) const
{
    const AssembledText* text = &m_assembled[m_assembledBases[node >> blockShift]];
    while (text->node < node)
        ++text;
    return {m_assembledText.data() + text->start, text->length};
}

} // namespace pathlens

#include "core/schema/schema.h"

#include "core/base/text.h"
#include "core/profile/paths/path_spelling.h"

namespace pathlens {

Schema::Schema() : m_nodes{{record, {StepKind::Root}}, {envelope, {StepKind::Root}}} {}

Schema::Schema(std::span<const SchemaNode> nodes) : m_nodes(nodes.begin(), nodes.begin() + 2)
{
    for (const SchemaNode& node : nodes.subspan(2))
        add(node);
}

SchemaId Schema::add(SchemaNode node)
{
    const auto id = static_cast<SchemaId>(m_nodes.size());
    m_children.try_emplace({node.parent, node.step}, id);
    m_shown.emplace(node.parent, node.shown);
    m_nodes.push_back(std::move(node));
    return id;
}

std::optional<SchemaId> Schema::find(const PathKey& key) const
{
    SchemaId at = key.inEnvelope ? envelope : record;
    for (const KeyStep& step : key.steps) {
        const auto child = m_children.find({at, step});
        if (child == m_children.end())
            return std::nullopt;
        at = child->second;
    }
    return at;
}

PathKey Schema::keyOf(SchemaId id) const
{
    PathKey key;
    for (; !isRoot(id); id = (*this)[id].parent)
        key.steps.push_back((*this)[id].step);
    std::ranges::reverse(key.steps);
    key.inEnvelope = id == envelope;
    return key;
}

std::string Schema::textOf(SchemaId id) const
{
    std::string text;
    for (; !isRoot(id); id = (*this)[id].parent)
        text.insert(0, '/' + (*this)[id].shown);
    return text.empty() ? "/" : text;
}

Schema::TextIndex Schema::byText() const
{
    TextIndex index;
    IdVector<SchemaId, bool> inEnvelope;
    for (const SchemaId id : ids()) {
        inEnvelope.add(isRoot(id) ? id == envelope : static_cast<bool>(inEnvelope[(*this)[id].parent]));
        index.try_emplace({inEnvelope[id], textOf(id)}, id);
    }
    return index;
}

SchemaId Schema::enter(SchemaId parent, KeyStep step, std::string_view shown, std::string_view prefix)
{
    if (const auto known = m_children.find({parent, step}); known != m_children.end())
        return known->second;
    std::string unique(shown);
    const bool isNamed = step.role != Role::Item && (step.kind == StepKind::Named || step.kind == StepKind::Pair);
    const std::size_t nameStart = step.role == Role::Attribute ? 1 : 0;
    if (isNamed && !prefix.empty() && m_shown.contains({parent, unique}) &&
        !shown.substr(nameStart).starts_with(prefix))
        unique.insert(nameStart, std::string(prefix) + ':');
    if (isNamed && m_shown.contains({parent, unique}))
        unique = std::string(shown).insert(nameStart, '{' + backslashed(step.uri, "/[]") + '}');
    return add({parent, std::move(step), std::move(unique)});
}

SchemaId Schema::unfolded(SchemaId id)
{
    if (isRoot(id))
        return id;
    const SchemaId parent = unfolded((*this)[id].parent);
    KeyStep step = (*this)[id].step;
    const std::string shown = step.kind == StepKind::Pair ? spellName(step.name()) : (*this)[id].shown;
    if (step.kind == StepKind::Pair)
        step = {StepKind::Named, step.role, step.uri, step.local};
    return enter(parent, std::move(step), shown);
}

} // namespace pathlens

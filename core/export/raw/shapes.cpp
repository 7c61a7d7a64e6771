#include "core/export/raw/shapes.h"

#include "core/base/text.h"
#include "core/profile/reading.h"
#include "core/tape/written_name.h"

#include <fmt/format.h>

namespace pathlens {

std::string Shape::key() const
{
    return markedName(name);
}

std::string sparkSchema(const Shape& shape, const std::set<const Shape*>& wanted)
{
    if (shape.children.empty() && !shape.isRoot)
        return "STRING";
    std::string fields = "`#text`:STRING";
    for (const auto& [name, child] : shape.children) {
        if (wanted.contains(child))
            fields += fmt::format(
                ",`{}`:{}", child->key(),
                fmt::format(fmt::runtime(child->repeats ? "ARRAY<{}>" : "{}"), sparkSchema(*child, wanted)));
    }
    return fmt::format("STRUCT<{}>", fields);
}

Shapes::Shapes(const Profile& profile) : m_catalog(profile.catalog.get()), m_shapeOf(profile.paths().size())
{
    for (const PathId id : profile.paths().ids()) {
        if (!profile.paths()[id].inEnvelope) {
            add(id);
            measure(id);
        }
    }
    for (const Fold& fold : profile.folds) {
        if (fold.isApplied && fold.kind == FoldKind::Pairs && !fold.inEnvelope)
            addNameTests(fold);
    }
    std::map<std::pair<const Shape*, std::string>, Shape*> byKey;
    for (const auto& [link, shape] : m_links) {
        if (std::get<StepKind>(link) != StepKind::Named || shape->name.role == Role::Item)
            continue;
        if (const auto [first, isNew] = byKey.try_emplace({std::get<0>(link), shape->key()}, shape); !isNew)
            first->second->sharesKey = shape->sharesKey = true;
    }
}

void Shapes::add(PathId id)
{
    const Path& path = m_catalog->paths()[id];
    const StepKind kind = path.kind == StepKind::Pair ? StepKind::Named : path.kind;
    Shape* const parent = m_shapeOf[path.parent];
    Shape*& shape = m_links[{parent, kind, path.name}];
    if (shape == nullptr) {
        shape = &m_shapes.emplace_back(Shape{m_catalog->tape().names()[path.name], kind == StepKind::Root,
                                             kind == StepKind::Member, kind == StepKind::Key});
        if (kind == StepKind::Named)
            parent->children[path.name] = shape;
    }
    shape->paths.push_back(id);
    shape->nodes += path.nodeCount;
    shape->repeats |= path.isList || path.kind == StepKind::Pair;
    shape->isMixed |= path.isMixed;
    m_shapeOf[id] = shape;
}

void Shapes::measure(PathId id)
{
    Shape& shape = *m_shapeOf[id];
    if (shape.isKey)
        return;
    const Tape& tape = m_catalog->tape();
    for (const NodeId node : m_catalog->nodes(id)) {
        const Value value = tape.value(node);
        (tape[node].has(Node::inArray) ? shape.hasArrays : shape.hasLoneNodes) = true;
        shape.kinds |= 1U << static_cast<unsigned>(value.kind);
        shape.hasInnerText |= value.kind != Kind::Group && tape[node].end > node + 1;
        shape.hasPaddedText |= trimmed(value.text).size() != value.text.size();
        shape.hasExponents |= value.kind == Kind::Number && value.text.find_first_of("eE") != std::string_view::npos;
    }
}

void Shapes::addNameTests(const Fold& fold)
{
    const Paths& paths = m_catalog->paths();
    const Tape& tape = m_catalog->tape();
    for (const PathId pair : fold.paths) {
        Shape& shape = *m_shapeOf[pair];
        if (!shape.toName.empty())
            continue;
        for (const NameId name : fold.name)
            shape.toName.push_back({(shape.toName.empty() ? &shape : shape.toName.back().shape)->children.at(name)});
        for (const PathId id : shape.paths) {
            std::set<std::string_view> spellings;
            for (const NodeId item : m_catalog->nodes(id)) {
                if (const std::optional<NodeId> name = descend(tape, item, fold.name))
                    spellings.insert(tape.value(*name).text);
            }
            m_tests[id] = {{spellings.begin(), spellings.end()}, paths[id].kind != StepKind::Pair};
        }
    }
}

Steps Shapes::stepsTo(PathId path) const
{
    Steps steps;
    for (const PathId id : m_catalog->paths().steps(path)) {
        const auto test = m_tests.find(id);
        steps.push_back({m_shapeOf[id], test == m_tests.end() ? nullptr : &test->second});
    }
    return steps;
}

} // namespace pathlens

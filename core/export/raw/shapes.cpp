#include "core/export/raw/shapes.h"

#include "core/base/text.h"
#include "core/profile/paths/interpretation.h"
#include "core/profile/paths/path_index.h"
#include "core/tape/written_name.h"

#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <cmath>

namespace pathlens {
namespace {

/// Every parser gives back an integer of so many characters as it was written.
constexpr std::size_t shortInteger = 18;

bool mayBeRespelled(const Value& value)
{
    return value.kind == Kind::Number && (value.text.size() > shortInteger || value.text == "-0" ||
                                          value.text.find_first_of(".eE") != std::string_view::npos);
}

void findTwinNames(RawShape& pairs, const std::set<std::string_view>& names)
{
    std::multimap<double, std::string_view> byValue;
    for (const std::string_view name : names) {
        if (double value = 0; absl::SimpleAtod(std::string(name), &value) && !std::isnan(value))
            byValue.emplace(value, name);
    }
    for (const auto& [value, name] : byValue) {
        if (byValue.count(value) == 1 || !pairs.numberNames.contains(std::string(name)))
            continue;
        const auto first = byValue.lower_bound(value);
        pairs.twinNames = {std::string(name), std::string((first->second == name ? std::next(first) : first)->second)};
        return;
    }
}

} // namespace

std::string RawShape::key() const
{
    return markedName(name);
}

std::string sparkSchema(const RawShape& shape, const ShapesRead& read)
{
    if (shape.children.empty() && !shape.isRoot)
        return "STRING";
    std::string fields = "`#text`:STRING";
    for (const auto& [name, child] : shape.children) {
        if (!read.shapes.contains(child))
            continue;
        const bool repeats = child->repeats || (read.mayAllRepeat && child->name.role == Role::Child);
        const std::string type = sparkSchema(*child, read);
        fields += fmt::format(",`{}`:{}", child->key(), repeats ? fmt::format("ARRAY<{}>", type) : type);
    }
    return fmt::format("STRUCT<{}>", fields);
}

Shapes::Shapes(const Profile& profile) : m_pathIndex(profile.pathIndex.get()), m_shapeOf(profile.paths().size())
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
    std::map<std::pair<const RawShape*, std::string>, RawShape*> byKey;
    for (const auto& [link, shape] : m_links) {
        if (std::get<StepKind>(link) == StepKind::Named && shape->name.role == Role::Item)
            shape->isInArrays = !std::get<0>(link)->hasNonArrays;
        if (std::get<StepKind>(link) != StepKind::Named || shape->name.role == Role::Item)
            continue;
        if (const auto [first, isNew] = byKey.try_emplace({std::get<0>(link), shape->key()}, shape); !isNew)
            first->second->sharesKey = shape->sharesKey = true;
    }
}

void Shapes::add(PathId id)
{
    const Path& path = m_pathIndex->paths()[id];
    const StepKind kind = path.kind == StepKind::Pair ? StepKind::Named : path.kind;
    RawShape* const parent = m_shapeOf[path.parent];
    RawShape*& shape = m_links[{parent, kind, path.name}];
    if (shape == nullptr) {
        shape = &m_shapes.emplace_back(RawShape{m_pathIndex->tape().names()[path.name], kind == StepKind::Root,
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
    RawShape& shape = *m_shapeOf[id];
    if (shape.isKey)
        return;
    const Tape& tape = m_pathIndex->tape();
    for (const NodeId node : m_pathIndex->nodes(id)) {
        const Value value = tape.value(node);
        (tape[node].has(Node::inArray) ? shape.hasArrays : shape.hasLoneNodes) = true;
        (tape[node].has(Node::keepsSpace) ? shape.keepsLayout : shape.dropsLayout) = true;
        shape.hasNonArrays |=
            tape[node].end > node + 1 ? tape[node + 1].name() != Names::item : value.kind != Kind::EmptyList;
        shape.kinds |= 1U << static_cast<unsigned>(value.kind);
        shape.hasInnerText |= value.kind != Kind::Group && tape[node].end > node + 1;
        shape.hasPaddedText |= trimmed(value.text).size() != value.text.size();
        shape.hasExponents |= value.kind == Kind::Number && value.text.find_first_of("eE") != std::string_view::npos;
    }
    if (shape.isMember)
        measureKeys(id);
}

void Shapes::measureKeys(PathId member)
{
    RawShape& shape = *m_shapeOf[member];
    const Tape& tape = m_pathIndex->tape();
    std::set<NameId> keys;
    for (const NodeId map : m_pathIndex->nodes(m_pathIndex->paths()[member].parent)) {
        keys.clear();
        std::optional<NameId> last;
        for (NodeId child = map + 1; child < tape[map].end; child = tape[child].end) {
            if (m_pathIndex->pathOf(child) != member)
                continue;
            const NameId key = tape[child].name();
            const bool comesAgain = !keys.insert(key).second;
            shape.hasArrays |= comesAgain;
            shape.hasScatteredKeys |= comesAgain && last != key;
            last = key;
        }
    }
}

void Shapes::addNameTests(const Fold& fold)
{
    const Paths& paths = m_pathIndex->paths();
    const Tape& tape = m_pathIndex->tape();
    for (const PathId pair : fold.paths) {
        RawShape& shape = *m_shapeOf[pair];
        if (!shape.toName.empty())
            continue;
        for (const NameId name : fold.name)
            shape.toName.push_back({(shape.toName.empty() ? &shape : shape.toName.back().shape)->children.at(name)});
        std::set<std::string_view> names;
        for (const PathId id : shape.paths) {
            std::set<std::string_view> spellings;
            for (const NodeId item : m_pathIndex->nodes(id)) {
                const std::optional<NodeId> name = descend(tape, item, fold.name);
                if (name)
                    spellings.insert(tape.value(*name).text);
                if (name && mayBeRespelled(tape.value(*name)))
                    shape.numberNames.emplace(tape.value(*name).text);
            }
            m_tests[id] = {{spellings.begin(), spellings.end()}, paths[id].kind != StepKind::Pair};
            names.merge(spellings);
        }
        findTwinNames(shape, names);
    }
}

Steps Shapes::stepsTo(PathId path) const
{
    Steps steps;
    for (const PathId id : m_pathIndex->paths().steps(path)) {
        const auto test = m_tests.find(id);
        steps.push_back({m_shapeOf[id], test == m_tests.end() ? nullptr : &test->second});
    }
    return steps;
}

} // namespace pathlens

#include "core/export/raw/mapping_steps.h"

#include "core/profile/paths/path_index.h"
#include "core/query/mapping_plan.h"
#include "core/query/path_xpath.h"
#include "core/tape/written_name.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathlens {
namespace {

constexpr const char* jsonWrapper = "record";

bool hasElementChildren(const RawShape& shape)
{
    return std::ranges::any_of(shape.children,
                               [](const auto& child) { return child.second->name.role != Role::Attribute; });
}

bool isSameElement(const PlainStep& step, const PlainStep& other)
{
    return !step.isAttribute && step.local() == other.local();
}

bool hasPrefixedElements(const Names& names)
{
    for (std::uint32_t id = 0; id < names.size(); ++id) {
        if (const Name name = names[NameId{id}]; name.role == Role::Child && !name.prefix.empty())
            return true;
    }
    return false;
}

} // namespace

std::string severalMatchesFor(std::string_view column)
{
    return fmt::format("several matches for {}", column);
}

MappingSteps::MappingSteps(const XPathMapping& mapping, const Profile& profile, const Shapes& shapes,
                           std::string_view title)
    : m_mapping(&mapping), m_profile(&profile), m_shapes(&shapes)
{
    // Below, each Error has only a noun phrase as its cause.
    const auto explaining = [&](std::string_view owner, std::uint64_t line, const auto& work) {
        m_failures.push_back(severalMatchesFor(owner));
        try {
            work();
        } catch (const Error& error) {
            throw Error(fmt::format("{}: a view in {} cannot take {}", owner, title, error.cause), error.remedy,
                        {mapping.file, line});
        }
    };
    const std::unique_ptr<const MappingPlan> plan = planMapping(mapping);
    findRecordPath(plan->reach.elements.contains(jsonWrapper));
    explaining("the repeating element", mapping.repeatingLine,
               [&] { addLevels(parsePlainPath(plan->repeatingElement)); });
    for (std::size_t at = 0; at < mapping.columns.size(); ++at) {
        explaining(mapping.columns[at].name, mapping.columns[at].line,
                   [&] { addColumn(parsePlainPath(plan->columns[at].xpath)); });
    }
}

Error MappingSteps::outsideRecord() const
{
    return Error(fmt::format("a path that leads outside one {}, which is all that a row of the table holds",
                             xpathOf(*m_profile, Paths::record)),
                 std::string(outsideRecordRemedy));
}

/// The element around a JSON document is there only if the mapping asks for it, and no member has its name.
void MappingSteps::findRecordPath(bool reachesWrapper)
{
    const std::string xpath = xpathOf(*m_profile, Paths::record);
    if (xpath.starts_with("//"))
        throw Error("the records lie at several depths, so no plain path leads to the table's rows",
                    "Choose a record that has one path", {m_mapping->file});
    m_recordPath = parsePlainPath(xpath).steps;
    const Tape& tape = m_profile->pathIndex->tape();
    m_recordIsDocument = true;
    bool hasWrapper = true;
    for (NodeId top = 0; top < tape.size(); top = tape[top].end) {
        const PathId path = m_profile->pathIndex->pathOf(top);
        m_recordIsDocument &= path == Paths::record || path == PathIndex::noPath;
        hasWrapper &= tape[top].name() == Names::item;
        for (NodeId child = top + 1; hasWrapper && child < tape[top].end; child = tape[child].end)
            hasWrapper = tape.names()[tape[child].name()].local != jsonWrapper;
    }
    if (hasWrapper && !m_recordPath.empty() && m_recordPath.front().name == jsonWrapper)
        m_recordPath.erase(m_recordPath.begin());
    if (hasWrapper && reachesWrapper)
        m_recordPath.insert(m_recordPath.begin(), {.name = jsonWrapper});
}

void MappingSteps::addLevels(const PlainPath& repeating)
{
    const std::vector<PlainStep>& steps = repeating.steps;
    if (repeating.climb != 0 || repeating.gives != PlainPath::Gives::Value ||
        std::ranges::any_of(steps, &PlainStep::isAttribute))
        throw Error("anything but a path of elements", "Let the element repeat, and map the rest as columns");
    m_rowDepth = steps.size();
    const std::size_t depth = m_recordPath.size();
    if (steps.size() < depth && !m_recordIsDocument)
        throw outsideRecord();
    const RawShape& record = (*m_shapes)[Paths::record];
    levels.push_back({{&record}});
    for (std::size_t at = 0; at < std::min(depth, steps.size()); ++at) {
        const PlainStep& step = steps[at];
        const bool isRecord = at + 1 == depth;
        if (isRecord && m_recordPath[at].match == PlainStep::Match::Any && step.match != PlainStep::Match::Any)
            recordName = step.local();
        else if (!isSameElement(step, m_recordPath[at]))
            throw outsideRecord();
        if (step.position > (m_recordIsDocument ? 1 : 0) || (!isRecord && step.hasPredicate()))
            throw outsideRecord();
        if (isRecord)
            levels.front().step = stepTo(record, step);
    }
    for (std::size_t at = depth; at < steps.size(); ++at) {
        const RawShape& parent = *levels.back().step.shape;
        const RawShape* members = steps[at].match == PlainStep::Match::Any ? membersOf(parent) : nullptr;
        if (members == nullptr || hasElementChildren(parent) || steps[at].hasPredicate())
            levels.push_back({stepTo(childOf(parent, steps[at]), steps[at]), steps[at].position});
        else if (members->has(Kind::EmptyList))
            throw Error("* for a map that has an empty array among its members", "Name the member");
        else
            levels.push_back({{members}});
    }
}

void MappingSteps::addColumn(PlainPath path)
{
    std::span<const PlainStep> steps = path.steps;
    std::size_t depth = path.isAbsolute ? 0 : m_rowDepth;
    if (path.climb > depth)
        throw outsideRecord();
    depth -= path.climb;
    if (depth == 0 && !steps.empty() && steps.front().isAttribute)
        throw Error("an attribute of the document", "Start the path with the root element, or in JSON with /record");
    if (depth < m_recordPath.size()) {
        if (!m_recordIsDocument || steps.empty() || !isSameElement(steps.front(), m_recordPath.front()))
            throw outsideRecord();
        if (steps.front().hasPredicate())
            throw Error("a predicate on the root element", "Put it on the repeating element");
        steps = steps.subspan(1);
        ++depth;
    }

    Column column{.level = depth - m_recordPath.size()};
    const RawShape& from = *levels[column.level].step.shape;
    column.steps = descend(from, steps);
    column.shape = steps.empty() ? &from : column.steps.back().shape;
    if (path.gives == PlainPath::Gives::Text && (column.shape->isMixed || column.shape->name.role == Role::Attribute))
        throw Error("text() of mixed content or of an attribute", "Leave it out");
    if (path.gives == PlainPath::Gives::LocalName) {
        const bool isMember = from.isMember && !hasPrefixedElements(m_profile->pathIndex->tape().names());
        const bool isNamedRecord = from.isRoot && !m_recordPath.empty() && m_recordPath.back().name != jsonWrapper;
        if (!steps.empty() || (!isMember && !isNamedRecord))
            throw Error("local-name() of anything but the record, or a repeating member of a map without prefixes",
                        "Leave the column out, and add the name in SQL");
    }
    column.path = std::move(path);
    columns.push_back(std::move(column));
}

bool MappingSteps::matches(const PlainStep& step, const Name& name) const
{
    if (step.isAttribute != (name.role == Role::Attribute))
        return false;
    const std::string_view local = name.role == Role::Item ? "item" : name.local;
    const std::string written = qualifiedName({.local = local, .prefix = name.prefix});
    if (step.match != PlainStep::Match::Test)
        return step.name == (step.match == PlainStep::Match::Name ? written : local);
    const std::map<std::string, std::string>& bound = m_mapping->namespaces;
    if (const std::size_t colon = step.name.find(':'); colon != std::string::npos) {
        const auto binding = bound.find(step.name.substr(0, colon));
        return step.local() == local &&
               (binding == bound.end() ? !name.prefix.empty() && step.name == written : binding->second == name.uri);
    }
    return step.name == written &&
           std::ranges::none_of(bound, [&](const auto& binding) { return binding.second == name.uri; });
}

const RawShape* MappingSteps::membersOf(const RawShape& parent) const
{
    const Paths& paths = m_profile->paths();
    for (const PathId path : parent.paths) {
        for (const PathId child : paths[path].children) {
            if (paths[child].kind == StepKind::Member)
                return &(*m_shapes)[child];
        }
    }
    return nullptr;
}

const RawShape& MappingSteps::childOf(const RawShape& parent, const PlainStep& step)
{
    if (step.match == PlainStep::Match::Any)
        throw Error("*, other than for all members of a folded map in the repeating element", "Name the step");
    const RawShape* found = nullptr;
    for (const auto& child : parent.children) {
        if (!matches(step, child.second->name))
            continue;
        if (found != nullptr || child.second->sharesKey)
            throw Error(fmt::format("{}, which two namespaces share", step.name), "Load the CSV that extract writes");
        found = child.second;
    }
    if (found != nullptr) {
        read.insert(found);
        return *found;
    }
    const RawShape* members = step.isAttribute ? nullptr : membersOf(parent);
    if (members == nullptr)
        throw Error(fmt::format("{}{}, which the input does not have there", step.isAttribute ? "@" : "", step.name),
                    "Correct the path, or give an input that has it: the view follows the input's shapes");
    if (hasPrefixedElements(m_profile->pathIndex->tape().names()))
        throw Error("a named member of a map, where elements have prefixes", "Unfold the map");
    RawShape& member = m_ownShapes.emplace_back(*members);
    member.isMember = false;
    member.name = {.local = m_memberNames.emplace_back(step.name)};
    return member;
}

/// The readers take a test's path from the shape. A later document may repeat any element that the input does not.
RawStep MappingSteps::stepTo(const RawShape& shape, const PlainStep& step)
{
    RawShape& own = m_ownShapes.emplace_back(shape);
    own.hasArrays = own.hasLoneNodes = !step.isAttribute;
    own.isInArrays = false;
    own.numberNames.clear();
    const std::string_view whenSeveral =
        step.position == 0 && !step.isAttribute ? m_failures.back() : std::string_view();
    if (step.values.empty())
        return {&own, nullptr, std::max(step.position, 1U), whenSeveral};

    own.toName = descend(shape, step.tested);
    for (std::size_t at = 0; at < step.tested.size(); ++at) {
        if (own.toName[at].shape->repeats && step.tested[at].position == 0)
            throw Error(fmt::format("a predicate on {}, which repeats", step.tested[at].name), "Pick one with [1]");
    }
    const RawShape& compared = *own.toName.back().shape;
    if ((compared.has(Kind::Group) && (hasElementChildren(compared) || membersOf(compared) != nullptr)) ||
        ((compared.hasContainers() || compared.has(Kind::Null)) && std::ranges::count(step.values, "") != 0))
        throw Error(fmt::format("a predicate on {}, which is not always a text", step.tested.back().name),
                    "Compare a path that holds only values");
    return {&own, &m_tests.emplace_back(NameTest{step.values}), 1, whenSeveral};
}

Steps MappingSteps::descend(const RawShape& from, std::span<const PlainStep> steps)
{
    Steps way;
    for (const PlainStep& step : steps) {
        if (!step.values.empty() && step.position > 1)
            throw Error("a position other than [1] after a test", "Make that step the repeating element");
        way.push_back(stepTo(childOf(way.empty() ? from : *way.back().shape, step), step));
    }
    return way;
}

} // namespace pathlens

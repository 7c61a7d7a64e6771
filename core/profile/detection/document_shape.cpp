#include "core/profile/detection/document_shape.h"

#include "core/profile/folds/pair_finder.h"
#include "core/profile/paths/interpreter.h"
#include "core/profile/values/distinct_texts.h"

#include <absl/container/flat_hash_set.h>

namespace pathlens {
namespace {

/// Groups of one make share at least half of what they hold.
constexpr double leastResemblance = 0.5;
/// The first values tell a constant from an identifier.
constexpr std::uint32_t valuesToTellIdentifier = 1'000;
/// In a, b, a, the name has changed three times, counting the start.
constexpr int changesOfMixedOrder = 3;

} // namespace

DocumentShape::DocumentShape(std::shared_ptr<const Tape> tape, PathScan& scan, const Job& job)
    : m_tape(std::move(tape)), m_scan(&scan), m_job(&job), m_values(scan.paths.size(), 0.0)
{
    const Paths& all = paths();
    for (std::size_t index = all.size(); index-- > 1;) {
        const auto id = static_cast<PathId>(index);
        const bool isLeaf = all[id].hasValues && (all[id].children.empty() || all[id].depth > 0);
        m_values[id] += isLeaf ? all[id].nodeCount : 0;
        if (all[id].depth > 0)
            m_values[all[id].parent] += m_values[id];
    }
    m_weights = m_values;
    for (const PathId id : all.inTreeOrder(Paths::envelope)) {
        if (all[id].children.empty() || m_weights[id] == 0 || !isInlineSchema(id))
            continue;
        for (PathId above = id; all[above].depth > 0; above = all[above].parent)
            m_weights[all[above].parent] -= m_weights[id];
        for (const PathId below : all.inTreeOrder(id))
            m_weights[below] = 0;
    }
}

/// A group named `schema` that stands beside the data which it describes.
bool DocumentShape::isInlineSchema(PathId id) const
{
    const Path& path = paths()[id];
    if (path.kind != StepKind::Named || (nameOf(id) != "schema" && nameOf(id) != "Schema"))
        return false;
    // In a folder that holds an XSD among its documents, the XSD is one of them.
    if (!isJson() && path.depth <= 1)
        return false;
    // Many under that name, in the document's own vocabulary, are the data: the schemas of a database, say.
    const bool isForeign = m_tape->names()[path.name].uri != m_tape->names()[paths()[path.parent].name].uri;
    return (isForeign || !path.isList) && std::ranges::any_of(paths()[path.parent].children, [&](PathId sibling) {
               return sibling != id && hasFields(sibling) && !hints(sibling).isHeader;
           });
}

PathId DocumentShape::heaviest(std::span<const PathId> paths) const
{
    return *std::ranges::max_element(paths, {}, [&](PathId id) { return m_weights[id]; });
}

bool DocumentShape::hasFields(PathId id) const
{
    return std::ranges::any_of(paths()[id].children, [&](PathId child) {
        return paths()[child].name != Names::item || paths()[child].kind == StepKind::Key || hasFields(child);
    });
}

double DocumentShape::likeness(PathId first, PathId second) const
{
    absl::flat_hash_set<NameId> names;
    for (const PathId child : paths()[first].children)
        names.insert(paths()[child].name);
    double shared = 0;
    double all = 0;
    for (const PathId child : paths()[second].children) {
        all += paths()[child].parentCount;
        shared += names.contains(paths()[child].name) ? paths()[child].parentCount : 0;
    }
    return shared == 0 ? 0 : shared / all;
}

bool DocumentShape::resembles(PathId first, PathId second) const
{
    return likeness(first, second) >= leastResemblance;
}

bool DocumentShape::couldIdentify(PathId child) const
{
    const Path& path = paths()[child];
    if (!path.hasValues || path.isList || path.nodeCount < paths()[path.parent].nodeCount)
        return false;
    const NameHints name = hints(child);
    return name.isIdentifier || name.isName;
}

bool DocumentShape::hasIdentifier(PathId group, std::optional<PathId> except)
{
    return std::ranges::any_of(paths()[group].children, [&](PathId child) {
        return child != except && couldIdentify(child) && (paths()[child].nodeCount == 1 || hasVariedValues(child));
    });
}

bool DocumentShape::hasVariedValues(PathId path)
{
    const PathIndex& pathIndex = indexed();
    const std::span<const NodeId> nodes =
        pathIndex.nodes(path).first(std::min(paths()[path].nodeCount, valuesToTellIdentifier));
    DistinctTexts texts;
    for (const NodeId node : nodes)
        texts.add(pathIndex.value(path, node).text);
    return std::size_t{texts.size()} * 2 > nodes.size();
}

bool DocumentShape::isMixedWith(PathId first, PathId second)
{
    const PathIndex& pathIndex = indexed();
    for (const NodeId parent : pathIndex.nodes(paths()[first].parent)) {
        int changes = 0;
        PathId last = PathIndex::noPath;
        for (NodeId child = parent + 1; child < (*m_tape)[parent].end; child = (*m_tape)[child].end) {
            const PathId path = pathIndex.pathOf(child);
            if ((path == first || path == second) && std::exchange(last, path) != path &&
                ++changes == changesOfMixedOrder)
                return true;
        }
    }
    return false;
}

bool DocumentShape::startsWithValueOf(PathId path, PathId other)
{
    const PathIndex& pathIndex = indexed();
    const std::string_view first = pathIndex.value(path, pathIndex.nodes(path).front()).text;
    return std::ranges::any_of(pathIndex.nodes(other),
                               [&](NodeId node) { return pathIndex.value(other, node).text == first; });
}

bool DocumentShape::arePairs(PathId items)
{
    const std::vector<PairCandidate> pairs = findPairs(indexed(), items, *m_job);
    return !pairs.empty() && pairs.front().list == items && pairs.front().isClear;
}

const PathIndex& DocumentShape::indexed()
{
    if (!m_indexed)
        m_indexed = interpret(m_tape, {paths().without({}), std::move(m_scan->pathOf)}, *m_job);
    return *m_indexed;
}

} // namespace pathlens

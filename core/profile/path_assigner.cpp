#include "core/profile/path_assigner.h"

#include "core/base/text.h"
#include "core/profile/catalog.h"
#include "core/profile/survey.h"

#include <fmt/format.h>

#include <bit>

namespace pathlens {
namespace {

constexpr std::size_t fewestRecentLinks = 1 << 10;
constexpr std::size_t mostRecentLinks = 1 << 15;
constexpr std::size_t fewestFloodingNames = 20;
constexpr NodeId cancelInterval = 1 << 16;

std::uint64_t linkKey(PathId parent, NameId name)
{
    return std::uint64_t{indexOf(parent)} << 32 | indexOf(name);
}

/// `"items": []` and `"items": null` say that there are no items.
[[gnu::always_inline]] inline bool standsForNoItem(const Tape& tape, NodeId node)
{
    const Node& held = tape[node];
    return held.kind() == Kind::EmptyList ||
           (held.kind() == Kind::Null && !held.has(Node::inArray) && held.name() != Names::item && tape.isQuoted(node));
}

/// Marks the path at the end of a route below a pair, and the groups that hold nothing else.
void markAsNaming(Paths& paths, PathId from, std::span<const NameId> route)
{
    for (const PathId id : paths[from].children) {
        Path& child = paths[id];
        if (child.kind != StepKind::Named || child.name != route.front() || child.isList)
            continue;
        if (route.size() > 1)
            markAsNaming(paths, id, route.subspan(1));
        child.namesPair = (route.size() == 1 || !child.hasValues) &&
                          std::ranges::all_of(child.children, [&](PathId below) { return paths[below].namesPair; });
    }
}

} // namespace

PathAssigner::PathAssigner(const Tape& tape, const Reading& reading, NodeId first, NodeId end, PathId* pathOf,
                           const Job& job)
    : m_tape(tape), m_reading(reading), m_first(first), m_end(end), m_pathOf(pathOf), m_job(job),
      m_hasDamage(!tape.rejects().empty())
{
    // Moving the paths would cost more than finding them.
    const std::size_t likely =
        std::min(reading.pairs.empty() ? tape.names().size() * 3 / 2 : (end - first) / 12, maxNamesInGroup);
    m_paths.reserve(likely);
    m_tallies.reserve(likely);
    m_children.reserve(likely / 2);
    makeRoomForLinks(likely / 2);
    for (const auto& [route, fold] : reading.pairs)
        m_listNames.insert(route.names.back());
    for (const bool inEnvelope : {false, true}) {
        const PathId root = m_paths.add({});
        m_paths[root].parent = root;
        m_paths[root].inEnvelope = inEnvelope;
        m_tallies.add({});
        m_isMap.add(reading.maps.contains({inEnvelope, {}}));
    }
}

void PathAssigner::run()
{
    for (NodeId top = 0; top < m_end; top = m_tape[top].end) {
        if (m_tape[top].end > m_first)
            walkDocument(top);
    }
    // A record inside a record waits its turn, so that the children of one parent are counted without a gap.
    for (std::size_t next = 0; next < m_nestedRecords.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        const NodeId coming = m_nestedRecords[std::min(next + 8, m_nestedRecords.size() - 1)];
        m_tape.prefetch(coming);
        __builtin_prefetch(m_pathOf + coming);
        const NodeId node = m_nestedRecords[next];
        walkChildren({node, m_tape[node].end, Paths::record});
    }
}

IdVector<PathId, PathId> PathAssigner::append(const PathAssigner& later)
{
    IdVector<PathId, PathId> ids;
    for (const PathId id : later.m_paths.ids()) {
        const Path& path = later.m_paths[id];
        if (path.kind == StepKind::Root) {
            ids.add(id);
        } else if (path.kind == StepKind::Key) {
            ids.add(keyPathOf(ids[path.parent]));
        } else if (path.kind == StepKind::Pair) {
            const PairFold& fold = later.m_pairLists.at(linkKey(path.parent, path.name))->fold();
            PairList& list = pairList(ids[path.parent], path.name, fold);
            ids.add(pairChild(ids[path.parent], path.name, list.named(path.pairName)));
        } else {
            ids.add(plainChild(ids[path.parent], path.kind == StepKind::Member ? Route::anyMember : path.name));
        }
        if (path.isMixed)
            m_paths[ids.back()].isMixed = true;
        if (path.kind == StepKind::Pair && !path.label.empty() && m_paths[ids.back()].label.empty())
            m_paths[ids.back()].label = path.label;
        if (indexOf(id) < later.m_openTallies.size())
            m_tallies[ids.back()].append(later.m_openTallies[id]);
        m_tallies[ids.back()].append(later.m_tallies[id]);
    }
    for (const PathId parent : later.m_recordParents)
        m_recordParents.insert(ids[parent]);
    m_recordName = m_recordName ? m_recordName : later.m_recordName;
    return ids;
}

void PathAssigner::walkDocument(NodeId top)
{
    const Node& node = m_tape[top];
    const bool takesDocuments = m_reading.record && m_reading.record->takesDocuments();
    if (node.name() != Names::item && !takesDocuments) {
        // An XML root is the one child of a document that has no node. The arithmetic wraps for the first.
        walkChildren({top - 1, node.end, Paths::envelope});
        return;
    }
    const PathId path = takesDocuments && node.kind() != Kind::EmptyList ? Paths::record : Paths::envelope;
    if (path == Paths::record && isRejected(top)) {
        leaveOut(top);
        return;
    }
    if (top >= m_first)
        count(path, top, top);
    walkChildren({top, node.end, path});
}

inline void PathAssigner::count(PathId path, NodeId node, NodeId parent)
{
    if (parent < m_first && indexOf(path) >= m_openTallies.size())
        m_openTallies.resize(m_paths.size());
    (parent < m_first ? m_openTallies : m_tallies)[path].add(m_tape[node].tag, parent);
    if (m_tape[node].has(Node::assembled) && !m_paths[path].isMixed)
        m_paths[path].isMixed = holdsMixedContent(node);
    m_pathOf[node] = path;
    if (standsForNoItem(m_tape, node)) [[unlikely]]
        ++m_tallies[path].noItems;
}

/// Siblings often have neighbouring names, which then share cache lines and never a slot.
PathAssigner::Link& PathAssigner::recentLink(PathId parent, NameId name)
{
    return m_recentLinks[(indexOf(name) + indexOf(parent) * 0x9E3779B1) & m_recentMask];
}

inline PathId PathAssigner::pathOfChild(const Frame& parent, NodeId node)
{
    const NameId name = m_tape[node].name();
    if (recentLink(parent.path, name).key != linkKey(parent.path, name)) [[unlikely]]
        recall(parent.path, name);
    const Link& link = recentLink(parent.path, name);
    if (link.action == Action::Step)
        return link.path;
    return link.action == Action::Pair ? pathOfPair(parent.path, node, parent.end) : pathOfRecord(parent.path, node);
}

void PathAssigner::walkChildren(Frame frame)
{
    const NodeId first = m_first;
    const NodeId end = std::min(frame.end, m_end);
    m_stack.clear();
    for (NodeId at = frame.node + 1; at < end;) {
        while (at >= frame.end) {
            frame = m_stack.back();
            m_stack.pop_back();
        }
        if (at % cancelInterval == 0)
            m_job.throwIfCancelled();

        const Node& node = m_tape[at];
        if (node.end <= first) {
            at = node.end;
            continue;
        }
        const PathId path = node.name() == Names::text ? Catalog::noPath : pathOfChild(frame, at);
        if (path == Catalog::noPath || (m_hasDamage && (path == Paths::record ? isRejected(at) : isDamagedLeaf(at)))) {
            leaveOut(at);
            at = node.end;
            continue;
        }
        if (at >= first)
            count(path, at, path == Paths::record ? at : frame.node);
        if (path == Paths::record && !m_paths[frame.path].inEnvelope) {
            m_nestedRecords.push_back(at);
            at = node.end;
            continue;
        }
        if (node.end > at + 1) {
            m_stack.push_back(Frame(frame));
            frame = {at, node.end, path};
        }
        ++at;
    }
}

void PathAssigner::leaveOut(NodeId node)
{
    if (m_tape[node].end == node + 1)
        m_pathOf[node] = Catalog::noPath;
    else
        std::fill(m_pathOf + std::max(node, m_first), m_pathOf + std::min(m_tape[node].end, m_end), Catalog::noPath);
}

/// Damage belongs to the innermost record that holds it.
bool PathAssigner::isRejected(NodeId record) const
{
    return std::ranges::any_of(m_tape.damageIn(record), [&](NodeId damaged) {
        for (NodeId at = record + 1; at <= damaged; at = m_tape[at].end <= damaged ? m_tape[at].end : at + 1) {
            if (m_tape[at].end > damaged && m_reading.record->matchesNested(m_tape.names()[m_tape[at].name()]))
                return false;
        }
        return true;
    });
}

/// An element in the envelope that has lost its text must not pass for an empty one.
bool PathAssigner::isDamagedLeaf(NodeId node) const
{
    return m_tape[node].end == node + 1 && !m_tape.damageIn(node).empty();
}

void PathAssigner::recall(PathId parent, NameId name)
{
    // All members of a map share one link, so that their names cost nothing here.
    const bool isMember = isMap(parent) && m_tape.names().roleOf(name) == Role::Child;
    const NameId step = isMember ? Route::anyMember : name;
    const auto note = [&](Action action, PathId path = {}) {
        recentLink(parent, name) = {linkKey(parent, name), path, action};
    };
    if (const auto other = m_otherActions.find(linkKey(parent, step)); other != m_otherActions.end())
        return note(other->second);
    if (const auto child = m_children.find(linkKey(parent, step)); child != m_children.end())
        return note(Action::Step, child->second);
    makeRoomForLinks(m_children.size() + m_otherActions.size());
    const Action action = actionOf(parent, step);
    if (action == Action::Step)
        return note(action, plainChild(parent, step));
    m_otherActions.emplace(linkKey(parent, step), action);
    note(action);
}

/// Prepares for a step that has not been met before.
PathAssigner::Action PathAssigner::actionOf(PathId parent, NameId step)
{
    if (isRecord(parent, step)) {
        m_recordName = m_recordName.value_or(step == Route::anyMember ? Names::item : step);
        if (m_paths[parent].inEnvelope)
            m_recordParents.insert(parent);
        if (step == Route::anyMember)
            keyPathOf(Paths::record);
        return Action::Record;
    }
    const PairFold* fold = foldOf(parent, step);
    if (fold == nullptr)
        return Action::Step;
    pairList(parent, step, *fold);
    return Action::Pair;
}

void PathAssigner::makeRoomForLinks(std::size_t links)
{
    const std::size_t size = std::clamp(std::bit_ceil(links * 8), fewestRecentLinks, mostRecentLinks);
    if (size > m_recentLinks.size()) {
        m_recentLinks.assign(size, {});
        m_recentMask = size - 1;
    }
}

const PairFold* PathAssigner::foldOf(PathId parent, NameId name) const
{
    if (!m_listNames.contains(name))
        return nullptr;
    Route route = routeOf(m_paths, parent);
    route.names.push_back(name);
    const auto found = m_reading.pairs.find(route);
    return found != m_reading.pairs.end() ? &found->second : nullptr;
}

bool PathAssigner::isRecord(PathId parent, NameId name) const
{
    if (!m_reading.record)
        return false;
    const auto nameOf = [&](NameId id) { return m_tape.names()[id == Route::anyMember ? Names::item : id]; };
    if (!m_paths[parent].inEnvelope)
        return m_reading.record->matchesNested(nameOf(name));
    std::vector<Name> names;
    for (const NameId step : routeOf(m_paths, parent).names)
        names.push_back(nameOf(step));
    names.push_back(nameOf(name));
    return m_reading.record->matches(names);
}

PathId PathAssigner::pathOfRecord(PathId parent, NodeId node)
{
    return standsForNoItem(m_tape, node) && !isMap(parent) ? plainChild(parent, m_tape[node].name()) : Paths::record;
}

PathId PathAssigner::pathOfPair(PathId parent, NodeId node, NodeId end)
{
    const NameId element = m_tape[node].name();
    PairList& list = *m_pairLists.at(linkKey(parent, element));
    if (!list.isNext(node)) {
        for (const std::uint32_t number : list.readAhead(node, end)) {
            // The path of a pair's first child is usually the next, and holds its name.
            if (const std::optional<PathId> pair = list.entry(number).path;
                pair && indexOf(*pair) + 1 < m_tallies.size()) {
                __builtin_prefetch(&m_tallies[*pair]);
                __builtin_prefetch(&m_tallies[PathId{indexOf(*pair) + 1}].repeatedTags);
                __builtin_prefetch(&recentLink(*pair, list.fold().name.front()));
            }
        }
    }
    const PathId pair = pairChild(parent, element, list.take());
    if (!list.fold().label.empty() && m_paths[pair].kind == StepKind::Pair && m_paths[pair].label.empty())
        m_paths[pair].label = list.labelOf(node);
    return pair;
}

PairList& PathAssigner::pairList(PathId parent, NameId element, const PairFold& fold)
{
    std::unique_ptr<PairList>& list = m_pairLists[linkKey(parent, element)];
    if (!list)
        list = std::make_unique<PairList>(m_tape, fold);
    return *list;
}

/// An item without a name stays an item of the list.
PathId PathAssigner::pairChild(PathId parent, NameId element, const PairList::Entry& entry)
{
    if (entry.path)
        return *entry.path;
    if (entry.name.empty())
        return entry.path.emplace(plainChild(parent, element));
    const PathId pair = entry.path.emplace(addPath(parent, StepKind::Pair, element));
    m_paths[pair].pairName = entry.name;
    return pair;
}

PathId PathAssigner::plainChild(PathId parent, NameId name)
{
    const auto [child, isNew] = m_children.try_emplace(linkKey(parent, name));
    if (isNew && name == Route::anyMember) {
        child->second = addPath(parent, StepKind::Member, Names::item);
        keyPathOf(child->second);
    } else if (isNew) {
        child->second = addPath(parent, StepKind::Named, name);
        if (m_children.size() > maxNamesInGroup && m_paths[parent].children.size() > maxNamesInGroup &&
            !m_paths[child->second].isAttribute && !isMap(parent))
            throw Flood({routeOf(m_paths, parent)});
    }
    return child->second;
}

PathId PathAssigner::addPath(PathId parent, StepKind kind, NameId name)
{
    if (m_paths.size() == maxPaths)
        throwTooManyPaths();
    const auto id = static_cast<PathId>(m_paths.size());
    m_paths.resize(m_paths.size() + 1);
    Path& path = m_paths[id];
    path.parent = parent;
    path.kind = kind;
    path.name = name;
    path.depth = m_paths[parent].depth + 1;
    path.inEnvelope = m_paths[parent].inEnvelope;
    path.isAttribute = kind == StepKind::Key || m_tape.names().roleOf(name) == Role::Attribute;
    m_paths[parent].children.push_back(id);
    m_tallies.resize(m_paths.size());
    m_isMap.add(!m_reading.maps.empty() && m_reading.maps.contains(routeOf(m_paths, id)));
    return id;
}

/// Each flood costs another pass, so it names all the widest groups at once, and only those that are worth one.
void PathAssigner::throwTooManyPaths() const
{
    struct Group {
        std::size_t names = 0;
        std::size_t paths = 0;         ///< At and below its named members.
        std::size_t largestMember = 0; ///< Its paths stay, at the least, in a map.
        std::size_t below = 0;
    };
    IdVector<PathId, Group> groups(m_paths.size(), Group());
    for (std::size_t index = m_paths.size(); index-- > 2;) {
        const auto id = static_cast<PathId>(index);
        const std::size_t paths = groups[id].below + 1;
        Group& group = groups[m_paths[id].parent];
        group.below += paths;
        if (m_paths[id].kind == StepKind::Named && !m_paths[id].isAttribute) {
            ++group.names;
            group.paths += paths;
            group.largestMember = std::max(group.largestMember, paths);
        }
    }
    std::vector<PathId> worthFolding;
    std::size_t mostNames = 0;
    for (const PathId id : m_paths.ids()) {
        const Group& group = groups[id];
        if (!isMap(id) && group.names >= fewestFloodingNames && group.paths - group.largestMember >= maxPaths / 100) {
            worthFolding.push_back(id);
            mostNames = std::max(mostNames, group.names);
        }
    }
    std::vector<Route> routes;
    for (const PathId id : worthFolding) {
        if (groups[id].names * 2 > mostNames)
            routes.push_back(routeOf(m_paths, id));
    }
    if (!routes.empty())
        throw Flood(std::move(routes));
    throw Error(fmt::format("the input has more than {} different paths", formatCount(maxPaths)),
                "Choose the record with --record, or switch folds off");
}

PathId PathAssigner::keyPathOf(PathId member)
{
    if (const std::optional<PathId> known = m_paths[member].keyPath)
        return *known;
    const PathId key = addPath(member, StepKind::Key, Names::item);
    m_paths[member].keyPath = key;
    return key;
}

bool PathAssigner::holdsMixedContent(NodeId node) const
{
    for (NodeId child = node + 1; child < m_tape[node].end; child = m_tape[child].end) {
        if (m_tape.names().roleOf(m_tape[child].name()) == Role::Child)
            return true;
    }
    return false;
}

std::optional<std::string> PathAssigner::defaultOf(const Path& attribute) const
{
    const NameId element =
        attribute.parent == Paths::record ? m_recordName.value_or(Names::item) : m_paths[attribute.parent].name;
    const auto& defaults = m_tape.declarations().defaults;
    const auto found =
        defaults.find({std::string(m_tape.names()[element].local), std::string(m_tape.names()[attribute.name].local)});
    return found != defaults.end() ? std::optional(found->second) : std::nullopt;
}

Paths PathAssigner::finish()
{
    for (const PathId id : m_paths.ids()) {
        Path& path = m_paths[id];
        const PathTally& tally = m_tallies[id];
        if (path.kind == StepKind::Key) {
            path.nodeCount = path.parentCount = m_paths[path.parent].nodeCount;
            path.minRepeat = path.maxRepeat = 1;
            path.hasValues = true;
            continue;
        }
        path.nodeCount = tally.nodes;
        path.parentCount = tally.parents;
        path.minRepeat = tally.shortestRun();
        path.maxRepeat = tally.most;
        path.isList = tally.most > 1;
        path.isInArray = (tally.tags & Node::inArray) != 0;
        path.repeatsOutsideArray = (tally.repeatedTags & Node::inArray) == 0;
        if (path.isAttribute && !m_tape.declarations().defaults.empty())
            path.defaultValue = defaultOf(path);
        path.hasValues = (tally.tags & Node::kindMask) != 0;
    }
    for (const PathId id : m_paths.ids()) {
        if (m_paths[id].kind != StepKind::Pair)
            continue;
        const PairFold& fold = m_pairLists.at(linkKey(m_paths[id].parent, m_paths[id].name))->fold();
        markAsNaming(m_paths, id, fold.name);
        if (fold.labelIsFixed) {
            markAsNaming(m_paths, id, fold.label);
            markAsNaming(m_paths, id, fold.name);
        }
    }
    m_paths.settleOrder();
    return std::move(m_paths);
}

} // namespace pathlens

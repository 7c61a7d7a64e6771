#include "core/profile/detection/record_finder.h"

#include "core/base/text.h"
#include "core/profile/folds/pair_finder.h"
#include "core/profile/paths/interpreter.h"
#include "core/profile/paths/name_hints.h"
#include "core/profile/values/distinct_texts.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

namespace pathlens {
namespace {

/// Instances that hold this many items each, on average, may be mere wrappers around them.
constexpr double largeList = 20;
constexpr std::size_t mostOtherLists = 12;

/// A record's instances: those of one path, of several siblings, or of one name at any depth.
struct RecordList {
    std::vector<PathId> paths;
    bool isRecursive = false;
    double records = 0;
    double values = 0;
};

class RecordFinder {
public:
    RecordFinder(const std::shared_ptr<const Tape>& tape, PathScan& scan, const Job& job)
        : m_tape(tape), m_paths(scan.paths), m_recordCounts(scan.recordCounts), m_pathOf(scan.pathOf), m_job(job),
          m_values(m_paths.size(), 0.0)
    {
        for (std::size_t index = m_paths.size(); index-- > 1;) {
            const auto id = static_cast<PathId>(index);
            const bool isLeaf = m_paths[id].hasValues && (m_paths[id].children.empty() || m_paths[id].depth > 0);
            m_values[id] += isLeaf ? m_paths[id].nodeCount : 0;

            if (m_paths[id].depth > 0)
                m_values[m_paths[id].parent] += m_values[id];
        }
    }

    std::vector<Candidate> run()
    {
        std::vector<Candidate> choices{describe(choose())};
        // The lists beside the record come first: those inside it have their views already.
        std::vector<std::tuple<bool, double, PathId>> lists;
        for (const PathId id : m_paths.inTreeOrder(Paths::envelope)) {
            const auto holdsIt = [&](PathId chosen) { return id != chosen && m_paths.isWithin(id, chosen); };
            if (m_paths[id].isList && hasFields(id) && !isInsideItsLike(id))
                lists.emplace_back(std::ranges::any_of(m_chosen, holdsIt), -m_values[id], id);
        }
        std::ranges::sort(lists);
        std::vector<RecordList> others;
        for (const auto& list : std::span(lists).first(std::min(lists.size(), mostOtherLists)))
            others.push_back(candidateOf(std::get<PathId>(list)));
        const RecordList documents = documentCandidate();
        others.insert(documents.records > 1 ? others.begin() : others.end(), documents);
        for (const RecordList& other : others) {
            Candidate choice = describe(other);
            if (std::ranges::count(choices, choice.setting, &Candidate::setting) == 0)
                choices.push_back(std::move(choice));
        }
        return choices;
    }

private:
    RecordList choose()
    {
        RecordList current = documentCandidate();
        while (std::optional<RecordList> inner = stepInside(current))
            current = std::move(*inner);
        m_chosen = current.paths;
        return current;
    }

    /// Each document: the JSON values at the top, or the XML roots.
    [[nodiscard]] RecordList documentCandidate() const
    {
        const Path& top = m_paths[Paths::envelope];
        if (top.nodeCount != 0 || top.children.empty())
            return {{Paths::envelope},
                    false,
                    static_cast<double>(m_recordCounts[Paths::envelope]),
                    m_values[Paths::envelope]};
        return plainCandidate({top.children.begin(), top.children.end()});
    }

    [[nodiscard]] RecordList plainCandidate(std::vector<PathId> paths) const
    {
        RecordList candidate{std::move(paths)};
        for (const PathId id : candidate.paths) {
            candidate.records += m_recordCounts[id];
            candidate.values += m_values[id];
        }
        return candidate;
    }

    /// The instances of a path, with those of the same name that they contain, if those are of the same make.
    [[nodiscard]] RecordList candidateOf(PathId id) const
    {
        RecordList candidate = plainCandidate({id});
        if (m_paths[id].kind != StepKind::Named || m_paths[id].name == Names::item)
            return candidate;
        const auto isLikeIt = [&](PathId below) {
            return m_paths[below].name == m_paths[id].name && resembles(id, below);
        };
        candidate.isRecursive = std::ranges::any_of(m_paths[id].children, [&](PathId child) {
            return isLikeIt(child) ||
                   (m_paths[child].children.size() == 1 && isLikeIt(m_paths[child].children.front()));
        });
        if (!candidate.isRecursive)
            return candidate;
        for (const PathId below : m_paths.inTreeOrder(id).subspan(1))
            candidate.records += m_paths[below].name == m_paths[id].name ? m_recordCounts[below] : 0;
        return candidate;
    }

    /// The better record inside the current one, if the current one only wraps it.
    std::optional<RecordList> stepInside(const RecordList& current)
    {
        if (current.isRecursive)
            return std::nullopt;
        const PathId outer = heaviest(current.paths);
        const bool isDocument = m_paths[outer].depth <= (m_paths[Paths::envelope].nodeCount == 0 ? 1 : 0);
        if (current.paths.size() > 1 && (!isDocument || m_values[outer] < 0.5 * current.values))
            return std::nullopt;
        if (current.paths.size() == 1 && candidateOf(outer).isRecursive)
            return candidateOf(outer);

        std::optional<RecordList> list = listInside(outer);
        if (list && wraps(outer, *list, isDocument))
            return list;
        if (const std::optional<PathId> body = bodyOf(outer, isDocument))
            return plainCandidate({*body});
        return std::nullopt;
    }

    /// The outermost list below a path that holds the most values, with the siblings that belong to it.
    std::optional<RecordList> listInside(PathId outer)
    {
        std::optional<RecordList> best;
        m_valuesInLists = 0;
        for (std::vector<PathId> pending{outer}; !pending.empty();) {
            const PathId parent = pending.back();
            pending.pop_back();
            std::vector<RecordList> found;
            const RecordList family = siblingsUnder(parent);
            if (family.paths.size() > 1)
                found.push_back(family);
            for (const PathId child : m_paths[parent].children) {
                if (family.paths.size() > 1 && std::ranges::count(family.paths, child) != 0)
                    continue;
                if (m_paths[child].isList
                        ? couldBeRecord(child, outer)
                        : containsItself(child) || (m_values[child] >= 0.5 * m_values[outer] && isListOfOne(child)))
                    found.push_back(candidateOf(child));
                else if (!m_paths[child].isList && !m_paths[child].children.empty())
                    pending.push_back(child);
            }
            for (RecordList& candidate : found) {
                m_valuesInLists += candidate.values;
                if (!best || candidate.values > best->values)
                    best = std::move(candidate);
            }
        }
        return best;
    }

    [[nodiscard]] bool containsItself(PathId id) const
    {
        const auto hasSameName = [&](PathId child) { return m_paths[child].name == m_paths[id].name; };
        return std::ranges::any_of(m_paths[id].children, hasSameName) && candidateOf(id).isRecursive;
    }

    /// An array says that there could be more like its one item, unless a converter has put every value in one.
    bool isListOfOne(PathId id)
    {
        const Path& path = m_paths[id];
        const auto isBare = [&](PathId child) { return m_paths[child].hasValues && !m_paths[child].isInArray; };
        return path.isInArray && path.nodeCount == 1 && std::ranges::any_of(path.children, isBare) && hasIdentifier(id);
    }

    /// Bare values are records only where a document has nothing else.
    [[nodiscard]] bool couldBeRecord(PathId list, PathId outer) const
    {
        const Path& path = m_paths[list];
        const bool isAllThereIs =
            path.parent == outer && m_paths[outer].nodeCount == 1 && m_values[list] == m_values[outer];
        if (hasFields(list))
            return !path.hasValues || (path.parent == outer && path.depth <= 2) || path.nodeCount >= 5;
        return isAllThereIs && (m_paths[outer].depth <= 1 || path.nodeCount >= largeList) && !isTopLevelItem();
    }

    [[nodiscard]] bool hasFields(PathId id) const
    {
        return std::ranges::any_of(m_paths[id].children, [&](PathId child) {
            return m_paths[child].name != Names::item || m_paths[child].kind == StepKind::Key || hasFields(child);
        });
    }

    [[nodiscard]] bool isTopLevelItem() const { return m_tape->size() != 0 && (*m_tape)[0].has(Node::inArray); }

    [[nodiscard]] bool isInsideItsLike(PathId id) const
    {
        for (PathId step = m_paths[id].parent; m_paths[step].depth > 0; step = m_paths[step].parent) {
            if (m_paths[step].name == m_paths[id].name)
                return true;
        }
        return false;
    }

    /// Whether the instances of `outer` are a few wrappers around the list, rather than records that have it.
    bool wraps(PathId outer, const RecordList& list, bool isDocument)
    {
        const double instances = m_paths[outer].nodeCount;
        const double share = list.values / m_values[outer];
        const double itemsEach = list.records / instances;
        const bool isLone = instances == 1 && !isTopLevelItem() && !isListOfOne(outer);
        if (isLone && m_valuesInLists == m_values[outer] && (isDocument || share == 1))
            return true;
        if (isLone)
            return m_valuesInLists >= 0.4 * m_values[outer] || itemsEach >= largeList || !hasOwner(list, outer);
        if (share < 0.5)
            return false;
        // The questions about values come last, since they cost a pass over the tape.
        const bool isFew = instances <= 10 || itemsEach >= 2 * instances;
        const auto holdsMany = [&] {
            return itemsEach >= largeList && share >= 0.8 &&
                   (isFew || (isDocument && hasIdentifier(heaviest(list.paths))));
        };
        const std::optional<bool> ifNameless = wrapsIfNameless(outer, list, isDocument);
        return (ifNameless && !hasIdentifier(outer) ? *ifNameless : holdsMany()) && !itemsNameAttributes(list);
    }

    /// Whether `outer`, or a group between it and the list, has an identifier, as a delivery of one record does.
    bool hasOwner(const RecordList& list, PathId outer)
    {
        for (PathId group = list.paths.front(); group != outer;) {
            group = m_paths[group].parent;
            if (hasIdentifier(group))
                return true;
        }
        return false;
    }

    /// The verdict for instances without an identifier, where that lack says anything.
    [[nodiscard]] std::optional<bool> wrapsIfNameless(PathId outer, const RecordList& list, bool isDocument) const
    {
        const double instances = m_paths[outer].nodeCount;
        const double itemsEach = list.records / instances;
        // An XML root is a wrapper more often than a line of JSON is.
        if (isDocument && !isTopLevelItem() && m_tape->isQuoted(0))
            return itemsEach >= (instances <= 10 ? 3 : 10) && list.records >= 10;
        if (isDocument && !isTopLevelItem())
            return list.values >= 0.8 * m_values[outer] || itemsEach >= 3;
        return m_values[outer] == list.values ? std::optional(itemsEach >= 10) : std::nullopt;
    }

    /// The one group in a wrapper that has nothing else but a header.
    std::optional<PathId> bodyOf(PathId outer, bool isDocument)
    {
        const Path& path = m_paths[outer];
        if (path.children.empty())
            return std::nullopt;
        const PathId body = heaviest(path.children);
        const bool isXml = !m_tape->isQuoted(0);
        if (m_paths[body].isList || !hasFields(body) || m_paths[body].hasValues ||
            m_paths[body].nodeCount < path.nodeCount)
            return std::nullopt;
        const auto isWrapping = [&](PathId child) {
            return child == body || hintsOf(m_paths, m_tape->names(), child).isHeader ||
                   (isDocument && isXml && m_paths[child].isAttribute);
        };
        if (!std::ranges::all_of(path.children, isWrapping))
            return std::nullopt;
        // One lone record is taken from just inside the XML root: there is no evidence for going deeper.
        if (path.nodeCount == 1)
            return isXml && (m_paths[body].depth <= 2 || path.children.size() > 1 || hasIdentifier(body))
                       ? std::optional(body)
                       : std::nullopt;
        const bool isOnePerDocument = path.nodeCount == documentCandidate().records;
        return isOnePerDocument && isXml && !hasIdentifier(outer, body) ? std::optional(body) : std::nullopt;
    }

    /// The children that are records side by side: they are of one make, or come in mixed order.
    RecordList siblingsUnder(PathId parent)
    {
        std::vector<PathId> groups;
        for (const PathId child : m_paths[parent].children) {
            if (hasFields(child) && !hintsOf(m_paths, m_tape->names(), child).isHeader)
                groups.push_back(child);
        }
        if (groups.size() < 2 || m_tape->isQuoted(0))
            return {};
        const PathId main = heaviest(groups);
        const bool hasList = std::ranges::any_of(groups, [&](PathId group) { return m_paths[group].isList; });
        if (!hasList && m_paths[parent].depth != 1)
            return {};
        // Deep in a document, a lesser list that shares a few fields is more often a summary than a kind of record.
        const auto isOneMake = [&](PathId group) {
            return group == main || (resembles(main, group) && (m_paths[parent].depth <= 2 || resembles(group, main)));
        };
        std::vector<PathId> family;
        for (const PathId group : groups) {
            if (isOneMake(group) || (hasList && m_paths[parent].nodeCount <= 10 && isMixedWith(main, group)))
                family.push_back(group);
            else if (m_paths[group].isList || !hasList)
                return {};
        }
        return plainCandidate(std::move(family));
    }

    /// Whether most of what the second group holds has names that the first one holds too.
    [[nodiscard]] bool resembles(PathId first, PathId second) const
    {
        absl::flat_hash_set<NameId> names;
        for (const PathId child : m_paths[first].children)
            names.insert(m_paths[child].name);
        double shared = 0;
        double all = 0;
        for (const PathId child : m_paths[second].children) {
            all += m_paths[child].parentCount;
            shared += names.contains(m_paths[child].name) ? m_paths[child].parentCount : 0;
        }
        return shared > 0 && shared >= 0.5 * all;
    }

    /// Whether, under one parent, either name comes back after the other.
    bool isMixedWith(PathId first, PathId second)
    {
        const PathIndex& pathIndex = indexed();
        for (const NodeId parent : pathIndex.nodes(m_paths[first].parent)) {
            int changes = 0;
            PathId last = PathIndex::noPath;
            for (NodeId child = parent + 1; child < (*m_tape)[parent].end; child = (*m_tape)[child].end) {
                const PathId path = pathIndex.pathOf(child);
                if ((path == first || path == second) && std::exchange(last, path) != path && ++changes == 3)
                    return true;
            }
        }
        return false;
    }

    /// Whether a field of its own, named like an identifier or a name, tells the instances apart.
    bool hasIdentifier(PathId group, std::optional<PathId> except = std::nullopt)
    {
        return std::ranges::any_of(m_paths[group].children, [&](PathId child) {
            const Path& path = m_paths[child];
            const NameHints hints = hintsOf(m_paths, m_tape->names(), child);
            if (child == except || !path.hasValues || path.isList || path.nodeCount < m_paths[group].nodeCount ||
                (!hints.isIdentifier && !hints.isName))
                return false;
            // The first nodes tell a constant from an identifier, and reading them needs no index.
            return path.nodeCount == 1 || hasVariedValues(child);
        });
    }

    bool hasVariedValues(PathId path)
    {
        const PathIndex& pathIndex = indexed();
        const std::span<const NodeId> nodes = pathIndex.nodes(path).first(std::min(m_paths[path].nodeCount, 1000U));
        DistinctTexts texts;
        for (const NodeId node : nodes)
            texts.add(pathIndex.value(path, node).text);
        return std::size_t{texts.size()} * 2 > nodes.size();
    }

    /// Pairs are the attributes of what holds them, however many there are.
    bool itemsNameAttributes(const RecordList& list)
    {
        const PathId items = heaviest(list.paths);
        const std::vector<PairCandidate> pairs = findPairs(indexed(), items, m_job);
        return !pairs.empty() && pairs.front().list == items && pairs.front().isClear;
    }

    /// The survey with an index of its nodes, which is dear, so only doubtful cases ask for it.
    const PathIndex& indexed()
    {
        if (!m_indexed)
            m_indexed = interpret(m_tape, {m_paths.without({}), std::move(m_pathOf)}, m_job);
        return *m_indexed;
    }

    [[nodiscard]] PathId heaviest(std::span<const PathId> paths) const
    {
        return *std::ranges::max_element(paths, {}, [&](PathId id) { return m_values[id]; });
    }

    [[nodiscard]] Candidate describe(const RecordList& candidate) const
    {
        const Path& first = m_paths[candidate.paths.front()];
        const std::string parent(first.depth <= 1 ? "" : m_paths[first.parent].text);
        Candidate choice{std::string(first.text), std::string(first.depth == 0 ? "document" : first.step)};
        if (candidate.isRecursive) {
            choice.setting = fmt::format("{}//{}", parent, first.step);
        } else if (candidate.paths.size() > 1) {
            const auto elements = std::ranges::count_if(m_paths[first.parent].children,
                                                        [&](PathId child) { return !m_paths[child].isAttribute; });
            std::vector<std::string_view> steps;
            for (const PathId id : candidate.paths)
                steps.push_back(m_paths[id].step);
            choice.name = std::cmp_equal(elements, steps.size()) ? "*" : fmt::format("{}", fmt::join(steps, "|"));
            choice.setting = parent + '/' + choice.name;
        }
        if (choice.name == "*")
            choice.name = first.depth <= 1 ? "each entry" : fmt::format("{}/*", m_paths[first.parent].step);
        else if (first.depth == 0 && candidate.records > 1)
            choice.name = isTopLevelItem() ? "array item" : "document";
        const auto count = [](double number) { return static_cast<std::uint64_t>(number); };
        choice.reason = fmt::format("{}{} {} of the values",
                                    formatCount(count(candidate.records), "record that holds", "records that hold"),
                                    candidate.isRecursive ? ", one inside another," : "",
                                    formatShare(count(candidate.values), count(m_values[Paths::envelope])));
        return choice;
    }

    std::shared_ptr<const Tape> m_tape;
    const Paths& m_paths;
    const IdVector<PathId, std::uint32_t>& m_recordCounts;
    Array<PathId>& m_pathOf;
    const Job& m_job;
    IdVector<PathId, double> m_values; ///< At and below each path.

    double m_valuesInLists = 0; ///< In all the lists that `listInside` last saw.
    std::vector<PathId> m_chosen;
    std::shared_ptr<const PathIndex> m_indexed;
};

} // namespace

std::vector<Candidate> findRecordCandidates(const std::shared_ptr<const Tape>& tape, PathScan& scan, const Job& job)
{
    return RecordFinder(tape, scan, job).run();
}

} // namespace pathlens

#include "core/profile/detection/record_finder.h"

#include "core/profile/detection/record_lists.h"

namespace pathlens {
namespace {

// Shares are of the values, without those of an inline schema.

/// A list with less than this share is only a part of the instances that hold it.
constexpr double mainShare = 0.5;
/// A list with this share leaves its holders little more than a heading.
constexpr double nearlyAllShare = 0.8;
/// In one lone document, lists with this share are what it delivers, even if it has an identifier itself.
constexpr double deliveredShare = 0.4;

/// Instances that hold this many items each, on average, may be mere wrappers around them.
constexpr double largeList = 20;
/// So few instances are more likely pages or sections than a catalog's records.
constexpr double fewInstances = 10;
/// Without an identifier, this many items each make a few documents wrappers.
constexpr double smallList = 3;
/// Many documents, or groups within one, need this many.
constexpr double mediumList = 10;
/// Items with text of their own are mostly annotated values, unless there are this many, or they lie at the top.
constexpr std::uint32_t fewestRecordsWithText = 5;
/// The depth of an XML root's children.
constexpr std::uint16_t justInsideRoot = 2;
/// A group with this many fields beside its list describes a thing. The heading of a delivery has fewer.
constexpr std::size_t fewestFieldsOfThing = 12;
/// A feed and its entry both have a title and a link.
constexpr std::ptrdiff_t fewestFieldsOfFeed = 2;

/// The choice, and its runners-up.
constexpr std::size_t mostRecordChoices = 1 + mostRunnersUp;
/// Of those, the groups that could be the one record of a delivery.
constexpr std::size_t mostLoneRecords = 2;

class RecordFinder {
public:
    RecordFinder(const std::shared_ptr<const Tape>& tape, PathScan& scan, const Job& job) : m_shape(tape, scan, job) {}

    std::vector<Candidate> run()
    {
        RecordList outermost = documentList(m_shape);
        while (std::optional<RecordList> inner = stepInside(outermost))
            outermost = std::move(*inner);

        // What widens the choice comes before it, and leaves it as the first runner-up.
        std::vector<RecordList> lists{outermost};
        const PathId main = m_shape.heaviest(outermost.paths);
        if (std::optional<RecordList> things = thingsInHierarchy(m_shape, main))
            lists.insert(m_shape.hasIdentifier(main) ? lists.end() : lists.begin(), std::move(*things));
        else if (outermost.paths.size() == 1 && outermost.form == RecordList::Form::Plain)
            lists.insert(lists.begin(), withSimilarLists(m_shape, main));

        std::vector<Candidate> choices;
        const auto offer = [&](const RecordList& list) {
            Candidate choice = describeList(m_shape, list);
            if (std::ranges::count(choices, choice.setting, &Candidate::setting) == 0)
                choices.push_back(std::move(choice));
        };
        std::ranges::for_each(lists, offer);
        const RecordList documents = documentList(m_shape);
        if (documents.records > 1)
            offer(documents);
        // However many lists there are, the guess keeps room for the lone records and the document.
        std::vector<RecordList> last = loneRecords(outermost);
        last.push_back(documents);
        for (const PathId id : otherLists(lists.front())) {
            if (choices.size() + last.size() >= mostRecordChoices)
                std::ranges::for_each(std::exchange(last, {}), offer);
            offer(listAt(m_shape, id));
        }
        std::ranges::for_each(last, offer);
        return choices;
    }

private:
    /// The lists beside the record come first: those inside it have their views already.
    [[nodiscard]] std::vector<PathId> otherLists(const RecordList& chosen) const
    {
        std::vector<std::tuple<bool, double, PathId>> ranked;
        for (const PathId id : m_shape.paths().inTreeOrder(Paths::envelope)) {
            if (!m_shape[id].isList || m_shape.isInSchema(id) || isInsideItsLike(id))
                continue;
            const auto holdsIt = [&](PathId record) { return id != record && m_shape.paths().isWithin(id, record); };
            const bool isInside = std::ranges::any_of(chosen.paths, holdsIt);
            const bool isMain = m_shape[id].name != Names::item && isMainPartOf(id, Paths::envelope);
            if (m_shape.hasFields(id) || isMain)
                ranked.emplace_back(isInside, -m_shape.weight(id), id);
        }
        std::ranges::sort(ranked);
        std::vector<PathId> lists;
        for (const auto& list : std::span(ranked).first(std::min(ranked.size(), mostRecordChoices)))
            lists.push_back(std::get<PathId>(list));
        return lists;
    }

    /// The groups that come once in their parent, and could be a record: those with an identifier that hold most of
    /// the input, and those that are named or written as the one item of a list.
    [[nodiscard]] std::vector<RecordList> loneRecords(const RecordList& chosen) const
    {
        std::vector<RecordList> found;
        const double documents = documentList(m_shape).records;
        for (const PathId id : m_shape.paths().inTreeOrder(Paths::envelope)) {
            const Path& path = m_shape[id];
            if (path.children.empty() || path.isList || path.nodeCount > documents || isDocument(id) ||
                id == chosen.paths.front() || m_shape.isInSchema(id) || found.size() == mostLoneRecords)
                continue;
            const auto identifies = [&](PathId child) { return m_shape.couldIdentify(child); };
            if (m_shape.hints(id).isRecord || (isMainPartOf(id, Paths::envelope) &&
                                               (path.isInArray || std::ranges::any_of(path.children, identifies))))
                found.push_back(plainList(m_shape, {id}));
        }
        return found;
    }

    [[nodiscard]] bool isDocument(PathId id) const
    {
        return m_shape[id].depth <= (m_shape[Paths::envelope].nodeCount == 0 ? 1 : 0);
    }

    [[nodiscard]] bool isMainPartOf(PathId part, PathId whole) const
    {
        return m_shape.weight(part) >= mainShare * m_shape.weight(whole);
    }

    /// The better record inside the current one, if the current one only wraps it.
    std::optional<RecordList> stepInside(const RecordList& current)
    {
        if (current.form != RecordList::Form::Plain)
            return std::nullopt;
        const PathId outer = m_shape.heaviest(current.paths);
        if (current.paths.size() > 1 && (!isDocument(outer) || m_shape.weight(outer) < mainShare * current.weight))
            return std::nullopt;
        if (RecordList own = listAt(m_shape, outer); current.paths.size() == 1 && own.form != RecordList::Form::Plain)
            return own;

        if (ListsInside lists = listsInside(outer); lists.heaviest && wraps(outer, *lists.heaviest, lists.weight))
            return std::move(lists.heaviest);
        if (const std::optional<PathId> body = bodyOf(outer))
            return plainList(m_shape, {*body});
        return std::nullopt;
    }

    /// The outermost lists below a path, each with the siblings that belong to it.
    struct ListsInside {
        std::optional<RecordList> heaviest;
        double weight = 0; ///< Of them all.
    };

    ListsInside listsInside(PathId outer)
    {
        ListsInside lists;
        const auto add = [&](RecordList list) {
            lists.weight += list.weight;
            if (!lists.heaviest || list.weight > lists.heaviest->weight)
                lists.heaviest = std::move(list);
        };
        for (std::vector<PathId> pending{outer}; !pending.empty();) {
            const PathId parent = pending.back();
            pending.pop_back();
            const RecordList family = siblingsUnder(m_shape, parent);
            if (family.paths.size() > 1)
                add(family);
            for (const PathId child : m_shape[parent].children) {
                if (m_shape.isInSchema(child) ||
                    (family.paths.size() > 1 && std::ranges::count(family.paths, child) != 0))
                    continue;
                if (m_shape[child].isList ? couldBeRecord(child, outer)
                                          : containsItself(child) || isLoneEntry(child) ||
                                                (isMainPartOf(child, outer) && isListOfOne(child)))
                    add(listAt(m_shape, child));
                else if (!m_shape[child].isList && !m_shape[child].children.empty())
                    pending.push_back(child);
            }
        }
        return lists;
    }

    [[nodiscard]] bool containsItself(PathId id) const
    {
        const auto hasSameName = [&](PathId child) { return m_shape[child].name == m_shape[id].name; };
        return std::ranges::any_of(m_shape[id].children, hasSameName) &&
               listAt(m_shape, id).form == RecordList::Form::Recursive;
    }

    /// An array says that there could be more like its one item, unless a converter has put every value in one.
    [[nodiscard]] bool isOnlyItemOfArray(PathId id) const
    {
        const auto isBare = [&](PathId child) { return m_shape[child].hasValues && !m_shape[child].isInArray; };
        return m_shape[id].isInArray && m_shape[id].nodeCount == 1 && std::ranges::any_of(m_shape[id].children, isBare);
    }

    /// The one item of a list, with an identifier. XML has no arrays, and says it with names.
    bool isListOfOne(PathId id)
    {
        const Path& path = m_shape[id];
        if (path.nodeCount != 1 || path.children.empty())
            return false;
        const bool isNamedSo = !m_shape.isJson() && !isDocument(id) && m_shape.hints(id).isRecord;
        return isLoneEntry(id) || ((isNamedSo || isOnlyItemOfArray(id)) && m_shape.hasIdentifier(id));
    }

    /// A feed describes itself in the words of its entries, and may say more about itself than its only entry does.
    bool isLoneEntry(PathId id)
    {
        if (m_shape[id].nodeCount != 1 || m_shape[id].children.empty() ||
            !(m_shape[id].isInArray ? m_shape.hints(id).isResult : m_shape.hints(id).isRecord))
            return false;
        const std::span<const PathId> beside = m_shape[m_shape[id].parent].children;
        const auto isShared = [&](PathId field) {
            return std::ranges::count(beside, m_shape[field].name, [&](PathId own) { return m_shape[own].name; }) != 0;
        };
        return std::ranges::count_if(m_shape[id].children, isShared) >= fewestFieldsOfFeed && m_shape.hasIdentifier(id);
    }

    /// Bare values are records only where a document has nothing else.
    [[nodiscard]] bool couldBeRecord(PathId list, PathId outer) const
    {
        const Path& path = m_shape[list];
        if (m_shape.hasFields(list)) {
            return !path.hasValues || (path.parent == outer && path.depth <= justInsideRoot) ||
                   path.nodeCount >= fewestRecordsWithText;
        }
        const bool isAllThereIs =
            path.parent == outer && m_shape[outer].nodeCount == 1 && m_shape.weight(list) == m_shape.weight(outer);
        return isAllThereIs && (m_shape[outer].depth <= 1 || path.nodeCount >= largeList) && !m_shape.isTopLevelArray();
    }

    [[nodiscard]] bool isInsideItsLike(PathId id) const
    {
        for (PathId step = m_shape[id].parent; m_shape[step].depth > 0; step = m_shape[step].parent) {
            if (m_shape[step].name == m_shape[id].name)
                return true;
        }
        return false;
    }

    /// Whether the instances of `outer` are a few wrappers around the list, rather than records that have it.
    bool wraps(PathId outer, const RecordList& list, double weightOfAllLists)
    {
        const double instances = m_shape[outer].nodeCount;
        if (instances == 1 && !m_shape.isTopLevelArray() && !isListOfOne(outer))
            return delivers(outer, list, weightOfAllLists);
        const double share = list.weight / m_shape.weight(outer);
        if (share < mainShare)
            return false;
        const double itemsEach = list.records / instances;
        const PathId items = m_shape.heaviest(list.paths);
        const bool isFew = instances <= fewInstances || itemsEach >= 2 * instances;
        const auto holdsMany = [&] {
            return itemsEach >= largeList && share >= nearlyAllShare &&
                   (isFew || (isDocument(outer) && m_shape.hasIdentifier(items)));
        };
        const std::optional<bool> ifNameless = wrapsIfNameless(outer, list);
        // Pairs are the attributes of what holds them, however many there are.
        return (ifNameless && !m_shape.hasIdentifier(outer) ? *ifNameless : holdsMany()) && !m_shape.arePairs(items);
    }

    /// Whether one lone group is a delivery of the list's items, rather than of one record that has the list.
    bool delivers(PathId outer, const RecordList& list, double weightOfAllLists)
    {
        const double weight = m_shape.weight(outer);
        if (weightOfAllLists == weight && (isDocument(outer) || list.weight == weight))
            return true;
        const std::optional<PathId> owner = ownerOf(list, outer);
        if (!owner || isLoneEntry(list.paths.front()))
            return true;
        return (weightOfAllLists >= deliveredShare * weight || list.records >= largeList) && !isDetailOf(*owner, list);
    }

    /// The innermost group around the list, up to `outer`, that has an identifier, as a delivery of one record does.
    std::optional<PathId> ownerOf(const RecordList& list, PathId outer)
    {
        for (PathId group = list.paths.front(); group != outer;) {
            group = m_shape[group].parent;
            if (m_shape.hasIdentifier(group))
                return group;
        }
        return std::nullopt;
    }

    /// Whether items without an identifier only add detail to a thing that has many fields of its own: they are the
    /// lesser part of it, or a few named sections.
    [[nodiscard]] bool isDetailOf(PathId owner, const RecordList& list) const
    {
        const PathId items = m_shape.heaviest(list.paths);
        const auto isList = [&](PathId id) { return m_shape[id].isList; };
        const bool areSections =
            list.records < largeList && (m_shape[items].kind == StepKind::Member ||
                                         (list.paths.size() > 1 && std::ranges::none_of(list.paths, isList)));
        const auto identifies = [&](PathId child) {
            return m_shape[child].kind != StepKind::Key && m_shape.couldIdentify(child) &&
                   m_shape.hints(child).isIdentifier;
        };
        if ((!areSections && list.weight >= mainShare * m_shape.weight(owner)) ||
            std::ranges::any_of(m_shape[items].children, identifies))
            return false;
        std::size_t fields = 0;
        for (std::span<const PathId> rest = m_shape.paths().inTreeOrder(owner); !rest.empty();) {
            const PathId id = rest.front();
            const bool isOwn =
                id == owner || (!isList(id) && !m_shape.isPreamble(id) && std::ranges::count(list.paths, id) == 0);
            fields += isOwn && m_shape[id].hasValues ? 1 : 0;
            rest = rest.subspan(isOwn ? 1 : m_shape.paths().inTreeOrder(id).size());
        }
        return fields >= fewestFieldsOfThing;
    }

    /// The verdict for instances without an identifier, where that lack says anything.
    [[nodiscard]] std::optional<bool> wrapsIfNameless(PathId outer, const RecordList& list) const
    {
        const double instances = m_shape[outer].nodeCount;
        const double itemsEach = list.records / instances;
        if (!isDocument(outer) || m_shape.isTopLevelArray())
            return m_shape.weight(outer) == list.weight ? std::optional(itemsEach >= mediumList) : std::nullopt;
        // An XML root is a wrapper more often than a line of JSON is.
        if (m_shape.isJson())
            return itemsEach >= (instances <= fewInstances ? smallList : mediumList) && list.records >= mediumList;
        return list.weight >= nearlyAllShare * m_shape.weight(outer) || itemsEach >= smallList;
    }

    /// The one group in a wrapper that has nothing else but a header.
    std::optional<PathId> bodyOf(PathId outer)
    {
        const Path& path = m_shape[outer];
        if (path.children.empty())
            return std::nullopt;
        const PathId body = m_shape.heaviest(path.children);
        if (m_shape[body].isList || !m_shape.hasFields(body) || m_shape[body].hasValues ||
            m_shape[body].nodeCount < path.nodeCount)
            return std::nullopt;
        if (m_shape.isJson()) {
            const bool isAll =
                isOnlyItemOfArray(body) && m_shape.weight(body) >= nearlyAllShare * m_shape.weight(outer);
            return isAll && isDocument(outer) && !m_shape.isTopLevelArray() && !m_shape.hasIdentifier(outer)
                       ? std::optional(body)
                       : std::nullopt;
        }
        const auto isWrapping = [&](PathId child) {
            return child == body || m_shape.isPreamble(child) || (isDocument(outer) && m_shape[child].isAttribute);
        };
        if (!std::ranges::all_of(path.children, isWrapping))
            return std::nullopt;
        // One lone record is taken from just inside the XML root, unless a header or an identifier says to go on.
        const bool isRecord =
            path.nodeCount == 1
                ? m_shape[body].depth <= justInsideRoot || path.children.size() > 1 || leadsToIdentifier(body)
                : path.nodeCount == documentList(m_shape).records && !m_shape.hasIdentifier(outer, body);
        return isRecord ? std::optional(body) : std::nullopt;
    }

    /// Whether a group has an identifier, or only wraps one that has.
    bool leadsToIdentifier(PathId group)
    {
        if (m_shape.hasIdentifier(group))
            return true;
        const std::span<const PathId> children = m_shape[group].children;
        const auto isContent = [&](PathId child) { return !m_shape.isPreamble(child); };
        return std::ranges::count_if(children, isContent) == 1 &&
               leadsToIdentifier(*std::ranges::find_if(children, isContent));
    }

    DocumentShape m_shape;
};

} // namespace

std::vector<Candidate> findRecordCandidates(const std::shared_ptr<const Tape>& tape, PathScan& scan, const Job& job)
{
    return RecordFinder(tape, scan, job).run();
}

} // namespace pathlens

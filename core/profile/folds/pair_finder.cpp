#include "core/profile/folds/pair_finder.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/profile/folds/item_fields.h"
#include "core/profile/folds/pair_thresholds.h"
#include "core/profile/paths/overrides.h"
#include "core/profile/paths/path_spelling.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

using Field = ItemFields::Field;

/// So many lists are read side by side, which keeps all threads busy and their tables small.
constexpr std::size_t listsAtOnce = 256;
constexpr std::size_t itemsAtOnce = std::size_t{16} * ItemFields::mostItems;

/// A list's fields, sorted by what they would be in a pair with one of them as its name.
struct PairParts {
    const Field* name = nullptr;
    const Field* label = nullptr;
    const Field* unit = nullptr;
    const Field* language = nullptr;
    std::vector<const Field*> values; ///< The item's text, and fields named like values.
    std::vector<const Field*> others; ///< One for each further child that most items have.
    bool holdsPairs = false;
};

/// `id`, `FID`, `FPARENT_ID`, `sort_order`: the name speaks of the item itself, where `color_id` tells of its value.
bool placesItem(std::string_view name)
{
    static constexpr std::array<std::string_view, 13> places{"id",    "uid",      "uuid",      "guid",     "parent",
                                                             "order", "sort",     "sortorder", "sequence", "seq",
                                                             "index", "position", "pos"};
    const auto isPlace = [](std::string_view word) { return std::ranges::count(places, word) != 0; };
    const std::vector<std::string> words = wordsOf(name);
    if (words.empty() || !std::ranges::all_of(std::span(words).subspan(1), isPlace))
        return false;
    // Names in capitals may start with the initial of their group.
    const bool mayHaveInitial = std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
    return isPlace(words.front()) || (mayHaveInitial && isPlace(std::string_view(words.front()).substr(1)));
}

class PairJudge {
public:
    /// `innerPairs` are the lists inside this one that are folded.
    PairJudge(const PathIndex& pathIndex, PathId list, const std::set<PathId>& innerPairs)
        : m_pathIndex(pathIndex), m_paths(pathIndex.paths()), m_list(list), m_items(pathIndex, list),
          m_innerPairs(innerPairs)
    {
    }

    [[nodiscard]] std::optional<PairCandidate> best() const
    {
        std::optional<PairCandidate> best;
        using Rank = std::array<bool, 5>;
        Rank bestRank{};
        for (const Field& field : m_items.fields()) {
            if (!couldName(field))
                continue;
            const PairParts parts = partsWith(field);
            const bool isClear = isClearlyPairs(parts);
            // An id with a label beside it outlasts the label's rewording, so it makes the better name.
            const Rank rank{isClear, !restatesValue(parts), parts.label != nullptr && field.hints.isIdentifier,
                            field.hints.namesAttribute, field.hints.isCode};
            if ((isClear || isWorthOffering(parts)) && (!best || rank > bestRank)) {
                best = describe(parts, isClear);
                bestRank = rank;
            }
        }
        return best;
    }

    [[nodiscard]] PairCandidate describe(PathId name) const
    {
        const auto field = std::ranges::find(m_items.fields(), name, &Field::path);
        if (field != m_items.fields().end())
            return describe(partsWith(*field), true);
        PairCandidate candidate{m_list, name, true, {routeTo(name)}};
        candidate.fold.name = candidate.rule.name;
        candidate.fold.namePath = spellNames(m_pathIndex.tape().names(), candidate.rule.name);
        candidate.fold.values.emplace_back();
        return candidate;
    }

private:
    [[nodiscard]] bool couldName(const Field& field) const
    {
        const auto isLong = [](std::string_view text) { return text.size() > pairs::longestName; };
        return field.path != m_list && (field.isSingle || field.hints.isName) && !field.hints.isUnit &&
               !field.hints.isValue && field.valueCount() >= 2 &&
               m_items.share(field) >= (field.hints.isLanguage ? pairs::usualShare : pairs::namedShare) &&
               std::ranges::none_of(field.values, isLong) && !liesInPairs(field) && !hasMapStep(field.path) &&
               !holdsAmounts(field);
    }

    /// Digits name an attribute only where the field is called a code or an id.
    [[nodiscard]] static bool holdsAmounts(const Field& field)
    {
        const auto isNumber = [](std::string_view text) {
            return text.find_first_not_of("0123456789.,:-") == std::string_view::npos;
        };
        return !field.hints.isCode && !field.hints.isIdentifier && !field.hints.namesAttribute &&
               static_cast<std::size_t>(std::ranges::count_if(field.values, isNumber)) * 2 > field.values.size();
    }

    [[nodiscard]] bool liesInPairs(const Field& field) const
    {
        return std::ranges::any_of(m_innerPairs, [&](PathId pairs) {
            return m_paths.isWithin(field.path, pairs) && m_paths[pairs].depth > m_paths[m_list].depth;
        });
    }

    /// A pair has a name, a value and a little beside. An item with many fields is a thing.
    [[nodiscard]] bool isThing() const
    {
        const auto isUsual = [&](const Field& field) {
            return m_items.share(field) >= pairs::usualShare && !liesInPairs(field);
        };
        return std::ranges::count_if(m_items.fields(), isUsual) > pairs::mostFields &&
               !hintsOf(m_pathIndex, m_list).isPair;
    }

    [[nodiscard]] bool hasMapStep(PathId path) const
    {
        for (; path != m_list; path = m_paths[path].parent) {
            if (m_paths[path].kind != StepKind::Named || m_paths[path].name == Names::item)
                return true;
        }
        return false;
    }

    /// A field that is named like a value, or lies in a child that is. Where the names do not recur, a value that
    /// few items have, as in an annotation, is too little to make them pairs.
    [[nodiscard]] bool isValue(const Field& name, const Field& field) const
    {
        return field.path == m_list || hintsOf(m_pathIndex, field.branch).isValue ||
               (field.hints.isValue && (recurs(name) || m_items.share(field) >= pairs::notableShare));
    }

    [[nodiscard]] PairParts partsWith(const Field& name) const
    {
        PairParts parts{&name};
        std::set<PathId> placed{name.branch};
        for (const Field& field : m_items.fields()) {
            if (&field == &name || hasMapStep(field.path))
                continue;
            if (liesInPairs(field)) {
                parts.holdsPairs = true;
                if (!m_innerPairs.contains(field.branch))
                    continue;
            } else if (field.hints.isUnit && field.path != m_list) {
                parts.unit = parts.unit != nullptr ? parts.unit : &field;
            } else if (field.hints.isLanguage && field.path != m_list) {
                parts.language = parts.language != nullptr ? parts.language : &field;
            } else if (isValue(name, field)) {
                parts.values.push_back(&field);
            } else if (parts.label == nullptr && isLabel(name, field)) {
                parts.label = &field;
            } else {
                continue;
            }
            placed.insert(field.branch);
        }
        for (const Field& field : m_items.fields()) {
            if (m_items.share(field) >= pairs::notableShare && !field.hints.isBookkeeping &&
                placed.insert(field.branch).second)
                parts.others.push_back(&field);
        }
        std::stable_partition(parts.values.begin(), parts.values.end(),
                              [&](const Field* value) { return value->hints.isValue || value->path == m_list; });
        return parts;
    }

    [[nodiscard]] bool isLabel(const Field& name, const Field& field) const
    {
        return field.hints.isLabel && m_items.share(field) >= pairs::labelledShare &&
               field.valueCount() * 2 >= name.valueCount() &&
               m_items.steadiness(name, field).value_or(1) >= pairs::steady && !name.hints.isLanguage;
    }

    [[nodiscard]] bool recurs(const Field& name) const
    {
        return name.filled >= pairs::recurring * static_cast<double>(name.valueCount());
    }

    /// Whether each name has its own unit, so that one column for all names would mix them.
    [[nodiscard]] bool unitsFollowNames(const PairParts& parts) const
    {
        return parts.unit != nullptr && parts.unit->valueCount() > 1 && recurs(*parts.name) &&
               m_items.steadiness(*parts.name, *parts.unit).value_or(0) >= pairs::steady;
    }

    /// Before the records are found, all paths are in the envelope.
    [[nodiscard]] bool liesBesideRecords() const
    {
        return m_paths[m_list].inEnvelope && m_pathIndex.recordCount() != 0;
    }

    /// `<tag slug="dark-blue">Dark blue</tag>` would give each value a column of its own.
    [[nodiscard]] bool restatesValue(const PairParts& parts) const
    {
        return !parts.values.empty() && ItemFields::restates(*parts.name, *parts.values.front());
    }

    [[nodiscard]] bool refersToThings(const Field& name, const Field& value) const
    {
        return m_items.steadiness(name, value).value_or(0) > pairs::fixed && !name.hints.namesAttribute &&
               !name.hints.isTag;
    }

    /// `<Value id="FREQ" value="A"/>`: nothing but a name and a value, and its words say so.
    [[nodiscard]] bool isBarePair(const PairParts& parts) const
    {
        const NameHints list = hintsOf(m_pathIndex, m_list);
        return m_items.fields().size() == 2 && parts.values.size() == 1 && parts.values.front()->hints.isValue &&
               (list.isValue || list.isPair || parts.name->hints.namesAttribute) &&
               m_items.uniqueness(*parts.name) == 1;
    }

    /// Most lists in an envelope are tables that the records refer to, such as categories and currencies.
    [[nodiscard]] bool looksUp(const PairParts& parts) const
    {
        const Field& name = *parts.name;
        if (recurs(name))
            return name.valueCount() > pairs::mostEnvelopeNames ||
                   (!parts.values.empty() && refersToThings(name, *parts.values.front()));
        return name.valueCount() > pairs::mostHeaderNames || !hintsOf(m_pathIndex, m_list).isPair ||
               !name.hints.namesAttribute;
    }

    /// The item's own ids and positions, where it has a value beside them.
    [[nodiscard]] std::vector<NameId> bookkeepingOf(const PairParts& parts) const
    {
        std::vector<NameId> names;
        for (const Field& field : m_items.fields()) {
            const NameId name = m_paths[field.path].name;
            const bool hasRole = &field == parts.name || &field == parts.label || &field == parts.unit ||
                                 &field == parts.language || std::ranges::count(parts.values, &field) != 0;
            if (!parts.values.empty() && !hasRole && m_paths[field.path].parent == m_list &&
                placesItem(m_pathIndex.tape().names()[name].local))
                names.push_back(name);
        }
        return names;
    }

    [[nodiscard]] bool isClearlyPairs(const PairParts& parts) const
    {
        const Field& name = *parts.name;
        const NameHints& hints = name.hints;
        const std::size_t allNames = name.valueCount() * m_paths[m_list].nodeCount / m_items.itemCount();
        if (isThing() || restatesValue(parts))
            return false;
        if (liesBesideRecords()) {
            if (isBarePair(parts))
                return recurs(name) || name.valueCount() <= pairs::mostHeaderNames;
            if (looksUp(parts))
                return false;
        }
        if (!recurs(name) && allNames * m_paths.inTreeOrder(m_list).size() > pairs::mostFoldedPaths)
            return false;
        const auto isElement = [&](const Field* field) { return !m_paths[field->path].isAttribute; };
        const auto otherElements = std::ranges::count_if(parts.others, isElement);
        const bool isList = m_paths[m_list].isList;
        const double uniqueness = m_items.uniqueness(name);

        if (parts.values.empty() && parts.holdsPairs) {
            return isList && (hints.namesAttribute || hints.isCode) &&
                   name.filled >= pairs::recurringAsGroup * name.valueCount() && otherElements == 0 &&
                   parts.others.size() <= pairs::mostOthers && uniqueness >= pairs::uniqueAsGroup;
        }
        if (parts.values.empty()) {
            // `Part(Name, Weight)` is a thing: its field has a meaning of its own. `Date(Role, Day)` is told by a code.
            if (parts.others.size() != 1 || !recurs(name) || uniqueness < pairs::uniqueWithoutHint)
                return false;
            const Field& value = *parts.others.front();
            if (m_paths[value.branch].isList && !m_paths[value.branch].hasValues)
                return false;
            return unitsFollowNames(parts) ||
                   (isList && name.path < value.path &&
                    ((hints.isCode && !hints.isIdentifier) || hints.isTag || m_items.foretellsLook(name, value)));
        }

        const Field& value = *parts.values.front();
        const bool isOwnText = value.path == m_list;
        if (isOwnText && (m_paths[m_list].isMixed || !m_paths[name.path].isAttribute))
            return false;
        if (!isList)
            return parts.others.empty() &&
                   (unitsFollowNames(parts) || (hints.namesAttribute && hintsOf(m_pathIndex, m_list).isPair));
        const bool mayRecur = recurs(name) || m_items.parentCount() < pairs::fewParents;
        if (hints.isLanguage)
            return parts.others.empty() &&
                   m_paths[m_list].parentCount < m_paths[m_list].nodeCount * pairs::translatedParents;
        if (hintsOf(m_pathIndex, m_list).isPair && (hints.namesAttribute || hints.isIdentifier || hints.isCode))
            return uniqueness >= pairs::uniqueInPairList && (mayRecur || m_items.itemCount() < pairs::fewItems);
        // Where a name always has the same value, the items refer to things: <category id="5">Tools</category>.
        const bool isReference = m_items.parentCount() >= pairs::fewParents && refersToThings(name, value);
        if (isReference || parts.others.size() > pairs::mostOthers + (isOwnText ? 1 : 0))
            return false;
        if (hints.namesAttribute)
            return uniqueness >= pairs::uniqueAsName && mayRecur &&
                   (parts.others.size() < pairs::mostOthers || m_items.foretellsLook(name, value));
        if (hints.isCode)
            return uniqueness >= pairs::uniqueAsCode && mayRecur &&
                   (parts.others.empty() || isOwnText || uniqueness >= pairs::uniqueAmongOthers);
        return uniqueness >= pairs::uniqueWithoutHint && recurs(name) &&
               (unitsFollowNames(parts) || m_items.foretellsLook(name, value) ||
                (hints.isIdentifier && (parts.label != nullptr || parts.others.empty())));
    }

    [[nodiscard]] bool isWorthOffering(const PairParts& parts) const
    {
        const Field& name = *parts.name;
        const bool hasContent = !parts.values.empty() || !parts.others.empty() || parts.holdsPairs;
        return !liesBesideRecords() && m_paths[m_list].isList && hasContent &&
               name.filled >= pairs::recurringToOffer * name.valueCount() &&
               m_items.uniqueness(name) >= pairs::uniqueToOffer &&
               (name.hints.namesAttribute || name.hints.isCode || name.hints.isLanguage ||
                m_items.uniqueness(name) == 1);
    }

    [[nodiscard]] std::vector<NameId> routeTo(PathId field) const
    {
        const std::vector<NameId> names = namePathOf(m_paths, field).names;
        return {names.begin() + m_paths[m_list].depth, names.end()};
    }

    [[nodiscard]] PairCandidate describe(const PairParts& parts, bool isClear) const
    {
        const Names& names = m_pathIndex.tape().names();
        PairCandidate candidate{m_list, parts.name->path, isClear, {routeTo(parts.name->path)}};
        Fold& fold = candidate.fold;
        fold.name = candidate.rule.name;
        fold.namePath = spellNames(names, candidate.rule.name);
        if (parts.label != nullptr) {
            candidate.rule.label = routeTo(parts.label->path);
            candidate.rule.labelIsFixed = m_items.itemCount() == m_paths[m_list].nodeCount &&
                                          m_items.steadiness(*parts.name, *parts.label).value_or(1) == 1;
            fold.labelPath = spellNames(names, candidate.rule.label);
        }
        for (const Field* value : parts.values.empty() ? parts.others : parts.values)
            fold.values.push_back(routeTo(value->path));
        candidate.rule.bookkeeping = bookkeepingOf(parts);
        if (parts.unit != nullptr)
            fold.unit = routeTo(parts.unit->path);
        if (parts.language != nullptr || parts.name->hints.isLanguage)
            fold.language = routeTo(parts.language != nullptr ? parts.language->path : parts.name->path);
        fold.reason =
            fmt::format("{} are told apart by {}", formatCount(m_paths[m_list].nodeCount, "item"), fold.namePath);
        return candidate;
    }

    const PathIndex& m_pathIndex;
    const Paths& m_paths;
    PathId m_list;
    ItemFields m_items;
    const std::set<PathId>& m_innerPairs;
};

/// What lies below a path.
struct Below {
    std::size_t paths = 0;
    std::uint32_t mostValues = 0; ///< At any one of them.
};

/// The ancestors of records stay one path. And a setting tells a list only by its spelling, which the records' own has
/// first.
bool mayHoldPairs(const PathIndex& pathIndex, PathId list)
{
    const Paths& paths = pathIndex.paths();
    return !paths[list].inEnvelope ||
           (!std::ranges::binary_search(pathIndex.recordAncestors(), list) && !paths.find(paths[list].text));
}

/// Half of the items need a name. A lone item is judged only if it has the few fields of a pair, and names that suggest
/// one.
bool isWorthJudging(const PathIndex& pathIndex, PathId id, const Below& below)
{
    const Path& path = pathIndex.paths()[id];
    if (path.kind != StepKind::Named || below.paths > pairs::mostItemPaths ||
        below.mostValues < std::max(2U, std::min(path.nodeCount, ItemFields::mostItems) / 2))
        return false;
    return path.isList ||
           (below.paths <= pairs::mostPathsOfLoneItem && std::ranges::any_of(path.children, [&](PathId child) {
                const NameHints hints = hintsOf(pathIndex, child);
                return hints.isUnit || hints.namesAttribute;
            }));
}

/// Inner lists come first: a list of pairs can be the value of a pair.
std::vector<PathId> listsToJudge(const PathIndex& pathIndex, std::span<const PathId> treeOrder)
{
    IdVector<PathId, Below> below(pathIndex.paths().size(), Below());
    std::vector<PathId> lists;
    for (auto id = treeOrder.rbegin(); id != treeOrder.rend(); ++id) {
        if (isWorthJudging(pathIndex, *id, below[*id]) && mayHoldPairs(pathIndex, *id))
            lists.push_back(*id);
        const Path& path = pathIndex.paths()[*id];
        Below& outer = below[path.parent];
        outer.paths += below[*id].paths + 1;
        outer.mostValues = std::max({outer.mostValues, below[*id].mostValues, path.hasValues ? path.nodeCount : 0});
    }
    return lists;
}

/// `<Date N="Made">` beside many `<Text N="…">` is a pair like them, though it comes once and with one name.
void addLikeSiblings(const PathIndex& pathIndex, std::map<PathId, PairCandidate>& found)
{
    const Paths& paths = pathIndex.paths();
    std::map<PathId, NameId> nameAttributes;
    for (const auto& [list, candidate] : found) {
        if (candidate.isClear && paths[list].children.size() == 1 && paths[candidate.name].isAttribute &&
            hintsOf(pathIndex, candidate.name).namesAttribute)
            nameAttributes.emplace(paths[list].parent, paths[candidate.name].name);
    }
    for (const auto& [parent, attribute] : nameAttributes) {
        for (const PathId sibling : paths[parent].children) {
            const std::span<const PathId> children = paths[sibling].children;
            if (children.size() == 1 && paths[children.front()].name == attribute &&
                paths[children.front()].nodeCount == paths[sibling].nodeCount && mayHoldPairs(pathIndex, sibling))
                found.insert_or_assign(sibling, describePairs(pathIndex, sibling, children.front()));
        }
    }
}

} // namespace

std::vector<PairCandidate> findPairs(const PathIndex& pathIndex, PathId root, const Job& job)
{
    const std::span<const PathId> order = pathIndex.paths().inTreeOrder(root);
    const std::vector<PathId> lists = listsToJudge(pathIndex, order);
    std::map<PathId, PairCandidate> found;
    std::set<PathId> folded;
    // Reading a list's items is most of the work, and needs no verdict on another list.
    for (std::span<const PathId> rest = lists; !rest.empty();) {
        std::size_t count = 0;
        for (std::size_t items = 0; count < std::min(rest.size(), listsAtOnce) && items < itemsAtOnce; ++count)
            items += std::min(pathIndex.paths()[rest[count]].nodeCount, ItemFields::mostItems);
        std::vector<std::optional<PairJudge>> judges(count);
        parallelFor(job.forSize(pathIndex.tape().size()), count,
                    [&](std::size_t at, unsigned) { judges[at].emplace(pathIndex, rest[at], folded); });
        rest = rest.subspan(count);
        for (const std::optional<PairJudge>& judge : judges) {
            if (std::optional<PairCandidate> candidate = judge->best()) {
                if (candidate->isClear)
                    folded.insert(candidate->list);
                found.emplace(candidate->list, std::move(*candidate));
            }
        }
    }
    addLikeSiblings(pathIndex, found);

    std::vector<PairCandidate> candidates;
    for (const PathId id : order) {
        if (const auto candidate = found.find(id); candidate != found.end())
            candidates.push_back(std::move(candidate->second));
    }
    return candidates;
}

std::pair<PathId, PathId> requirePairs(const PathIndex& pathIndex, std::string_view listText, std::string_view nameText)
{
    const Paths& paths = pathIndex.paths();
    const std::optional<PathId> inEnvelope =
        paths.find(listText) ? std::nullopt : paths.find(listText, Paths::envelope);
    const PathId list = inEnvelope ? *inEnvelope : requirePath(paths, listText, "pair");
    if (!mayHoldPairs(pathIndex, list))
        throw Error(fmt::format("{} cannot be a name/value list, since it holds the records", listText),
                    "Choose a list beside or inside them");
    const std::string text = fmt::format("{}/{}", paths[list].text, nameText);
    const std::optional<PathId> name =
        inEnvelope ? paths.find(text, Paths::envelope) : requirePath(paths, text, "pair's name");
    if (!name || paths[list].kind != StepKind::Named || paths[*name].kind != StepKind::Named || !paths[*name].hasValues)
        throw Error(fmt::format("{} cannot name the items of {}", nameText, listText), "Choose a path with values");
    return {list, *name};
}

PairCandidate describePairs(const PathIndex& pathIndex, PathId list, PathId name)
{
    return PairJudge(pathIndex, list, {}).describe(name);
}

} // namespace pathlens

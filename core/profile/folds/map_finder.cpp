#include "core/profile/folds/map_finder.h"

#include "core/base/text.h"
#include "core/tape/tape.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

namespace pathlens {
namespace {

/// A number of up to five digits may be a tag or a column. More digits make an id.
constexpr std::size_t mostDigitsOfField = 5;
/// Shorter runs of hexadecimal digits spell words, such as `face2`.
constexpr std::size_t shortestHexName = 8;
/// Names recur, as those of a schema do, where each is in more than so many instances, and this share of them.
constexpr double recurringHolders = 1.5;
constexpr double recurringShare = 0.05;
/// Members are of one kind if this share of them are groups, or only that share. The rest may be nulls or strays.
constexpr double mostlyGroups = 0.8;
constexpr double hardlyGroups = 0.05;
/// A map may have a stray word, such as `total`, among names that are data.
constexpr double mostlyData = 0.9;
/// A count below this is about one.
constexpr double aboutOne = 1.1;
/// Numbered members that recur are a map only if they are too many for columns. Otherwise three show a pattern.
constexpr double fewestRecurringNumbers = 20;
constexpr double fewestNumbers = 3;
/// From so many members on their likeness is weighed, and from so many it is clear, unless they are nearly the same.
constexpr double fewestAlikeMembers = 4;
constexpr double fewestClearMembers = 6;
/// Nobody designs more groups of one make than this. XML, whose names are rarely data, needs as many.
constexpr double manyAlikeMembers = 50;
/// The likeness of members with optional fields, of those with few, and of those with hardly any.
constexpr double fairLikeness = 0.4;
constexpr double highLikeness = 0.8;
constexpr double fullLikeness = 0.9;
/// Plain words make a map of values only in such numbers, and unasked only over enough instances to show that they
/// never recur, with several in each.
constexpr double fewestSparseNames = 100;
constexpr double fewestSparseInstances = 20;
constexpr double fewestNamesPerInstance = 2;

enum class NameLook : std::uint8_t { Word, Number, Datum };

/// Nobody designs a schema with a date, an address or a long hex code as a name. A plain number may be either.
NameLook lookOf(std::string_view name)
{
    const auto digits = static_cast<std::size_t>(std::ranges::count_if(name, isDigit));
    if (digits == name.size() && digits != 0)
        return digits > mostDigitsOfField ? NameLook::Datum : NameLook::Number;
    // A letter and a number, as in T01 or v12, is how forms name their fields.
    const bool isDateOrVersion = digits >= 2 &&
                                 name.find_first_not_of("0123456789.-/: TZ+v") == std::string_view::npos &&
                                 (isDigit(name.front()) || digits + 1 < name.size());
    const bool isHex = name.size() >= shortestHexName && digits >= 2 &&
                       name.find_first_not_of("0123456789abcdefABCDEF-") == std::string_view::npos;
    const bool isAddress = name.find(' ') == std::string_view::npos &&
                           (name.find('/') != std::string_view::npos || name.find('@', 1) != std::string_view::npos);
    return isDateOrVersion || isHex || isAddress || digits > mostDigitsOfField ? NameLook::Datum : NameLook::Word;
}

/// Looks at each name once, under however many groups it occurs.
class NameLooks {
public:
    explicit NameLooks(const Names& names) : m_names(&names), m_looks(names.size()) {}

    NameLook operator[](NameId name)
    {
        std::optional<NameLook>& look = m_looks[name];
        return look ? *look : look.emplace(lookOf((*m_names)[name].local));
    }

private:
    const Names* m_names;
    IdVector<NameId, std::optional<NameLook>> m_looks;
};

/// What the members of one group have in common.
struct Members {
    double names = 0;
    double groups = 0;
    double numbers = 0;
    double data = 0;
    double holders = 0; ///< Summed over the names: the instances of the group that have each.

    Members(NameLooks& looks, const Paths& paths, const Path& group)
    {
        for (const PathId id : group.children) {
            const Path& member = paths[id];
            if (!isMember(member))
                continue;
            const NameLook look = looks[member.name];
            ++names;
            numbers += look == NameLook::Number ? 1 : 0;
            data += look == NameLook::Datum ? 1 : 0;
            groups += member.children.empty() ? 0 : 1;
            holders += member.parentCount;
        }
    }

    static bool isMember(const Path& child)
    {
        return child.kind == StepKind::Named && !child.isAttribute && child.name != Names::item;
    }

    /// The chance that another member has a field that one member has.
    [[nodiscard]] double likeness(const Paths& paths, const Path& group) const
    {
        absl::flat_hash_map<NameId, double> fields;
        double allFields = 0;
        for (const PathId id : group.children) {
            if (!isMember(paths[id]))
                continue;
            allFields += static_cast<double>(paths[id].children.size());
            for (const PathId field : paths[id].children)
                ++fields[paths[field].name];
        }
        double meetings = 0;
        for (const auto& [name, members] : fields)
            meetings += members * (members - 1);
        return meetings / (groups - 1) / allFields;
    }
};

std::optional<MapCandidate> judgeMap(const Tape& tape, NameLooks& looks, const Paths& paths, PathId id)
{
    const Path& group = paths[id];
    if (group.children.size() < 2)
        return std::nullopt;
    const Members members(looks, paths, group);
    if (members.names < 2)
        return std::nullopt;
    const double instances = std::max(group.nodeCount, 1U);
    const double holdersEach = members.holders / members.names;
    const bool namesRecur = holdersEach > std::max(recurringHolders, recurringShare * instances);
    const bool areGroups = members.groups >= mostlyGroups * members.names;
    const bool areOfOneKind = areGroups || members.groups <= hardlyGroups * members.names;
    const auto verdict = [&](bool isClear, std::string_view evidence) {
        return MapCandidate{
            id, isClear,
            fmt::format("{} {}", formatCount(static_cast<std::uint64_t>(members.names), "member"), evidence)};
    };

    if (members.data + members.numbers >= mostlyData * members.names && members.data >= members.numbers)
        return verdict(areOfOneKind || !namesRecur, "whose names look like data");
    if (members.data + members.numbers >= mostlyData * members.names) {
        // One numbered member to a group is a tag, as in {"245": …}; a few that always come are columns.
        const bool isTag = namesRecur && members.holders < aboutOne * instances;
        return verdict(areOfOneKind && !isTag && members.names >= (namesRecur ? fewestRecurringNumbers : fewestNumbers),
                       "named by numbers");
    }

    // XML names are rarely data, and groups that every record has are schema however alike they are.
    const bool isJson = tape.isQuoted(0);
    const double likeness = areGroups && members.names >= (isJson ? fewestAlikeMembers : manyAlikeMembers)
                                ? members.likeness(paths, group)
                                : 0;
    if (likeness >= fairLikeness && !namesRecur)
        return verdict(members.names >= fewestClearMembers || likeness > fullLikeness,
                       "of one make, each under a name of its own");
    if (likeness >= highLikeness && members.names >= manyAlikeMembers && isJson)
        return verdict(false, "of one make");

    // Sparse attributes look much the same as a map of values, and their coverage is what the analyst came for.
    if (areOfOneKind && members.names >= fewestSparseNames && !namesRecur && isJson) {
        const bool neverRecur = holdersEach < aboutOne && instances >= fewestSparseInstances &&
                                members.names >= fewestNamesPerInstance * instances;
        return verdict(neverRecur && group.depth > 0, "whose names hardly recur");
    }
    return std::nullopt;
}

} // namespace

bool looksLikeData(std::string_view name)
{
    return lookOf(name) == NameLook::Datum;
}

std::vector<MapCandidate> findMaps(const Tape& tape, const Paths& paths, PathId root)
{
    std::vector<MapCandidate> candidates;
    NameLooks looks(tape.names());
    for (std::span<const PathId> rest = paths.inTreeOrder(root); !rest.empty();) {
        std::optional<MapCandidate> candidate = judgeMap(tape, looks, paths, rest.front());
        rest = rest.subspan(candidate && candidate->isClear ? paths.inTreeOrder(rest.front()).size() : 1);
        if (candidate)
            candidates.push_back(std::move(*candidate));
    }
    return candidates;
}

} // namespace pathlens

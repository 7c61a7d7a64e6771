#include "core/profile/folds/map_finder.h"

#include "core/base/text.h"
#include "core/tape/tape.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

namespace pathlens {
namespace {

enum class NameLook : std::uint8_t { Word, Number, Datum };

/// Nobody designs a schema with a date, an address or a long hex code as a name. A plain number may be either.
NameLook lookOf(std::string_view name)
{
    const auto digits = static_cast<std::size_t>(std::ranges::count_if(name, isDigit));
    if (digits == name.size() && digits != 0)
        return digits > 5 ? NameLook::Datum : NameLook::Number;
    // A letter and a number, as in T01 or v12, is how forms name their fields.
    const bool isDateOrVersion = digits >= 2 &&
                                 name.find_first_not_of("0123456789.-/: TZ+v") == std::string_view::npos &&
                                 (isDigit(name.front()) || digits + 1 < name.size());
    const bool isHex =
        name.size() >= 8 && digits >= 2 && name.find_first_not_of("0123456789abcdefABCDEF-") == std::string_view::npos;
    const bool isAddress = name.find(' ') == std::string_view::npos &&
                           (name.find('/') != std::string_view::npos || name.find('@', 1) != std::string_view::npos);
    return isDateOrVersion || isHex || isAddress || digits > 5 ? NameLook::Datum : NameLook::Word;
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
    const bool namesRecur = holdersEach > std::max(1.5, 0.05 * instances);
    const bool areGroups = members.groups >= 0.8 * members.names;
    const bool areOfOneKind = areGroups || members.groups <= 0.05 * members.names;
    const auto verdict = [&](bool isClear, std::string_view evidence) {
        return MapCandidate{
            id, isClear,
            fmt::format("{} {}", formatCount(static_cast<std::uint64_t>(members.names), "member"), evidence)};
    };

    if (members.data + members.numbers >= 0.9 * members.names && members.data >= members.numbers)
        return verdict(areOfOneKind || !namesRecur, "whose names look like data");
    if (members.data + members.numbers >= 0.9 * members.names) {
        // One numbered member to a group is a tag, as in {"245": …}; a few that always come are columns.
        const bool isTag = namesRecur && members.holders < 1.1 * instances;
        return verdict(areOfOneKind && !isTag && members.names >= (namesRecur ? 20 : 3), "named by numbers");
    }

    // XML names are rarely data, and groups that every record has are schema however alike they are.
    const bool isJson = tape.isQuoted(0);
    const double likeness = areGroups && members.names >= (isJson ? 4 : 50) ? members.likeness(paths, group) : 0;
    if (likeness >= 0.4 && !namesRecur)
        return verdict(members.names >= 6 || likeness > 0.9, "of one make, each under a name of its own");
    if (likeness >= 0.8 && members.names >= 50 && isJson)
        return verdict(false, "of one make");

    // Sparse attributes look much the same as a map of values, and their coverage is what the analyst came for.
    if (areOfOneKind && members.names >= 100 && !namesRecur && isJson) {
        const bool neverRecur = holdersEach < 1.1 && instances >= 20 && members.names >= 2 * instances;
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

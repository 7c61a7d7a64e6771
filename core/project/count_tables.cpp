#include "core/project/count_tables.h"

#include "core/profile/variants/condition.h"
#include "core/profile/variants/splits.h"

namespace pathlens {
namespace {

constexpr std::size_t mostTabledValues = 5'000;

/// How a selector's values divide the rows that hold a feature's parent.
struct TableSplit {
    std::vector<std::string_view> included;
    std::vector<std::string_view> excluded;
    Split counts;
    bool whenAbsent = false;
};

std::uint32_t rowsAt(const CountTable& table, const std::string& value)
{
    const auto found = table.find(value);
    return found == table.end() ? 0 : static_cast<std::uint32_t>(found->second);
}

std::optional<TableSplit> splitOfTables(const CountTable& parents, const CountTable& holders)
{
    TableSplit split;
    Split& counts = split.counts;
    for (const auto& parent : parents) {
        if (parent.first.empty())
            continue;
        const auto rows = static_cast<std::uint32_t>(parent.second);
        const std::uint32_t held = std::min(rows, rowsAt(holders, parent.first));
        const bool isIncluded = held > strayTolerance(rows);
        (isIncluded ? split.included : split.excluded).emplace_back(parent.first);
        (isIncluded ? counts.holding : counts.exceptions) += held;
        counts.matching += isIncluded ? rows : 0;
        counts.rows += rows;
    }
    const std::uint32_t absent = rowsAt(parents, "");
    if (split.included.empty() || split.excluded.empty() || absent > counts.rows)
        return std::nullopt;
    counts.included.resize(split.included.size());
    counts.excludedCount = static_cast<std::uint32_t>(split.excluded.size());
    if (!weighSplit(counts, absent, rowsAt(holders, "")))
        return std::nullopt;
    split.whenAbsent = counts.included.size() > split.included.size();
    return split;
}

} // namespace

bool liesWithin(const Statistics& statistics, PathId path, PathId ancestor)
{
    while (path != ancestor && statistics.paths[path].step.kind != StepKind::Root)
        path = statistics.paths[path].parent;
    return path == ancestor;
}

const CountTable& countTableOf(const Statistics& statistics, PathId path, const std::optional<std::string>& type,
                               std::size_t selector)
{
    static const CountTable none;
    for (; const StoredEntry* entry = statistics.paths[path].find(type); path = statistics.paths[path].parent) {
        if (const auto table = entry->tables.find(selector); table != entry->tables.end())
            return table->second;
        if (statistics.paths[path].step.kind == StepKind::Root)
            break;
    }
    return none;
}

const StoredRule* ruleFollowedBy(const Statistics& statistics, PathId path, const std::optional<std::string>& type)
{
    for (; statistics.paths[path].step.kind != StepKind::Root; path = statistics.paths[path].parent) {
        const StoredEntry* entry = statistics.paths[path].find(type);
        if (entry == nullptr || entry->pathClass != PathClass::Variant)
            break;
        if (entry->rule)
            return &*entry->rule;
    }
    return nullptr;
}

void countTables(Statistics& statistics, const Profile& profile, std::size_t place, PathId scope,
                 std::optional<PathId> selector, const Job& job)
{
    const Paths& paths = profile.paths();
    const Rows rows(profile, scope);
    std::optional<Selector> read;
    if (selector && isSingleValued(paths, *selector, scope))
        read = readSelector(rows, *selector, mostTabledValues);
    Occurrences occurrences;
    for (const PathId id : paths.inTreeOrder(scope)) {
        if (id != scope && paths[id].parentCount == paths[paths[id].parent].nodeCount)
            continue;
        job.throwIfCancelled();
        occurrences.load(rows, id, Occurrences::Repeats::FirstInRow);
        forEachEntry(statistics.paths[id], [&](const std::optional<std::string>& type, StoredEntry& entry) {
            std::map<std::uint32_t, std::uint64_t> byCode;
            for (const Occurrence& occurrence : occurrences.of(type ? *profile.findType(*type) : allTypes))
                ++byCode[read ? read->codes[occurrence.row] : Selector::absent];
            CountTable table;
            for (const auto& count : byCode)
                table[read ? std::string(read->values[count.first]) : ""] = count.second;
            if (id == scope || table != countTableOf(statistics, paths[id].parent, type, place))
                entry.tables[place] = std::move(table);
        });
    }
}

std::optional<StoredRule> ruleFromTables(const Statistics& statistics, PathId feature,
                                         const std::optional<std::string>& type, const std::set<std::string>& proven)
{
    const StoredPath& path = statistics.paths[feature];
    const double chanceBits = chanceBitsOfRule(statistics.selectors.size(), statistics.paths.size());
    std::optional<StoredRule> best;
    RuleMerit bestMerit;
    for (const auto& table : path.find(type)->tables) {
        const PathId selectorId = statistics.selectors[table.first].path;
        const StoredPath& selector = statistics.paths[selectorId];
        const std::optional<TableSplit> split =
            splitOfTables(countTableOf(statistics, path.parent, type, table.first), table.second);
        if (!split || liesWithin(statistics, selectorId, feature))
            continue;
        const StoredPath& holder = statistics.paths[selector.parent];
        NameHints hints = hintsOf(selector.step.local);
        if (hints.isValue && holder.step.kind == StepKind::Pair)
            hints = hintsOf(holder.label.empty() ? holder.step.pairName : holder.label);
        const SelectorStanding standing{.hints = hints,
                                        .isType = selector.text == statistics.reading.type,
                                        .isBeside = liesWithin(statistics, feature, selector.parent),
                                        .isSibling = path.parent == selector.parent,
                                        .featureRecurs = path.step.kind == StepKind::Named &&
                                                         path.step == statistics.paths[path.parent].step};
        if (!readsAsRule(standing, split->counts) ||
            (split->counts.bits <= chanceBits && !proven.contains(selector.text)))
            continue;
        if (const RuleMerit merit = meritOf(standing, split->counts, chanceBits, true); merit.beats(bestMerit)) {
            bestMerit = merit;
            best = StoredRule{spellCondition(selector.text, split->included, split->excluded, split->whenAbsent),
                              selector.text};
            best->values.assign(split->included.begin(), split->included.end());
            if (split->whenAbsent)
                best->values.insert(best->values.begin(), "");
        }
    }
    return best;
}

} // namespace pathlens

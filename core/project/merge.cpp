#include "core/project/merge.h"

#include "core/base/text.h"
#include "core/profile/paths/path_role.h"
#include "core/project/count_tables.h"
#include "core/project/witnesses.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

template <typename Item>
void uniteSorted(std::vector<Item>& items, const std::vector<Item>& more)
{
    items.insert(items.end(), more.begin(), more.end());
    std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

void addToTable(CountTable& table, const CountTable& more)
{
    for (const auto& count : more)
        table[count.first] += count.second;
}

void addToEntry(StoredEntry& entry, const StoredEntry& more)
{
    if (more.holders == 0)
        return;
    entry.minRepeat = entry.holders == 0 ? more.minRepeat : std::min(entry.minRepeat, more.minRepeat);
    entry.maxRepeat = std::max(entry.maxRepeat, more.maxRepeat);
    for (const auto& count : addedCounts)
        entry.*count.second += more.*count.second;
    entry.leastDistinct = std::max(entry.leastDistinct, more.leastDistinct);
    entry.mostDistinct += more.mostDistinct;
    entry.dataType.maxBytes = std::max(entry.dataType.maxBytes, more.dataType.maxBytes);
    entry.staysText |= more.staysText;
    entry.units.insert(more.units.begin(), more.units.end());
    WitnessPicker picker;
    if (!entry.staysText) {
        picker.add(entry.witnesses);
        picker.add(more.witnesses);
    }
    entry.witnesses = picker.witnesses();
}

/// Where all values are known, they bound the distinct count more closely than the deliveries' own counts do.
void narrowDistinct(StoredPath& path)
{
    if (!path.values)
        return;
    StoredEntry& all = path.all;
    const std::uint64_t most = path.values->size() + all.placeholderCount + (all.emptyCount != 0 ? 1 : 0);
    all.leastDistinct = std::max<std::uint64_t>(all.leastDistinct, path.values->size());
    forEachEntry(path, [&](const std::optional<std::string>&, StoredEntry& entry) {
        entry.mostDistinct = std::min(entry.mostDistinct, most);
        if (entry.valueCount == all.valueCount)
            entry.leastDistinct = all.leastDistinct;
    });
}

class StatisticsMerger {
public:
    StatisticsMerger(const Statistics& earlier, Statistics later)
        : m_earlier(earlier), m_later(std::move(later)), m_merged(earlier), m_idOfLater(m_later.pathsIn(earlier))
    {
    }

    Statistics run(const Profile& profile, const Job& job)
    {
        m_merged.deliveries.push_back(m_later.deliveries.front());
        m_merged.reading.placeholders = m_later.reading.placeholders;
        for (const auto& type : m_later.types) {
            m_merged.types[type.first].records += type.second.records;
            uniteSorted(m_merged.types[type.first].views, type.second.views);
        }
        for (const PathId id : IdRange<PathId>(m_later.paths.size()))
            addPath(id);
        m_laterOf = m_merged.pathsIn(m_later);
        countSelectors(profile, job);
        for (const PathId id : IdRange<PathId>(m_merged.paths.size())) {
            job.throwIfCancelled();
            forEachEntry(m_merged.paths[id], [&](const std::optional<std::string>& type, StoredEntry& entry) {
                settleDataType(m_merged.paths[id], entry);
                addTables(id, type, entry);
                settleClass(id, type, entry);
            });
        }
        return std::move(m_merged);
    }

private:
    void addPath(PathId id)
    {
        const StoredPath& more = m_later.paths[id];
        if (!m_idOfLater[id]) {
            const PathId parent = *m_idOfLater[more.parent];
            m_idOfLater[id] = m_merged.paths.add({.parent = parent,
                                                  .step = more.step,
                                                  .text = more.text,
                                                  .label = more.label,
                                                  .inEnvelope = more.inEnvelope,
                                                  .values = CountTable()});
            m_merged.paths[parent].children.push_back(*m_idOfLater[id]);
        }
        StoredPath& path = m_merged.paths[*m_idOfLater[id]];
        path.isList |= more.isList;
        uniteSorted(path.columns, more.columns);
        addToEntry(path.all, more.all);
        for (const auto& typed : more.byType)
            addToEntry(path.byType[typed.first], typed.second);
        if (path.values && more.values)
            addToTable(*path.values, *more.values);
        narrowDistinctOrForget(path, more.values.has_value());
    }

    static void narrowDistinctOrForget(StoredPath& path, bool knowsLaterValues)
    {
        if (knowsLaterValues)
            narrowDistinct(path);
        if (!knowsLaterValues || (path.values && path.values->size() > mostStoredValues))
            path.values.reset();
    }

    /// The selectors stay as they are, but for one that no earlier record had.
    void countSelectors(const Profile& profile, const Job& job)
    {
        for (const StoredSelector& selector : m_later.selectors) {
            if (const PathId id = *m_idOfLater[selector.path]; indexOf(id) >= m_earlier.paths.size())
                m_merged.selectors.push_back({id, *m_idOfLater[selector.scope]});
        }
        for (std::size_t place = 0; place < m_merged.selectors.size(); ++place) {
            const StoredSelector& selector = m_merged.selectors[place];
            if (const std::optional<PathId> scope = m_laterOf[selector.scope])
                countTables(m_later, profile, place, *scope, m_laterOf[selector.path], job);
        }
    }

    [[nodiscard]] std::optional<ValueRole> roleOfStored(const StoredPath& path) const
    {
        const auto nameOf = [](const StoredPath& each) -> std::string_view {
            return each.step.kind != StepKind::Pair ? each.step.local
                   : each.label.empty()             ? each.step.pairName
                                                    : each.label;
        };
        if (!m_earlier.reading.findsMeanings)
            return std::nullopt;
        return roleOf(nameOf(path), nameOf(m_merged.paths[path.parent]));
    }

    void settleDataType(const StoredPath& path, StoredEntry& entry) const
    {
        const std::uint32_t maxBytes = entry.dataType.maxBytes;
        const bool hasTexts = entry.realValues() + entry.placeholderCount != 0;
        if (!hasTexts && (entry.valueCount == 0 || !path.children.empty()))
            entry.dataType = {};
        else if (!entry.staysText && !entry.units.empty())
            entry.dataType = amountTypeProvenBy(entry.witnesses);
        else
            entry.dataType =
                entry.staysText ? ColumnType{DataType::Text} : typeProvenBy(entry.witnesses, roleOfStored(path));
        entry.dataType.maxBytes = maxBytes;
    }

    void addTables(PathId id, const std::optional<std::string>& type, StoredEntry& entry) const
    {
        entry.tables.clear();
        for (std::size_t place = 0; place < m_merged.selectors.size(); ++place) {
            CountTable table;
            if (indexOf(id) < m_earlier.paths.size())
                table = countTableOf(m_earlier, id, type, place);
            if (const std::optional<PathId> later = m_laterOf[id])
                addToTable(table, countTableOf(m_later, *later, type, place));
            const bool isScope = id == m_merged.selectors[place].scope;
            if (!table.empty() && (isScope || table != countTableOf(m_merged, m_merged.paths[id].parent, type, place)))
                entry.tables[place] = std::move(table);
        }
    }

    /// What the earlier deliveries and the later one say of a path.
    [[nodiscard]] std::array<const StoredEntry*, 2> sidesOf(PathId id, const std::optional<std::string>& type) const
    {
        const std::optional<PathId> later = m_laterOf[id];
        return {indexOf(id) < m_earlier.paths.size() ? m_earlier.paths[id].find(type) : nullptr,
                later ? m_later.paths[*later].find(type) : nullptr};
    }

    /// Whether one side leaves it true that a path never comes with its rivals.
    [[nodiscard]] bool upholdsRivals(std::size_t side, PathId id, const std::optional<std::string>& type,
                                     const StoredRule& rule) const
    {
        const StoredEntry* own = sidesOf(id, type)[side];
        if (own == nullptr || (own->rule && own->rule->selector.empty()))
            return true;
        return std::ranges::none_of(m_merged.paths[m_merged.paths[id].parent].children, [&](PathId sibling) {
            return std::ranges::count(rule.rivals, m_merged.paths[sibling].text) != 0 &&
                   sidesOf(sibling, type)[side] != nullptr;
        });
    }

    [[nodiscard]] std::optional<StoredRule> mergedRule(PathId id, const std::optional<std::string>& type) const
    {
        const auto sides = sidesOf(id, type);
        const auto parents = sidesOf(m_merged.paths[id].parent, type);
        if (parents[0] == nullptr || parents[1] == nullptr) {
            const StoredEntry* only = sides[0] != nullptr ? sides[0] : sides[1];
            return only != nullptr ? only->rule : std::nullopt;
        }
        std::set<std::string> proven;
        std::optional<StoredRule> rivalry;
        for (std::size_t side = 0; side < sides.size(); ++side) {
            if (sides[side] == nullptr || !sides[side]->rule)
                continue;
            const StoredRule& rule = *sides[side]->rule;
            proven.insert(rule.selector);
            if (rule.selector.empty() && !rivalry && upholdsRivals(1 - side, id, type, rule))
                rivalry = rule;
        }
        const std::optional<StoredRule> rule = ruleFromTables(m_merged, id, type, proven);
        return rule ? rule : rivalry;
    }

    void settleClass(PathId id, const std::optional<std::string>& type, StoredEntry& entry) const
    {
        const StoredPath& path = m_merged.paths[id];
        // What every record has can still be a variant among the items of a list.
        const auto wasVariant = [](const StoredEntry* side) {
            return side != nullptr && side->pathClass == PathClass::Variant;
        };
        const bool isInAll = entry.holders == m_merged.records(type);
        if (path.inEnvelope || (isInAll && std::ranges::none_of(sidesOf(id, type), wasVariant))) {
            entry.pathClass = PathClass::Required;
            entry.rule.reset();
            return;
        }
        entry.rule = mergedRule(id, type);
        const bool isVariant = entry.rule || ruleFollowedBy(m_merged, path.parent, type) != nullptr;
        entry.pathClass = isVariant ? PathClass::Variant : (isInAll ? PathClass::Required : PathClass::Optional);
    }

    const Statistics& m_earlier;
    Statistics m_later;
    Statistics m_merged; ///< The earlier paths keep their ids in it.
    IdVector<PathId, std::optional<PathId>> m_idOfLater;
    IdVector<PathId, std::optional<PathId>> m_laterOf;
};

} // namespace

std::size_t countedFiles(const Statistics& statistics, const CountedDelivery& delivery)
{
    return std::ranges::count_if(delivery.fileDigests, [&](const std::string& file) {
        return std::ranges::any_of(statistics.deliveries, [&](const CountedDelivery& counted) {
            return std::ranges::binary_search(counted.fileDigests, file);
        });
    });
}

std::vector<std::string> readingChanges(const Settings& earlier, const Settings& later)
{
    std::vector<std::string> changes;
    for (const auto& part : {std::pair("record", &Settings::record), std::pair("key", &Settings::key),
                             std::pair("type", &Settings::type)}) {
        const std::string before = (earlier.*part.second).value_or("none");
        const std::string after = (later.*part.second).value_or("none");
        if (before != after)
            changes.push_back(fmt::format("the {} was {} and is now {}", part.first, before, after));
    }
    for (const auto& pair : later.pairs) {
        if (const auto known = earlier.pairs.find(pair.first); known == earlier.pairs.end() || *known != pair)
            changes.push_back(fmt::format("{} is now folded by {}", pair.first, pair.second));
    }
    for (const std::string& map : later.maps) {
        if (std::ranges::count(earlier.maps, map) == 0)
            changes.push_back(map + " is now read as a map");
    }
    for (const std::string& chosen : later.reshapings) {
        if (std::ranges::count(earlier.reshapings, chosen) == 0)
            changes.push_back(fmt::format("the fold {} is new", chosen));
    }
    return changes;
}

Statistics mergeStatistics(const Statistics& earlier, Statistics later, const Profile& profile, const Job& job)
{
    if (const std::vector<std::string> changes = readingChanges(earlier.reading, later.reading); !changes.empty())
        throw Error("this delivery cannot be counted with the earlier ones, since " + changes.front(),
                    "Read it as the project does, or start a new project");
    if (const std::size_t counted = countedFiles(earlier, later.deliveries.front()); counted != 0)
        throw Error(formatCount(counted, "file of this delivery is", "files of this delivery are") + " counted already",
                    "Give only the new files");
    return StatisticsMerger(earlier, std::move(later)).run(profile, job);
}

} // namespace pathlens

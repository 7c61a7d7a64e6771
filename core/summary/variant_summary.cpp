#include "core/summary/variant_summary.h"

#include "core/profile/variants/selector.h"

#include <algorithm>
#include <map>

namespace pathlens {
namespace {

/// A record comes once for each of its items, and out of order where records nest.
void makeDistinct(std::vector<RecordIndex>& records)
{
    if (!std::ranges::is_sorted(records))
        std::ranges::sort(records);
    records.erase(std::unique(records.begin(), records.end()), records.end());
}

class VariantSummarizer {
public:
    VariantSummarizer(const Profile& profile, TypeId type, const Job& job)
        : m_profile(profile), m_pathIndex(*profile.pathIndex), m_type(type), m_job(job),
          m_followers(profile.rules.size())
    {
    }

    VariantSummary run()
    {
        std::map<PathId, std::vector<std::uint32_t>> bySelector;
        std::map<std::vector<PathId>, std::vector<VariantPath>> byRivals;
        for (const PathId id : m_profile.paths().inTreeOrder()) {
            const PathStats* stats = m_profile.inventory.find(m_type, id);
            if (stats == nullptr || !stats->rule || m_profile.paths()[id].namesPair)
                continue;
            const VariantRule& rule = m_profile.rules[*stats->rule];
            if (rule.feature != id)
                ++m_followers[*stats->rule];
            else if (rule.selector)
                bySelector[*rule.selector].push_back(*stats->rule);
            else
                m_withoutSelector.push_back(*stats->rule);
        }

        VariantSummary summary;
        for (const auto& [selector, rules] : bySelector)
            summary.selectors.push_back(summarize(selector, rules));
        const Rows records(m_profile, Paths::record);
        for (const std::uint32_t number : m_withoutSelector) {
            const VariantRule& rule = m_profile.rules[number];
            VariantPath path = pathOf(number);
            for (const Occurrence& occurrence : occurrencesOf(records, rule.feature))
                path.records.push_back(occurrence.row);
            byRivals[rule.rivals].push_back(std::move(path));
        }
        std::map<PathId, AlternativeSides> byFirstPath;
        for (auto& [rivals, side] : byRivals) {
            const PathId first = std::min(std::ranges::min(rivals), side.front().path);
            byFirstPath[first].sides.push_back(std::move(side));
        }
        for (auto& [first, alternatives] : byFirstPath) {
            std::ranges::stable_sort(alternatives.sides, std::greater(),
                                     [](const std::vector<VariantPath>& side) { return side.front().records.size(); });
            summary.alternatives.push_back(std::move(alternatives));
        }
        return summary;
    }

private:
    [[nodiscard]] VariantPath pathOf(std::uint32_t rule) const
    {
        return {m_profile.rules[rule].feature, m_followers[rule], m_profile.rules[rule].isWeak};
    }

    std::span<const Occurrence> occurrencesOf(const Rows& rows, PathId path)
    {
        m_job.throwIfCancelled();
        m_occurrences.load(rows, path, Occurrences::Repeats::FirstInRow);
        return m_occurrences.of(m_type);
    }

    SelectorSummary summarize(PathId path, std::span<const std::uint32_t> rules)
    {
        SelectorSummary summary{path, m_profile.rules[rules.front()].scope};
        const Rows rows(m_profile, summary.scope);
        const Selector selector = readSelector(rows, path, m_pathIndex.nodes(path).size() + 1).value();
        const auto recordOf = [&](const Occurrence& occurrence) {
            return summary.scope == Paths::record ? occurrence.row : m_pathIndex.recordOf(occurrence.node);
        };
        for (const std::string_view text : selector.values)
            summary.values.push_back({text});
        for (const Occurrence& row : occurrencesOf(rows, summary.scope))
            summary.values[selector.codes[row.row]].records.push_back(recordOf(row));

        for (const std::uint32_t number : rules) {
            const VariantRule& rule = m_profile.rules[number];
            for (const Occurrence& occurrence : occurrencesOf(rows, rule.feature)) {
                SelectorValue& value = summary.values[selector.codes[occurrence.row]];
                std::vector<VariantPath>& paths = meetsCondition(rule, value.text) ? value.brings : summary.exceptions;
                if (paths.empty() || paths.back().path != rule.feature)
                    paths.push_back(pathOf(number));
                paths.back().records.push_back(recordOf(occurrence));
            }
        }

        std::erase_if(summary.values, [](const SelectorValue& value) {
            return value.text.empty() ? value.brings.empty() : value.records.empty();
        });
        for (SelectorValue& value : summary.values) {
            makeDistinct(value.records);
            for (VariantPath& brought : value.brings)
                makeDistinct(brought.records);
        }
        for (VariantPath& exception : summary.exceptions)
            makeDistinct(exception.records);
        std::ranges::stable_sort(summary.values, std::greater(),
                                 [](const SelectorValue& value) { return value.records.size(); });
        return summary;
    }

    const Profile& m_profile;
    const PathIndex& m_pathIndex;
    TypeId m_type;
    const Job& m_job;
    std::vector<std::uint32_t> m_followers; ///< By rule.
    std::vector<std::uint32_t> m_withoutSelector;
    Occurrences m_occurrences;
};

} // namespace

bool meetsCondition(const VariantRule& rule, std::string_view value)
{
    return value.empty() ? rule.whenAbsent : std::binary_search(rule.values.begin(), rule.values.end(), value);
}

VariantSummary summarizeVariants(const Profile& profile, TypeId type, const Job& job)
{
    return VariantSummarizer(profile, type, job).run();
}

} // namespace pathlens

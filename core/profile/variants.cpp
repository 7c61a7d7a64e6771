#include "core/profile/variants.h"

#include "core/profile/alternatives.h"
#include "core/profile/condition.h"
#include "core/profile/splits.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <cmath>

namespace pathlens {
namespace {

/// With fewer rows than this, an exact split by a tag beside the feature counts without further evidence.
constexpr std::uint32_t fewRows = 30;

std::vector<std::string_view> valuesOfCodes(const Selector& selector, std::span<const std::uint32_t> codes)
{
    std::vector<std::string_view> values;
    for (const std::uint32_t code : codes) {
        if (code != Selector::absent)
            values.push_back(selector.values[code]);
    }
    return values;
}

VariantRule ruleOf(const Paths& paths, PathId scope, const Selector& selector, const Split& split)
{
    VariantRule rule{split.type, split.feature, scope, selector.path};
    const std::vector<std::string_view> included = valuesOfCodes(selector, split.included);
    rule.values.assign(included.begin(), included.end());
    rule.whenAbsent = included.size() < split.included.size();
    std::ranges::sort(rule.values);
    rule.matching = split.matching;
    rule.holding = split.holding;
    rule.exceptions = split.exceptions;

    const std::size_t known = split.excludedCount == split.excluded.size() ? split.excluded.size() : 0;
    rule.condition = spellCondition(paths[selector.path].text, included,
                                    valuesOfCodes(selector, std::span(split.excluded).first(known)), rule.whenAbsent);
    return rule;
}

class VariantFinder {
public:
    VariantFinder(const Profile& profile, StatsTable& stats, const Job& job)
        : m_profile(profile), m_paths(profile.paths()), m_stats(stats), m_job(job)
    {
    }

    std::vector<VariantRule> run()
    {
        std::map<PathId, std::vector<PathId>> candidatesByScope;
        const std::vector<PathId> order = m_paths.inTreeOrder();
        for (const PathId id : order) {
            if (m_paths[id].isList || id == Paths::record)
                candidatesByScope[id];
            if (couldSelect(id))
                candidatesByScope[m_paths.innermostList(id).value_or(Paths::record)].push_back(id);
        }
        for (const auto& [scope, candidates] : candidatesByScope) {
            if (candidates.empty() && m_paths[scope].nodeCount < AlternativeFinder::fewestRows)
                continue;
            const Features features(m_paths, scope);
            if (features.count == 0)
                continue;
            const Rows rows(m_profile, scope);
            searchSelectors(rows, features, candidates);
            searchAlternatives(rows, features);
        }
        return classify(order);
    }

private:
    struct Scored {
        double score = 0;
        VariantRule rule;
    };

    /// A selector has a value wherever its group is, in some type, and its values repeat.
    [[nodiscard]] bool couldSelect(PathId id) const
    {
        if (!m_paths[id].hasValues || m_paths[id].namesPair || m_paths[id].isList || id == Paths::record)
            return false;
        return std::ranges::any_of(m_stats[id], [&](const PathStats& stats) {
            const PathStats* parent = findStats(m_stats[m_paths[id].parent], stats.type);
            const double share = static_cast<double>(stats.valueCount) / parent->nodeCount;
            if (stats.distinctCount < 2 || share < 0.5)
                return false;
            return (share >= 0.9 && stats.distinctCount * 3 <= stats.valueCount && stats.distinctCount <= 64) ||
                   hintsOf(*m_profile.catalog, id).isCode || id == m_profile.typePath;
        });
    }

    [[nodiscard]] bool isOptional(TypeId type, PathId feature) const
    {
        return findStats(m_stats[feature], type)->pathClass == PathClass::Optional;
    }

    [[nodiscard]] SelectorStanding standingOf(const Selector& selector, const Split& split) const
    {
        const Path& feature = m_paths[split.feature];
        const PathId beside = m_paths[selector.path].parent;
        return {.hints = selector.hints,
                .isType = selector.path == m_profile.typePath,
                .isBeside = m_paths.isWithin(split.feature, beside),
                .isSibling = feature.parent == beside,
                .featureRecurs = feature.kind == StepKind::Named && feature.name == m_paths[feature.parent].name};
    }

    /// The items of one record are alike, so that a list in one or two records proves nothing about the others.
    [[nodiscard]] bool isInEnoughRecords(TypeId type, PathId feature) const
    {
        const PathStats& stats = *findStats(m_stats[feature], type);
        return stats.holders >= 3 || stats.isWeak();
    }

    void searchSelectors(const Rows& rows, const Features& features, const std::vector<PathId>& candidates)
    {
        const std::vector<Selector> selectors = readSelectors(rows, candidates, m_job);
        const double chanceBits = std::log2(selectors.size() + 1.0) + std::log2(features.count) + 5;
        const auto isSibling = [&](const Split& split) {
            return m_paths[split.feature].parent == m_paths[selectors[split.selector].path].parent;
        };
        const auto isFewAndExact = [&](const Split& split) {
            return selectors[split.selector].hints.isTag && split.isExact && split.rows < fewRows && isSibling(split) &&
                   (split.included.size() + split.excludedCount < split.rows || split.rows <= 3);
        };
        const auto counts = [&](const Split& split) {
            const bool mayShareRule = split.type != allTypes && split.exceptions <= split.rows / 20;
            if (rows.scope() != Paths::record && !isInEnoughRecords(allTypes, split.feature))
                return false;
            return (split.bits > chanceBits || isFewAndExact(split) || (mayShareRule && split.rate() >= 0.75)) &&
                   readsAsRule(standingOf(selectors[split.selector], split), split);
        };

        // The splits of a feature start with those of all types together, whose evidence each type may share.
        std::set<std::tuple<PathId, std::size_t, std::uint32_t>> proven;
        for (const Split& split : findSplits(rows, features, selectors, counts, m_job)) {
            const Selector& selector = selectors[split.selector];
            const bool isProven = split.bits > chanceBits;
            for (const std::uint32_t code : split.included) {
                if (split.type == allTypes && isProven && isSibling(split))
                    proven.emplace(split.feature, split.selector, code);
            }
            const bool sharesRule = std::ranges::all_of(split.included, [&](std::uint32_t code) {
                return proven.contains({split.feature, split.selector, code});
            });
            if ((!isProven && !sharesRule && !isFewAndExact(split)) || !isOptional(split.type, split.feature))
                continue;
            const double score = scoreOfRule(standingOf(selector, split), split, chanceBits);
            Scored& best = m_best[{split.feature, split.type}];
            if (score > best.score) {
                best = {score, ruleOf(m_paths, rows.scope(), selector, split)};
                best.rule.isWeak = !isProven && !sharesRule;
            }
        }
    }

    void searchAlternatives(const Rows& rows, const Features& features)
    {
        AlternativeFinder finder(rows);
        for (const Features::Family& family : features.families) {
            if (m_paths[family.parent].nodeCount < AlternativeFinder::fewestRows ||
                m_paths.innermostList(family.parent).value_or(Paths::record) != rows.scope())
                continue;
            m_job.throwIfCancelled();
            std::map<TypeId, std::vector<AlternativeFinder::Candidate>> candidates;
            for (const PathId child : family.children) {
                if (m_paths[child].kind == StepKind::Pair ||
                    (rows.scope() != Paths::record &&
                     (m_paths[child].isList || m_stats[child].empty() || !isInEnoughRecords(allTypes, child))))
                    continue;
                for (const PathStats& stats : m_stats[child]) {
                    const std::uint32_t holders = rows.scope() == Paths::record ? stats.holders : stats.nodeCount;
                    if (isExamined(stats.type) && !m_best.contains({child, stats.type}))
                        candidates[stats.type].push_back({child, holders});
                }
            }
            for (auto& [type, some] : candidates) {
                const std::uint32_t parentRows = findStats(m_stats[family.parent], type)->nodeCount;
                for (const Alternatives& found : finder.find(type, parentRows, std::move(some)))
                    addAlternatives(type, rows.scope(), found);
            }
        }
    }

    void addAlternatives(TypeId type, PathId scope, const Alternatives& found)
    {
        for (const std::vector<PathId>& group : found.groups) {
            VariantRule rule{type, {}, scope};
            std::vector<std::string_view> names;
            for (const std::vector<PathId>& other : found.groups) {
                if (&other == &group)
                    continue;
                rule.rivals.insert(rule.rivals.end(), other.begin(), other.end());
                names.push_back(m_paths[other.front()].text);
            }
            rule.condition = fmt::format("instead of {}", fmt::join(names, " or "));
            const PathStats* stats = findStats(m_stats[group.front()], type);
            rule.holding = scope == Paths::record ? stats->holders : stats->nodeCount;
            rule.matching = rule.holding + found.rows - found.covered;
            for (const PathId feature : group) {
                rule.feature = feature;
                if (isOptional(type, feature))
                    m_best[{feature, type}] = {0, rule};
            }
        }
    }

    /// The one type of an input without types has the rules of `allTypes`.
    [[nodiscard]] bool isExamined(TypeId type) const { return type == allTypes || m_profile.types.size() > 1; }

    std::vector<VariantRule> classify(const std::vector<PathId>& order)
    {
        std::vector<VariantRule> rules;
        if (m_best.empty())
            return rules;
        for (const PathId id : order) {
            for (PathStats& stats : m_stats[id]) {
                if (stats.pathClass == PathClass::Required)
                    continue;
                if (const auto own = m_best.find({id, isExamined(stats.type) ? stats.type : allTypes});
                    own != m_best.end()) {
                    stats.rule = static_cast<std::uint32_t>(rules.size());
                    rules.push_back(own->second.rule);
                    rules.back().type = stats.type;
                } else {
                    stats.rule = findStats(m_stats[m_paths[id].parent], stats.type)->rule;
                }
                if (stats.rule)
                    stats.pathClass = PathClass::Variant;
            }
        }
        return rules;
    }

    const Profile& m_profile;
    const Paths& m_paths;
    StatsTable& m_stats;
    const Job& m_job;
    absl::flat_hash_map<std::pair<PathId, TypeId>, Scored> m_best;
};

} // namespace

std::vector<VariantRule> findVariants(const Profile& profile, StatsTable& stats, const Job& job)
{
    return VariantFinder(profile, stats, job).run();
}

} // namespace pathlens

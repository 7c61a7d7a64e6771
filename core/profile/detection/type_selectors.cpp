#include "core/profile/detection/type_selectors.h"

#include "core/base/text.h"
#include "core/profile/variants/condition.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace pathlens {
namespace {

/// A group that holds this share of the records' nodes is as good as the record.
constexpr double bodyShare = 0.6;

/// Nearly every record has a type. A field of the record itself, or one named like a code, may lack it more often.
constexpr double leastCoverage = 0.9;
constexpr double leastCoverageIfLikely = 0.5;

/// A type's paths span the record: this share of its evidence lies outside the small group around it.
constexpr double leastSpanningShare = 0.25;
/// Further in, a tag says what its group is, whatever else goes with it.
constexpr std::uint16_t deepestCentralPath = 2;

// Below `fewRecords`, little can be proven. Then a tag counts if it splits a fair share of the paths exactly.
constexpr std::uint32_t fewRecords = 60;
/// With so few records, even a tag whose every value comes once may count.
constexpr std::uint32_t fewestRecordsToRecur = 4;
/// A path in fewer of the records, or missing from fewer, is a slip.
constexpr double leastSplitShare = 0.125;
/// Among hundreds of paths, a tag splits one or two exactly by chance.
constexpr double leastExactShare = 0.1;
/// What an exact split counts for, where it proves nothing.
constexpr double tokenBits = 0.1;

// A selector whose name says nothing must decide much, and about many records.
constexpr double leastRateIfUnnamed = 0.5;
constexpr double firmRate = 0.75;
constexpr std::size_t fewestFirmFeatures = 2;
constexpr double leastDecidedNodeShare = 0.05;
constexpr double leastBitsPerRecord = 0.5;
/// A few records that came in one batch differ from the others in some paths, and in any field of that batch.
constexpr double leastFeatureShareInFew = 0.25;
/// A status brings a few paths along, such as a reason or a date, without making another kind of thing.
constexpr std::size_t fewestFeaturesOfState = 8;
/// Authors and vendors go with habits, and so with paths, but each delivery brings new ones.
constexpr std::size_t fewestSinglesOfOpenType = 10;
constexpr std::size_t recordsPerSingle = 20;

// A field that names the kind is the type without further evidence, if each value has several records.
constexpr std::size_t leastRecordsOfKind = 4;
constexpr std::size_t fewestRecordsForKind = 12;
/// More kinds of one make are better read as a column than as a list of types.
constexpr std::size_t mostKindsOfOneMake = 50;
/// A field with no telling name is offered if it has at most this many values.
constexpr std::size_t mostOfferedValues = 6;

// What a name multiplies the evidence by.
constexpr double tagFactor = 4;
constexpr double codeFactor = 2;

// The scores of what explains nothing. All that does lies above -1, and is chosen from `tokenBits / 2` on.
constexpr double kindScore = tokenBits / 4;
constexpr double tagScore = -2;
constexpr double groupingScore = -3;
constexpr double codeScore = -4;
constexpr double fieldScore = -5;

/// What one selector explains.
struct TypeEvidence {
    double bits = 0;       ///< With a token for each split that is merely exact.
    double provenBits = 0; ///< Without.
    std::size_t features = 0;
    std::size_t firmFeatures = 0;
    std::size_t exactFeatures = 0;
    double nodes = 0;                    ///< At and below the features.
    std::map<PathId, double> bitsWithin; ///< By the innermost group that holds both the selector and a feature.
};

class TypeSelectorRanker {
public:
    TypeSelectorRanker(const Rows& records, const GroupSizes& sizes, const Job& job)
        : m_rows(records), m_pathIndex(records.pathIndex()), m_paths(m_pathIndex.paths()), m_sizes(sizes), m_job(job),
          m_selectors(readSelectors(records, candidates(), job))
    {
    }

    std::vector<RankedType> run()
    {
        std::vector<RankedType> ranked;
        if (m_selectors.empty())
            return ranked;
        const std::vector<TypeEvidence> evidence = gatherEvidence();
        for (std::size_t index = 0; index < m_selectors.size(); ++index) {
            const Selector& selector = m_selectors[index];
            std::optional<RankedType> rank = rankByEvidence(selector, evidence[index]);
            if (!rank || (rank->score < 0 && namesTheKind(selector)))
                rank = rankByName(selector);
            if (rank)
                ranked.push_back(std::move(*rank));
        }
        return ranked;
    }

private:
    [[nodiscard]] double coverageOf(PathId id) const
    {
        return static_cast<double>(m_paths[id].nodeCount) / m_rows.size();
    }

    [[nodiscard]] std::vector<PathId> candidates() const
    {
        std::vector<PathId> found;
        for (const PathId id : m_paths.inTreeOrder()) {
            if (coverageOf(id) >= leastCoverageIfLikely && isSingleValued(m_paths, id) && !m_paths[id].namesPair &&
                (coverageOf(id) >= leastCoverage || m_paths[id].depth == 1 || hintsOf(m_pathIndex, id).isCode))
                found.push_back(id);
        }
        return found;
    }

    [[nodiscard]] bool isKindName(const Selector& selector) const
    {
        const Path& path = m_paths[selector.path];
        return path.kind == StepKind::Named &&
               namesKindOf(m_pathIndex.tape().names()[path.name].local, m_pathIndex.element(0));
    }

    /// Values that come once are exact about anything, so only a name such as `type` may have many of them.
    [[nodiscard]] bool isFewAndExact(const Split& split) const
    {
        const Selector& selector = m_selectors[split.selector];
        return selector.hints.isTag && split.isExact && m_rows.size() < fewRecords &&
               std::min(split.matching, split.rows - split.matching) >= leastSplitShare * split.rows &&
               (split.valuesRecur() || m_rows.size() < fewestRecordsToRecur ||
                (selector.valueCount() < m_rows.size() && isKindName(selector)));
    }

    std::vector<TypeEvidence> gatherEvidence()
    {
        const Features features(m_paths, Paths::record);
        m_featureCount = static_cast<double>(features.count);
        const double featureBits = std::log2(m_featureCount + 1);
        const auto counts = [&](const Split& split) {
            const bool isNamed = m_selectors[split.selector].hints.isCode;
            return (split.bits > featureBits && (isNamed || split.rate() >= leastRateIfUnnamed)) ||
                   isFewAndExact(split);
        };
        std::vector<TypeEvidence> evidence(m_selectors.size());
        for (const Split& split : findSplits(m_rows, features, m_selectors, counts, m_job)) {
            TypeEvidence& sum = evidence[split.selector];
            const double bits = std::max(split.bits - featureBits, tokenBits);
            sum.bits += bits;
            sum.provenBits += std::max(split.bits - featureBits, 0.0);
            ++sum.features;
            sum.nodes += m_sizes.below(split.feature) + m_paths[split.feature].nodeCount;
            sum.firmFeatures += split.rate() >= firmRate ? 1 : 0;
            sum.exactFeatures += isFewAndExact(split) ? 1 : 0;
            PathId group = m_paths[m_selectors[split.selector].path].parent;
            while (!m_paths.isWithin(split.feature, group))
                group = m_paths[group].parent;
            sum.bitsWithin[group] += bits;
        }
        return evidence;
    }

    /// Scope, not score, tells a type from a variant: a selector whose features lie in one small group is no type.
    [[nodiscard]] bool spansRecord(const TypeEvidence& evidence) const
    {
        double spanning = 0;
        for (const auto& [group, bits] : evidence.bitsWithin)
            spanning += m_sizes.isBody(group) ? bits : 0;
        return spanning >= leastSpanningShare * evidence.bits;
    }

    [[nodiscard]] bool decidesMuch(const Selector& selector, const TypeEvidence& evidence) const
    {
        if (selector.hints.isTag)
            return true;
        const bool isFewOfThePaths = static_cast<double>(evidence.features) < leastFeatureShareInFew * m_featureCount;
        if ((m_rows.size() < fewRecords && isFewOfThePaths) ||
            (selector.hints.isState && evidence.features < fewestFeaturesOfState))
            return false;
        return evidence.firmFeatures >= fewestFirmFeatures &&
               evidence.nodes >= leastDecidedNodeShare * m_sizes.below(Paths::record) &&
               (selector.hints.isCode || (evidence.bits >= leastBitsPerRecord * m_rows.size() &&
                                          evidence.features * 2 >= selector.valueCount()));
    }

    [[nodiscard]] bool isOpenSet(const Selector& selector) const
    {
        const std::size_t singles = selector.singleCount();
        return singles >= fewestSinglesOfOpenType && singles * recordsPerSingle > m_rows.size();
    }

    /// None where what the selector seems to explain may be chance.
    [[nodiscard]] std::optional<RankedType> rankByEvidence(const Selector& selector, const TypeEvidence& evidence) const
    {
        const bool isProven = evidence.provenBits > std::log2(m_selectors.size()) + safetyBits;
        if (evidence.features == 0 ||
            (!isProven && static_cast<double>(evidence.exactFeatures) < leastExactShare * m_featureCount))
            return std::nullopt;
        const Path& path = m_paths[selector.path];
        const bool isInBody = m_sizes.isBody(path.parent);
        const bool isCentral = isInBody || path.depth <= deepestCentralPath;
        // The name of the list that a record lies in says what it is, as an element's name does.
        const bool namesList = selector.path == m_paths[Paths::record].keyPath;
        const double score = evidence.bits * (selector.hints.isTag || namesList ? tagFactor : 1) *
                             (selector.hints.isCode || namesList ? codeFactor : 1) / (isInBody ? 1 : 2);

        std::string doubt;
        if (!spansRecord(evidence))
            doubt = fmt::format(", but only within {}", m_paths[evidence.bitsWithin.rbegin()->first].text);
        else if (!decidesMuch(selector, evidence) || (!isCentral && (!isProven || evidence.bits < m_rows.size())))
            doubt = ", which is little";
        else if (!selector.hints.isTag && !namesList && isOpenSet(selector))
            doubt = ", but many of them come only once";
        const std::string reason =
            fmt::format("its {} explain where {} present{}", formatCount(selector.valueCount(), "value"),
                        formatCount(evidence.features, "attribute is", "attributes are"),
                        doubt.empty() && !isProven ? " (weak: few records)" : doubt);
        return RankedType{doubt.empty() ? score : -1 / (1 + score), candidateOf(path, reason)};
    }

    [[nodiscard]] bool namesTheKind(const Selector& selector) const
    {
        return m_rows.size() >= std::max(fewestRecordsForKind, leastRecordsOfKind * selector.valueCount()) &&
               selector.valueCount() <= mostKindsOfOneMake && coverageOf(selector.path) >= leastCoverage &&
               m_sizes.isBody(m_paths[selector.path].parent) && isKindName(selector);
    }

    /// For a selector that explains no path. None where it is not worth offering.
    [[nodiscard]] std::optional<RankedType> rankByName(const Selector& selector) const
    {
        const Path& path = m_paths[selector.path];
        const std::string values = formatCount(selector.valueCount(), "value");
        if (namesTheKind(selector))
            return RankedType{kindScore,
                              candidateOf(path, fmt::format("it names the kind of record, and has {}", values))};
        const auto isWord = [](std::string_view value) {
            return value != "true" && value != "false" && !value.empty() && !isDigit(value.front());
        };
        const bool isFieldOfWords = path.depth == 1 && selector.valueCount() <= mostOfferedValues &&
                                    std::ranges::all_of(std::span(selector.values).subspan(1), isWord);
        const NameHints& hints = selector.hints;
        if (selector.valueCount() == m_rows.size() || (!hints.isCode && !isFieldOfWords))
            return std::nullopt;
        const double score =
            hints.isTag ? tagScore : (hints.isGrouping ? groupingScore : (hints.isCode ? codeScore : fieldScore));
        return RankedType{score, candidateOf(path, values + ", which explain no other attribute")};
    }

    const Rows& m_rows;
    const PathIndex& m_pathIndex;
    const Paths& m_paths;
    const GroupSizes& m_sizes;
    const Job& m_job;
    const std::vector<Selector> m_selectors;
    double m_featureCount = 0;
};

} // namespace

GroupSizes::GroupSizes(const Paths& paths) : m_nodes(paths.size(), 0.0)
{
    for (std::size_t index = paths.size(); index-- > 2;) {
        const auto id = static_cast<PathId>(index);
        m_nodes[paths[id].parent] += m_nodes[id] + paths[id].nodeCount;
    }
}

bool GroupSizes::isMostOfRecord(double nodes) const
{
    return nodes >= bodyShare * m_nodes[Paths::record];
}

std::vector<RankedType> rankTypeSelectors(const Rows& records, const GroupSizes& sizes, const Job& job)
{
    return TypeSelectorRanker(records, sizes, job).run();
}

} // namespace pathlens

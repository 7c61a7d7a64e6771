#include "core/profile/detection/record_type_finder.h"

#include "core/base/text.h"
#include "core/profile/paths/overrides.h"
#include "core/profile/paths/path_key.h"
#include "core/profile/references/reference.h"
#include "core/profile/variants/alternatives.h"
#include "core/profile/variants/splits.h"

#include <fmt/format.h>

#include <cmath>

namespace pathlens {
namespace {

constexpr std::size_t mostTypes = 20'000;
constexpr std::uint32_t fewRecords = 60;

/// A group that holds this share of the records' nodes is as good as the record.
constexpr double bodyShare = 0.6;

/// The name of the record's element, as a selector.
Selector elementNames(const PathIndex& pathIndex)
{
    Selector selector;
    DistinctTexts texts;
    texts.add({});
    selector.codes.reserve(pathIndex.recordCount());
    std::optional<NameId> last;
    std::uint32_t code = 0;
    for (RecordIndex record = 0; record < pathIndex.recordCount(); ++record) {
        pathIndex.prefetchRecordAfter(record);
        const NameId name = pathIndex.tape()[pathIndex.recordNode(record)].name();
        if (std::exchange(last, name) != name)
            code = texts.add(pathIndex.element(record));
        if (code == selector.values.size())
            selector.values.push_back(texts[code]);
        selector.codes.add(code);
    }
    return selector;
}

/// Authors and vendors go with habits, and so with paths, but each delivery brings new ones. The share of records
/// whose value comes only once is the chance that the next record has a new one.
bool isOpenSet(const Selector& selector)
{
    std::vector<std::uint32_t> records(selector.values.size());
    for (const std::uint32_t code : selector.codes)
        ++records[code];
    const auto singles = static_cast<std::size_t>(std::count(records.begin() + 1, records.end(), 1U));
    return singles >= 10 && singles * 20 > selector.codes.size();
}

/// Finds what could be the type, and reads whichever is chosen.
class TypeFinder {
public:
    TypeFinder(const Profile& untyped, const Job& job)
        : m_pathIndex(*untyped.pathIndex), m_paths(untyped.paths()), m_rows(untyped, Paths::record), m_job(job),
          m_nodesBelow(m_paths.size(), 0.0)
    {
        for (std::size_t index = m_paths.size(); index-- > 2;) {
            const auto id = static_cast<PathId>(index);
            m_nodesBelow[m_paths[id].parent] += m_nodesBelow[id] + m_paths[id].nodeCount;
        }
    }

    /// Best first, with "none" behind those that are good enough to be chosen.
    std::vector<Candidate> choices()
    {
        rankAlternatives();
        if (const Selector names = elementNames(m_pathIndex);
            names.valueCount() > 1 && !m_paths[Paths::record].keyPath) {
            // Roots of several names are kinds of message, and what the messages carry may say more.
            const bool areRoots = m_pathIndex.recordAncestors().empty() && !m_ranked.empty();
            m_ranked.push_back({areRoots ? 1 : HUGE_VAL,
                                {std::string(Settings::elementName), "element name",
                                 fmt::format("the records are elements of {} names", names.valueCount())}});
        }
        rankSelectors();
        const bool hasType = std::ranges::any_of(m_ranked, [](const Ranked& ranked) { return ranked.score > 0; });
        m_ranked.push_back({0,
                            {std::string(Settings::none), "none",
                             hasType ? "all records as one type" : "no path explains which other paths a record has"}});
        std::ranges::stable_sort(m_ranked, std::greater(), &Ranked::score);
        std::vector<Candidate> choices;
        for (Ranked& ranked : m_ranked)
            choices.push_back(std::move(ranked.choice));
        return choices;
    }

    /// None for the setting "none".
    std::optional<Selector> read(std::string_view setting)
    {
        if (setting == Settings::none)
            return std::nullopt;
        if (setting == Settings::elementName)
            return elementNames(m_pathIndex);
        if (setting.starts_with("name(") && setting.ends_with("*)"))
            return childNames(setting);
        const PathId path = requireSingleValue(m_pathIndex, setting, "type");
        std::optional<Selector> selector = readSelector(m_rows, path, mostTypes);
        if (!selector) {
            throw Error(fmt::format("{} cannot be the type, since it has more than {} values", m_paths[path].text,
                                    formatCount(mostTypes)),
                        "Choose a path with fewer values");
        }
        return selector;
    }

private:
    struct Ranked {
        double score;
        Candidate choice;
    };

    /// What one selector explains.
    struct Evidence {
        double bits = 0;
        std::size_t features = 0;
        std::size_t firmFeatures = 0;
        std::size_t exactFeatures = 0;
        double nodes = 0;                    ///< At and below the features.
        std::map<PathId, double> bitsWithin; ///< By the innermost group that holds both the selector and a feature.
    };

    [[nodiscard]] bool isBody(PathId group) const
    {
        return group == Paths::record || m_nodesBelow[group] >= bodyShare * m_nodesBelow[Paths::record];
    }

    void rankSelectors()
    {
        std::vector<PathId> candidates;
        for (const PathId id : m_paths.inTreeOrder()) {
            const double coverage = static_cast<double>(m_paths[id].nodeCount) / m_rows.size();
            if (coverage >= 0.5 && isSingleValued(m_paths, id) && !m_paths[id].namesPair &&
                (coverage >= 0.9 || m_paths[id].depth == 1 || hintsOf(m_pathIndex, id).isCode))
                candidates.push_back(id);
        }
        const std::vector<Selector> selectors = readSelectors(m_rows, candidates, m_job);
        if (selectors.empty())
            return;
        const Features features(m_paths, Paths::record);
        m_featureCount = features.count;
        const double featureBits = std::log2(features.count + 1.0);

        const auto isFewAndExact = [&](const Split& split) {
            const Selector& selector = selectors[split.selector];
            return selector.hints.isTag && split.isExact && m_rows.size() < fewRecords &&
                   (selector.valueCount() < m_rows.size() || m_rows.size() <= 3) &&
                   std::min(split.matching, split.rows - split.matching) * 8 >= split.rows;
        };
        const auto counts = [&](const Split& split) {
            const bool isNamed = selectors[split.selector].hints.isCode;
            return (split.bits > featureBits && (isNamed || split.rate() >= 0.5)) || isFewAndExact(split);
        };
        std::vector<Evidence> evidence(selectors.size());
        for (const Split& split : findSplits(m_rows, features, selectors, counts, m_job)) {
            Evidence& sum = evidence[split.selector];
            const double bits = std::max(split.bits - featureBits, 0.1);
            sum.bits += bits;
            ++sum.features;
            sum.nodes += m_nodesBelow[split.feature] + m_paths[split.feature].nodeCount;
            sum.firmFeatures += split.rate() >= 0.75 ? 1 : 0;
            sum.exactFeatures += isFewAndExact(split) ? 1 : 0;
            PathId group = m_paths[selectors[split.selector].path].parent;
            while (!m_paths.isWithin(split.feature, group))
                group = m_paths[group].parent;
            sum.bitsWithin[group] += bits;
        }
        for (std::size_t index = 0; index < selectors.size(); ++index)
            rankSelector(selectors[index], evidence[index], std::log2(selectors.size()) + 5);
    }

    /// Scope, not score, tells a type from a variant: a selector whose features lie in one small group is no type.
    [[nodiscard]] bool spansRecord(const Evidence& evidence) const
    {
        double spanning = 0;
        for (const auto& [group, bits] : evidence.bitsWithin)
            spanning += isBody(group) ? bits : 0;
        return spanning >= 0.25 * evidence.bits;
    }

    void rankSelector(const Selector& selector, const Evidence& evidence, double chanceBits)
    {
        const Path& path = m_paths[selector.path];
        const std::string values = formatCount(selector.valueCount(), "value");
        if (evidence.features == 0) {
            if (selector.hints.isTag && selector.valueCount() < m_rows.size())
                m_ranked.push_back({-2, candidateOf(path, values + ", which explain no other path")});
            return;
        }
        const bool isProven = evidence.bits > chanceBits;
        // Among hundreds of paths, a tag splits one or two exactly by chance.
        if (!isProven && evidence.exactFeatures * 10 < std::max<std::size_t>(m_featureCount, 1))
            return;
        std::string reason = fmt::format("its {} explain where {} present", values,
                                         formatCount(evidence.features, "path is", "paths are"));

        // A selector whose name says nothing must decide much, and about many records.
        const double bitsPerRecord = evidence.bits / m_rows.size();
        const bool decidesMuch =
            selector.hints.isTag ||
            (evidence.firmFeatures >= 2 && evidence.nodes >= 0.05 * m_nodesBelow[Paths::record] &&
             (selector.hints.isCode || (bitsPerRecord >= 0.5 && evidence.features * 2 >= selector.valueCount())));
        // A tag deep in a small group says what that group is, whatever else goes with it.
        const bool isCentral = isBody(path.parent) || path.depth <= 2;
        // The name of the list that a record lies in says what it is, as an element's name does.
        const bool namesList = selector.path == m_paths[Paths::record].keyPath;
        double score = evidence.bits * (selector.hints.isTag || namesList ? 4 : 1) *
                       (selector.hints.isCode || namesList ? 2 : 1) / (isBody(path.parent) ? 1 : 2);
        if (!spansRecord(evidence)) {
            reason += fmt::format(", but only within {}", m_paths[evidence.bitsWithin.rbegin()->first].text);
            score = -1 / (1 + score);
        } else if (!decidesMuch || (!isCentral && (!isProven || bitsPerRecord < 1))) {
            reason += ", which is little";
            score = -1 / (1 + score);
        } else if (!selector.hints.isTag && !namesList && isOpenSet(selector)) {
            reason += ", but many of them come only once";
            score = -1 / (1 + score);
        } else if (!isProven) {
            reason += " (weak: few records)";
        }
        m_ranked.push_back({score, candidateOf(path, reason)});
    }

    /// The children of a group of which each record has one, and which hold most of what it has.
    std::optional<Alternatives> bodiesUnder(PathId parent)
    {
        std::vector<AlternativeFinder::Sibling> candidates;
        for (const PathId child : m_paths[parent].children) {
            if (m_paths[child].kind == StepKind::Named && !m_paths[child].children.empty() &&
                m_paths[child].nodeCount < 2 * m_paths[child].parentCount)
                candidates.push_back({child, m_paths[child].parentCount});
        }
        for (Alternatives& found : AlternativeFinder(m_rows).find(allTypes, m_rows.size(), std::move(candidates))) {
            double nodes = 0;
            for (const std::vector<PathId>& group : found.groups)
                nodes += m_nodesBelow[group.front()];
            if (nodes >= bodyShare * m_nodesBelow[Paths::record])
                return std::move(found);
        }
        return std::nullopt;
    }

    void rankAlternatives()
    {
        for (const PathId id : m_paths.inTreeOrder()) {
            if (!isBody(id) || m_paths.innermostList(id))
                continue;
            if (const std::optional<Alternatives> bodies = bodiesUnder(id)) {
                const std::string setting = fmt::format("name({}/*)", id == Paths::record ? "" : m_paths[id].text);
                // It gives way to a tag that explains the same.
                m_ranked.push_back({3.0 * presenceBits(m_paths[bodies->groups[0][0]].parentCount, m_rows.size()),
                                    {setting, "child's name",
                                     fmt::format("each record holds one of {} children, with most of its values",
                                                 bodies->groups.size())}});
            }
        }
    }

    /// `name(/Body/*)`: the name of the child that a record holds instead of the others.
    Selector childNames(std::string_view setting)
    {
        const PathId parent = requirePath(m_paths, setting.substr(5, setting.size() - 8), "type");
        const std::optional<Alternatives> bodies = m_paths.innermostList(parent) ? std::nullopt : bodiesUnder(parent);
        if (!bodies) {
            throw Error(fmt::format("the children of {} do not exclude each other", m_paths[parent].text),
                        "Choose a path as the type");
        }
        Selector selector;
        selector.codes.extend(m_rows.size());
        for (const std::vector<PathId>& group : bodies->groups) {
            for (const NodeId node : m_pathIndex.nodes(group.front()))
                selector.codes[m_pathIndex.recordOf(node)] = static_cast<std::uint32_t>(selector.values.size());
            selector.values.push_back(m_paths[group.front()].step);
        }
        return selector;
    }

    const PathIndex& m_pathIndex;
    const Paths& m_paths;
    const Rows m_rows;
    const Job& m_job;
    IdVector<PathId, double> m_nodesBelow;
    std::vector<Ranked> m_ranked;
    std::size_t m_featureCount = 0;
};

/// Numbers the types by name.
void applyTypes(Profile& profile, const Selector& selector)
{
    std::vector<std::uint32_t> records(selector.values.size());
    for (const std::uint32_t code : selector.codes)
        ++records[code];
    const auto nameOf = [&](std::string_view value) {
        return profile.typePath ? shownValue(profile, *profile.typePath, value) : value;
    };
    std::map<std::string_view, std::vector<std::uint32_t>> codesByName;
    for (std::uint32_t code = 0; code < records.size(); ++code) {
        if (records[code] != 0)
            codesByName[code == Selector::absent ? "(none)" : nameOf(selector.values[code])].push_back(code);
    }
    profile.types = {};
    std::vector<TypeId> typeOfCode(records.size());
    for (const auto& [name, codes] : codesByName) {
        const TypeId type = profile.types.add({std::string(name)});
        for (const std::uint32_t code : codes)
            typeOfCode[code] = type;
    }
    for (std::size_t record = 0; record < selector.codes.size(); ++record)
        profile.typeOfRecord[record] = typeOfCode[selector.codes[record]];
}

} // namespace

void findRecordTypes(Profile& profile, const Job& job)
{
    const PathIndex& pathIndex = *profile.pathIndex;
    profile.typeOfRecord.extend(pathIndex.recordCount());
    TypeFinder finder(profile, job);

    std::optional<Candidate> override;
    if (const std::optional<std::string>& setting = profile.settings.type) {
        const std::optional<PathId> path = findSetting(pathIndex, *setting);
        override = path && *setting != Settings::none ? candidateOf(profile.paths()[*path], "as you chose")
                                                      : Candidate{*setting, *setting, "as you chose"};
    }
    profile.type = guessOf(finder.choices(), override);
    if (const std::optional<Selector> selector = finder.read(profile.type.chosen.setting)) {
        if (profile.type.chosen.setting.starts_with('/'))
            profile.typePath = selector->path;
        applyTypes(profile, *selector);
    } else if (pathIndex.recordCount() != 0) {
        profile.types.add({std::string(elementNames(pathIndex).valueCount() == 1 ? pathIndex.element(0) : "record")});
    }
}

} // namespace pathlens

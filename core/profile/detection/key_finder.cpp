#include "core/profile/detection/key_finder.h"

#include "core/base/text.h"
#include "core/profile/paths/overrides.h"
#include "core/profile/variants/selector.h"

#include <fmt/format.h>

#include <cmath>

namespace pathlens {
namespace {

/// What a unique path must score to be the key, and a nearly unique one to be named.
constexpr double leastKeyScore = 1;
/// The start of a text says enough about it.
constexpr std::size_t longText = 10'000;

std::uint32_t distinctRealValues(const PathStats& stats)
{
    return std::min(stats.filled, stats.distinctCount);
}

bool isUnique(const PathStats& stats)
{
    return stats.filled == stats.records && stats.distinctCount == stats.records;
}

std::string describeUniqueness(const PathStats& stats)
{
    if (isUnique(stats))
        return fmt::format("present once and unique in {}",
                           stats.records == 1 ? "the one record" : "all " + formatCount(stats.records, "record"));
    std::vector<std::string> faults;
    if (stats.filled < stats.records)
        faults.push_back(fmt::format("has no value in {}", formatCount(stats.records - stats.filled, "record")));
    if (const std::uint32_t repeats = stats.filled - distinctRealValues(stats); repeats != 0) {
        faults.push_back(fmt::format("has {}, {}'{}'", formatCount(repeats, "duplicate"),
                                     repeats == 1 ? "" : "such as ", stats.samples[0]));
    }
    return fmt::format("{}", fmt::join(faults, " and "));
}

/// How much a path looks like an identifier. A price can be unique by accident, and anything can in a few records.
double keyScore(const Profile& profile, const PathStats& stats)
{
    const Paths& paths = profile.paths();
    const Path& path = paths[stats.path];
    if (path.kind == StepKind::Key && path.parent == Paths::record)
        return 100;
    const DataType type = stats.dataType.type;
    const NameHints hints = hintsOf(*profile.pathIndex, stats.path);
    // Spreadsheets and data frames write whole ids as 1.0.
    if (type != DataType::Integer && type != DataType::Text &&
        (type != DataType::Decimal || (stats.dataType.fractionDigits != 0 && !hints.isIdentifier)))
        return -HUGE_VAL;

    double score = hints.isIdentifier ? 5 : 0;
    score += hints.isName ? 2.5 : 0;
    score += hints.isPlain && (hints.isIdentifier || hints.isName) ? 1 : 0;
    score += std::min(3.0, std::log2(stats.records) / 2 - 1);
    score -= 1.75 * std::max(path.depth - 1, 0) - (path.isAttribute ? 0.5 : 0);
    score -= hints.isValue || stats.path == profile.typePath ? 2 : 0;
    score += !paths[path.parent].children.empty() && paths[path.parent].children.front() == stats.path ? 0.5 : 0;

    const auto spacesIn = [](std::string_view text) {
        return std::ranges::count(trimmed(text).substr(0, longText), ' ');
    };
    const auto spaces = spacesIn(stats.samples[0]) + spacesIn(stats.max);
    score -= std::min(3.0, 0.5 * static_cast<double>(spaces));
    score -= stats.dataType.maxBytes > 200 ? 4 : 0;
    const bool hasFixedLength = stats.min.size() == stats.dataType.maxBytes && stats.max.size() == stats.min.size() &&
                                stats.samples[0].size() == stats.min.size();
    score += hasFixedLength && stats.records >= 10 ? (stats.records >= 100 && spaces == 0 ? 2 : 0.75) : 0;
    return score;
}

} // namespace

void findKey(Profile& profile)
{
    const Paths& paths = profile.paths();
    struct ScoredKey {
        double score;
        const PathStats* stats;
    };
    std::vector<ScoredKey> candidates;
    for (const PathId id : paths.inTreeOrder()) {
        const bool isCommon = std::size_t{paths[id].nodeCount} * 2 > profile.records().size();
        const PathStats* stats = isCommon ? profile.inventory.find(allTypes, id) : nullptr;
        if (stats == nullptr || distinctRealValues(*stats) * 2 <= stats->records || !isSingleValued(paths, id))
            continue;
        const double share = static_cast<double>(distinctRealValues(*stats)) / stats->records;
        const double score = keyScore(profile, *stats) - 8 * (1 - share);
        if (score >= leastKeyScore || (isUnique(*stats) && score > -2))
            candidates.push_back({score, stats});
    }
    std::ranges::stable_sort(candidates, std::greater(), &ScoredKey::score);

    // A poor path that happens to be unique must not hide that the evident key has duplicates.
    const auto best = std::ranges::find_if(candidates, [&](const ScoredKey& candidate) {
        return isUnique(*candidate.stats) && candidate.score >= std::max(leastKeyScore, candidates.front().score - 4);
    });
    std::vector<Candidate> choices;
    if (best != candidates.end()) {
        std::rotate(candidates.begin(), best, best + 1);
    } else {
        std::string reason = "no path that looks like an identifier is present once and unique in every record";
        if (!candidates.empty() && !isUnique(*candidates.front().stats)) {
            const PathStats& nearest = *candidates.front().stats;
            reason = fmt::format("the nearest, {}, {}", paths[nearest.path].text, describeUniqueness(nearest));
        }
        choices.push_back({std::string(Settings::none), "none", reason});
    }
    for (const ScoredKey& candidate : candidates)
        choices.push_back(candidateOf(paths[candidate.stats->path], describeUniqueness(*candidate.stats)));

    std::optional<Candidate> override;
    if (profile.settings.key == Settings::none) {
        override = {std::string(Settings::none), "none", "as you chose"};
    } else if (profile.settings.key) {
        const PathId path = requireSingleValue(*profile.pathIndex, *profile.settings.key, "key");
        const PathStats& stats = *profile.inventory.find(allTypes, path);
        override = candidateOf(paths[path], (isUnique(stats) ? "as you chose; " : "as you chose, but it ") +
                                                describeUniqueness(stats));
    }
    profile.key = guessOf(std::move(choices), override);
    if (profile.key.chosen.setting != Settings::none)
        profile.keyPath = paths.find(profile.key.chosen.setting);
}

} // namespace pathlens

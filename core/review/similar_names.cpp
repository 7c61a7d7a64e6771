#include "core/review/similar_names.h"

#include "core/base/text.h"
#include "core/profile/distinct_texts.h"
#include "core/profile/name_hints.h"
#include "core/tape/text_hash.h"

#include <absl/container/flat_hash_map.h>

namespace pathlens {
namespace {

constexpr std::size_t shortestMisspeltWord = 5;
constexpr std::size_t longestComparedName = 64;
/// One letter for another often makes another word, as in payer and payee, so the rarer name must be much rarer.
constexpr std::uint64_t leastRatioForOtherLetter = 10;

struct Sibling {
    const PathStats* stats;
    std::string_view name;
    std::uint32_t holders;
    bool isCode; ///< It has a label, so that it need not be a word.
};

/// Without case and separators.
std::string plainName(std::string_view name)
{
    std::string plain = isAscii(name) ? placeholderForm(name) : toQString(name).toCaseFolded().toStdString();
    std::size_t kept = 0;
    char before = 0;
    for (std::size_t at = 0; at < plain.size(); ++at) {
        const char c = plain[at];
        const bool isInNumber = isDigit(std::exchange(before, c)) && isDigit(plain[at + 1]);
        if (isInNumber || (c != '_' && c != '-' && c != ' ' && c != '.'))
            plain[kept++] = c;
    }
    plain.resize(kept);
    return plain;
}

bool shareARecord(const Profile& profile, PathId rarer, PathId commoner)
{
    const Catalog& catalog = *profile.catalog;
    return std::ranges::any_of(catalog.nodes(rarer), [&](NodeId node) {
        return catalog.firstNode(commoner, catalog.recordOf(node)).has_value();
    });
}

/// Whether one long word has a letter more, two letters swapped, or another letter.
bool looksMisspelt(const Sibling& rarer, const Sibling& commoner)
{
    const std::vector<std::string> ours = wordsOf(rarer.name);
    const std::vector<std::string> theirs = wordsOf(commoner.name);
    const auto differing = std::ranges::mismatch(ours, theirs);
    if (ours.size() != theirs.size() || differing.in1 == ours.end())
        return false;
    const std::string& our = *differing.in1;
    const std::string& their = *differing.in2;
    if (std::max(our.size(), their.size()) < shortestMisspeltWord || our.front() != their.front())
        return false;
    if (our.size() != their.size())
        return true;
    const std::size_t at = std::ranges::mismatch(our, their).in1 - our.begin();
    if (our.substr(at + 1) != their.substr(at + 1))
        return our[at] == their[at + 1] && our[at + 1] == their[at] && our.substr(at + 2) == their.substr(at + 2);
    return std::minmax({our[at], their[at]}) == std::pair('s', 'z') ||
           rarer.holders * leastRatioForOtherLetter <= commoner.holders;
}

bool isSmallLetter(char c)
{
    return c >= 'a' && c <= 'z';
}

/// Names within one edit of each other agree once each has lost a letter at most, so no two are compared otherwise.
void compareSiblings(const Profile& profile, std::vector<Sibling>& siblings, std::vector<SimilarNames>& found)
{
    std::ranges::stable_sort(siblings, std::greater(), &Sibling::holders);
    std::vector<std::string> plainNames;
    plainNames.reserve(siblings.size());
    DistinctTexts distinct;
    distinct.clear(siblings.size());
    std::vector<const Sibling*> firstWithName;
    // By its hash, since two names that meet are compared anyway.
    absl::flat_hash_map<std::size_t, const Sibling*> byRemainder;
    for (const Sibling& sibling : siblings) {
        const std::string& plain = plainNames.emplace_back(plainName(sibling.name));
        if (const std::uint32_t number = distinct.add(plain); number < firstWithName.size()) {
            if (firstWithName[number]->name != sibling.name)
                found.push_back({sibling.stats, firstWithName[number]->stats, true});
            continue;
        }
        firstWithName.push_back(&sibling);
        const auto letters = static_cast<std::size_t>(std::ranges::count_if(plain, isSmallLetter));
        if (sibling.isCode || letters < shortestMisspeltWord - 1)
            continue;
        if (byRemainder.empty())
            byRemainder.reserve(siblings.size() * (letters + 1));
        const Sibling* meant = nullptr;
        const auto meet = [&](std::string_view remainder) {
            const Sibling* other = byRemainder.try_emplace(hashOfText(remainder), &sibling).first->second;
            if (meant == nullptr && other != &sibling && looksMisspelt(sibling, *other) &&
                !shareARecord(profile, sibling.stats->path, other->stats->path))
                meant = other;
        };
        for (std::size_t at = 1; at < plain.size(); ++at) {
            if (isSmallLetter(plain[at]))
                meet(std::string(plain).erase(at, 1));
        }
        meet(plain);
        if (meant != nullptr)
            found.push_back({sibling.stats, meant->stats, false});
    }
}

} // namespace

std::vector<SimilarNames> findSimilarNames(const Profile& profile, const Job& job)
{
    const Paths& paths = profile.paths();
    std::vector<SimilarNames> found;
    for (const Path& parent : paths) {
        if (parent.inEnvelope || parent.children.size() < 2)
            continue;
        job.throwIfCancelled();
        // Pairs are compared with those of the same list.
        std::map<std::optional<NameId>, std::vector<Sibling>> groups;
        for (const PathId id : parent.children) {
            const Path& path = paths[id];
            const bool isPair = path.kind == StepKind::Pair;
            const std::string& name = isPair ? path.pairName : path.step;
            const PathStats* stats = profile.inventory.find(allTypes, id);
            if (stats != nullptr && name.size() > 1 && name.size() <= longestComparedName)
                groups[isPair ? std::optional(path.name) : std::nullopt].push_back(
                    {stats, name, stats->holders, !path.label.empty()});
        }
        for (auto& group : groups)
            compareSiblings(profile, group.second, found);
    }
    return found;
}

} // namespace pathlens

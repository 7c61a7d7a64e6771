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
    std::string plain; ///< Without case and separators.
    bool mayBeMisspelt;
};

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
           rarer.stats->holders * leastRatioForOtherLetter <= commoner.stats->holders;
}

bool isSmallLetter(char c)
{
    return c >= 'a' && c <= 'z';
}

/// Names within one edit of each other agree once each has lost a letter at most, so no two are compared otherwise.
class Misspellings {
public:
    Misspellings(const Profile& profile, std::span<const Sibling> siblings) : m_profile(&profile)
    {
        std::size_t bytes = 0;
        for (const Sibling& sibling : siblings)
            bytes += sibling.mayBeMisspelt ? sibling.plain.size() : 0;
        m_byRemainder.reserve(bytes);
    }

    /// Returns the name among those added before that this one was probably meant to be.
    const Sibling* add(const Sibling& sibling)
    {
        // The gap moves through the name, so that each remainder differs from the last in one byte.
        m_hashes.clear();
        m_remainder.assign(sibling.plain, 1);
        for (std::size_t at = 1; at < sibling.plain.size(); ++at) {
            m_remainder[at - 1] = sibling.plain[at - 1];
            if (isSmallLetter(sibling.plain[at]))
                m_byRemainder.prefetch(m_hashes.emplace_back(hashOfText(m_remainder)));
        }
        m_hashes.push_back(hashOfText(sibling.plain));

        const Sibling* meant = nullptr;
        for (const std::size_t hash : m_hashes) {
            const Sibling* other = m_byRemainder.try_emplace(hash, &sibling).first->second;
            if (meant == nullptr && other != &sibling && looksMisspelt(sibling, *other) &&
                !shareARecord(*m_profile, sibling.stats->path, other->stats->path))
                meant = other;
        }
        return meant;
    }

private:
    const Profile* m_profile;
    /// By its hash, since two names that meet are compared anyway.
    absl::flat_hash_map<std::size_t, const Sibling*, std::identity> m_byRemainder;
    std::string m_remainder;
    std::vector<std::size_t> m_hashes;
};

/// Only letters are misspelt. So a name needs a few, and another name that is the same apart from them, which none of
/// the thousands of numbered names in some catalogs has.
void ruleOutMisspellings(std::span<Sibling> siblings)
{
    absl::flat_hash_map<std::string, Sibling*> firstWithRest;
    for (Sibling& sibling : siblings) {
        if (!std::exchange(sibling.mayBeMisspelt, false) ||
            std::cmp_less(std::ranges::count_if(sibling.plain, isSmallLetter), shortestMisspeltWord - 1))
            continue;
        std::string rest = sibling.plain;
        std::erase_if(rest, isSmallLetter);
        if (const auto [first, isNew] = firstWithRest.try_emplace(std::move(rest), &sibling); !isNew)
            sibling.mayBeMisspelt = first->second->mayBeMisspelt = true;
    }
}

void compareSiblings(const Profile& profile, std::span<Sibling> siblings, std::vector<SimilarNames>& found)
{
    ruleOutMisspellings(siblings);
    struct Ranked {
        std::uint32_t holders;
        std::uint32_t plainNumber;
        const Sibling* sibling;
    };
    std::vector<Ranked> ranked;
    ranked.reserve(siblings.size());
    DistinctTexts plainNames;
    plainNames.clear(siblings.size());
    for (const Sibling& sibling : siblings)
        ranked.push_back({sibling.stats->holders, plainNames.add(sibling.plain), &sibling});
    std::ranges::stable_sort(ranked, std::greater(), &Ranked::holders);

    std::vector<const Sibling*> commonest(plainNames.size());
    Misspellings misspellings(profile, siblings);
    for (const auto& [holders, number, sibling] : ranked) {
        if (const Sibling* same = commonest[number]) {
            if (same->name != sibling->name)
                found.push_back({sibling->stats, same->stats, true});
            continue;
        }
        commonest[number] = sibling;
        if (const Sibling* meant = sibling->mayBeMisspelt ? misspellings.add(*sibling) : nullptr)
            found.push_back({sibling->stats, meant->stats, false});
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
            // A name that has a label is a code.
            if (stats != nullptr && name.size() > 1 && name.size() <= longestComparedName)
                groups[isPair ? std::optional(path.name) : std::nullopt].push_back(
                    {stats, name, plainName(name), path.label.empty()});
        }
        for (auto& group : groups)
            compareSiblings(profile, group.second, found);
    }
    return found;
}

} // namespace pathlens

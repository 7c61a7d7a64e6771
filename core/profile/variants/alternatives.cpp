#include "core/profile/variants/alternatives.h"

#include "core/profile/paths/path_index.h"

#include <cmath>

namespace pathlens {
namespace {

/// One bit of a mask for each.
constexpr std::size_t mostAlternatives = 64;
/// Where more rows hold none of them, siblings are merely rare.
constexpr double leastCoveredShare = 0.95;

/// How unlikely it must be, beyond the choice of siblings, that they never meet.
constexpr double leastSurpriseBits = 10;

} // namespace

const Occurrences& AlternativeFinder::occurrencesOf(PathId path)
{
    const auto [found, isNew] = m_loaded.try_emplace(path);
    if (isNew)
        found->second.load(*m_rows, path, Occurrences::Repeats::FirstInRow);
    return found->second;
}

std::vector<Alternatives> AlternativeFinder::find(TypeId type, std::uint32_t parentRows,
                                                  std::vector<Sibling> candidates)
{
    const double choiceBits = std::log2(candidates.size() + 1.0);
    if (candidates.size() < 2 || parentRows < fewestRows)
        return {};
    // Two paths that are in more than all the rows together must meet.
    const std::uint32_t rarest = std::ranges::min(candidates, {}, &Sibling::holders).holders;
    std::erase_if(candidates, [&](const Sibling& candidate) { return candidate.holders + rarest > parentRows; });
    const std::size_t kept = std::min(candidates.size(), mostAlternatives);
    std::ranges::partial_sort(candidates, candidates.begin() + static_cast<std::ptrdiff_t>(kept), {},
                              [](const Sibling& candidate) { return std::pair(~candidate.holders, candidate.path); });
    candidates.resize(kept);
    double holders = 0;
    for (const Sibling& candidate : candidates)
        holders += candidate.holders;
    if (holders < leastCoveredShare * parentRows)
        return {};

    const Paths& paths = m_rows->pathIndex().paths();
    if (!m_loaded.empty() && paths[m_loaded.begin()->first].parent != paths[candidates.front().path].parent)
        m_loaded.clear();
    m_masks.reserve(m_rows->size());
    const auto eachRow = [&](const auto& action) {
        for (std::size_t index = 0; index < candidates.size(); ++index) {
            for (const Occurrence& occurrence : occurrencesOf(candidates[index].path).of(type))
                action(index, m_masks[occurrence.row]);
        }
    };
    std::vector<std::uint64_t> meets(candidates.size(), 0);
    std::vector<std::uint64_t> alwaysWith(candidates.size(), ~std::uint64_t{0});
    eachRow([](std::size_t index, std::uint64_t& mask) { mask |= std::uint64_t{1} << index; });
    eachRow([&](std::size_t index, const std::uint64_t& mask) {
        meets[index] |= mask;
        alwaysWith[index] &= mask;
    });
    eachRow([](std::size_t, std::uint64_t& mask) { mask = 0; });

    std::vector<Alternatives> found;
    std::uint64_t used = 0;
    for (std::size_t first = 0; first < candidates.size(); ++first) {
        Alternatives choice{{}, parentRows, 0};
        std::uint64_t members = 0;
        double surprise = 0;
        for (std::size_t next = first; next < candidates.size(); ++next) {
            if ((meets[next] & members) != 0 || (used >> next & 1) != 0)
                continue;
            choice.groups.emplace_back();
            for (std::size_t twin = next; twin < candidates.size(); ++twin) {
                if ((alwaysWith[next] >> twin & 1) != 0 && candidates[twin].holders == candidates[next].holders) {
                    choice.groups.back().push_back(candidates[twin].path);
                    members |= std::uint64_t{1} << twin;
                }
            }
            const double free = 1 - static_cast<double>(choice.covered) / parentRows;
            surprise += std::max(0.0, -std::log2(free) * candidates[next].holders - choiceBits);
            choice.covered += candidates[next].holders;
        }
        if (choice.covered >= leastCoveredShare * parentRows && surprise >= leastSurpriseBits) {
            used |= members;
            found.push_back(std::move(choice));
        }
    }
    return found;
}

} // namespace pathlens

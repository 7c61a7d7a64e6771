#include "core/profile/variants/condition.h"

#include "core/profile/paths/path_spelling.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

constexpr std::uint32_t manyRows = 200;

/// The most values that a condition may list, unless its selector is a tag.
constexpr std::size_t mostListedValues = 6;

} // namespace

bool weighSplit(Split& split, std::uint32_t absent, std::uint32_t holdersWithout)
{
    if (split.exceptions > std::max(1U, split.holding / 20))
        return false;

    const auto values = static_cast<std::uint32_t>(split.included.size()) + split.excludedCount;
    const double choiceOfValues = presenceBits(split.excludedCount, values) - 1;
    split.bits = presenceBits(split.holding + split.exceptions, split.rows) -
                 presenceBits(split.holding, split.matching) -
                 presenceBits(split.exceptions, split.rows - split.matching) - choiceOfValues;

    split.rows += absent;
    if (holdersWithout > strayTolerance(absent)) {
        split.included.push_back(Selector::absent);
        split.matching += absent;
        split.holding += holdersWithout;
    } else {
        split.exceptions += holdersWithout;
    }
    split.isExact = split.holding == split.matching && split.exceptions == 0;
    return true;
}

bool readsAsRule(const SelectorStanding& selector, const Split& split)
{
    const bool isTag = selector.hints.isTag || selector.isType;
    const bool isBeside = selector.isBeside;
    const std::size_t listed = std::min<std::size_t>(split.included.size(), split.excludedCount);
    // A position in a list, or how deep a recursion goes, follows the data and decides nothing.
    if ((selector.hints.isBookkeeping && !selector.hints.isIdentifier && !isTag) || selector.featureRecurs)
        return false;
    if (isTag && isBeside)
        return split.rate() >= (listed > mostListedValues && !selector.isType ? 0.9 : 0.4);
    if (!isTag && (listed > mostListedValues || (selector.hints.isValue && !isBeside)))
        return false;
    const std::size_t values = split.included.size() + split.excludedCount;
    if (isBeside && selector.hints.isCode)
        return split.rate() >= 0.7;
    // Far from the feature, or without a telling name, only a clean split of many rows is more than correlation.
    const bool decidesMany = std::min(split.matching, split.rows - split.matching) >= 0.01 * split.rows;
    if (!isBeside && !isTag && split.rows < manyRows)
        return false;
    return split.rate() >= (isBeside ? 0.75 : 0.95) && decidesMany && (isTag || values <= 2 * mostListedValues);
}

double scoreOfRule(const SelectorStanding& selector, const Split& split, double chanceBits)
{
    return (std::max(split.bits, 0.0) + chanceBits) * (selector.isSibling ? 1.2 : 1) *
           (selector.hints.isTag || selector.isType ? 1.2 : 1);
}

std::string spellCondition(std::string_view selector, std::span<const std::string_view> included,
                           std::span<const std::string_view> excluded, bool whenAbsent)
{
    const bool negates =
        included.size() > 3 && !excluded.empty() && excluded.size() <= fewExcluded && excluded.size() < included.size();
    std::vector<std::string> values;
    for (const std::string_view value : negates ? excluded : included)
        values.push_back(spellValue(value));
    std::ranges::sort(values);
    const std::string condition =
        values.size() == 1 ? fmt::format("{} {} {}", selector, negates ? "<>" : "=", values.front())
                           : fmt::format("{} {} ({})", selector, negates ? "not in" : "in", fmt::join(values, ", "));
    return condition + (whenAbsent ? " or has no value" : "");
}

} // namespace pathlens

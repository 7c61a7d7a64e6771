#pragma once

#include "core/profile/variants/splits.h"

namespace pathlens {

/// The most excluded values that a split remembers.
inline constexpr std::size_t fewExcluded = 16;

/// How often a feature may occur in so many rows and still count as excluded from them.
[[nodiscard]] constexpr std::uint32_t strayTolerance(std::uint32_t rows)
{
    return rows < 20 ? 0 : std::max(1U, rows / 50);
}

/// Completes a split of the rows that have a selector value: its bits, and the `absent` rows without a value, of which
/// `holdersWithout` hold the feature. False if it has too many exceptions.
[[nodiscard]] bool weighSplit(Split& split, std::uint32_t absent, std::uint32_t holdersWithout);

/// What a selector is to a feature.
struct SelectorStanding {
    NameHints hints;
    bool isType = false;        ///< It holds the record's type.
    bool isBeside = false;      ///< The feature lies within its parent.
    bool isSibling = false;     ///< They have the same parent.
    bool featureRecurs = false; ///< The feature has its parent's name.
};

/// Whether an analyst would state the split as a rule: it is short, and the feature mostly comes when it holds.
[[nodiscard]] bool readsAsRule(const SelectorStanding& selector, const Split& split);

/// Of selectors that explain about as much, the tag beside the feature is the cause, and scores highest.
[[nodiscard]] double scoreOfRule(const SelectorStanding& selector, const Split& split, double chanceBits);

/// `/Drivetrain/@kind = 'hub'`. `excluded` holds all the other values, or none if they are not known.
[[nodiscard]] std::string spellCondition(std::string_view selector, std::span<const std::string_view> included,
                                         std::span<const std::string_view> excluded, bool whenAbsent);

} // namespace pathlens

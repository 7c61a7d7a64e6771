#pragma once

#include "core/profile/variants/splits.h"

namespace pathlens {

/// The most excluded values that a split remembers.
inline constexpr std::size_t fewExcluded = 16;

/// A rule may have one exception for so many rows that follow it.
inline constexpr std::uint32_t rowsPerException = 20;

/// How often a feature may occur in so many rows and still count as excluded from them.
[[nodiscard]] constexpr std::uint32_t strayTolerance(std::uint32_t rows)
{
    constexpr std::uint32_t fewestRowsForStray = 20;
    constexpr std::uint32_t rowsPerStray = 50;
    return rows < fewestRowsForStray ? 0 : std::max(1U, rows / rowsPerStray);
}

/// Completes a split of the rows that have a selector value: its bits, and the `absent` rows without a value, of which
/// `holdersWithout` hold the feature. False if it has too many exceptions.
[[nodiscard]] bool weighSplit(Split& split, std::uint32_t absent, std::uint32_t holdersWithout);

/// Evidence must exceed the cost of the search by this much, so that one in 32 searches finds something by chance.
inline constexpr double safetyBits = 5;

/// What a split must save to be more than the luckiest of all that were tried.
[[nodiscard]] double chanceBitsOfRule(std::size_t selectors, std::size_t features);

/// What a selector is to a feature.
struct SelectorStanding {
    NameHints hints;
    bool isType = false;        ///< It holds the record's type.
    bool isBeside = false;      ///< The feature lies within its parent.
    bool isSibling = false;     ///< They have the same parent.
    bool featureRecurs = false; ///< The feature has its parent's name.
    bool isOpen = false;        ///< It has no fixed set of values, as names and account numbers have none.
};

/// Whether an analyst would state the split as a rule: it is short, and the feature mostly comes when it holds.
[[nodiscard]] bool readsAsRule(const SelectorStanding& selector, const Split& split);

/// How plainly a selector's name says that it decides something.
enum class Authority : std::uint8_t { None, Code, Tag };

/// How well a rule explains a feature.
struct RuleMerit {
    Authority authority = Authority::None;
    bool isProven = false;
    double rate = 0;
    double score = 0;

    /// Of selectors that explain about as much, the tag is the cause, and the others merely follow it.
    [[nodiscard]] bool beats(const RuleMerit& other) const;
};

[[nodiscard]] RuleMerit meritOf(const SelectorStanding& selector, const Split& split, double chanceBits, bool isProven);

/// `/Drivetrain/@kind = 'hub'`. `excluded` holds all the other values, or none if they are not known.
[[nodiscard]] std::string spellCondition(std::string_view selector, std::span<const std::string_view> included,
                                         std::span<const std::string_view> excluded, bool whenAbsent);

} // namespace pathlens

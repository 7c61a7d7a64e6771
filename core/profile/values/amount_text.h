#pragma once

#include "core/profile/values/units.h"

#include <array>
#include <string>

namespace pathlens {

/// What may stand between a number and its unit, and between groups of digits: a space, a no-break one, a narrow one.
inline constexpr std::array<std::string_view, 3> amountSpaces{" ", "\u00A0", "\u202F"};

/// An amount cut in two. `amountNumberSql` and `amountUnitSql` cut it at the same place.
struct AmountText {
    std::string number;    ///< With its sign, and without spaces. Its points and commas are still as written.
    std::string_view unit; ///< As written, without a final dot. Empty for a bare number.
    Unit known;
    bool isSpaced = false;    ///< A space lies between the two.
    bool isUnitFirst = false; ///< Only a currency can be.
};

/// Cuts trimmed text such as `-1 299,00 €`, `$49.95` or `12`. None if the rest is no unit. Whether the digits and
/// separators make a number is for `readNumber` to say, in the column's spelling.
[[nodiscard]] std::optional<AmountText> splitAmount(std::string_view text);

/// The unit of a value as written. None for a bare number, and for what is no amount.
[[nodiscard]] std::optional<std::string_view> unitOf(std::string_view written);

} // namespace pathlens

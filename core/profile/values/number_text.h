#pragma once

#include "core/profile/values/datatype.h"

#include <compare>

namespace pathlens {

/// A number taken apart, with every digit. Its views point into the text that it was read from.
struct NumberText {
    /// A double tells apart all numbers of up to this many digits.
    static constexpr std::size_t safeDigits = 15;

    bool isNegative = false;
    std::uint32_t integerDigits = 0;
    std::string_view whole;     ///< With its group separators. Empty in ".5".
    std::string_view fraction;  ///< Without the point.
    std::string_view exponent;  ///< With its letter: "E-5".
    std::uint64_t mantissa = 0; ///< All digits as one integer, if there are at most nineteen.

    [[nodiscard]] bool isGrouped() const { return whole.size() != integerDigits; }
    [[nodiscard]] bool isWhole() const { return fraction.empty() && exponent.empty(); }
    [[nodiscard]] bool isShort() const { return exponent.empty() && integerDigits + fraction.size() <= safeDigits; }
    [[nodiscard]] bool fitsInteger() const;

    /// Whether it is only digits around an E, as in 12E4.
    [[nodiscard]] bool looksLikeHex() const
    {
        return !isNegative && fraction.empty() && exponent.size() > 1 && exponent[1] != '-' && exponent[1] != '+';
    }

    /// Whether `nearest`, which is `toDouble()`, gives these digits back.
    [[nodiscard]] bool fitsDouble(double nearest) const { return isShort() || survivesAs(nearest); }

    /// The nearest double; infinite if it is too large.
    [[nodiscard]] double toDouble() const;

    /// Appends "-1234.50", without separators and with a digit before the point.
    void appendStandard(std::string& out) const;

    /// Exact, at any length. Numbers with an exponent compare as doubles.
    [[nodiscard]] std::partial_ordering compare(const NumberText& other) const;

private:
    [[nodiscard]] bool survivesAs(double nearest) const;
};

/// Reads trimmed text as a number in one spelling. Leading zeros and a leading plus mark a code, so they make none.
[[nodiscard]] std::optional<NumberText> readNumber(std::string_view text, Spelling spelling = Spelling::Standard);

} // namespace pathlens

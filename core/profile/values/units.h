#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace pathlens {

/// How much a unit's letters say by themselves.
enum class UnitClarity : std::uint8_t {
    Clear,      ///< kg, €, USD
    WhenSpaced, ///< `5 m` is a length, and `5m` may be a code.
    Doubtful    ///< `12 A` may be a house number.
};

struct Unit {
    UnitClarity clarity = UnitClarity::Clear;
    bool isCurrency = false;
    bool isRareCode = false; ///< It has other meanings in front of a number: PHP 8, RON 95.
};

/// What is known of a unit or currency, given without a final dot: `kg`, `km/h`, `%`, `EUR`, `R$`. None for any other
/// word. No unit starts with a digit, a space or a sign that numbers have.
[[nodiscard]] std::optional<Unit> findUnit(std::string_view text);

} // namespace pathlens

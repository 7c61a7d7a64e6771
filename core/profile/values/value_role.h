#pragma once

#include <cstdint>
#include <string_view>

namespace pathlens {

/// What a path's name says of its values. The values must agree.
struct ValueRole {
    std::string_view code;          ///< The reason for text, if it names a kind of code: `ean`, `zipCode`.
    std::uint32_t digitsOfCode = 0; ///< Whole numbers that all have fewer digits are no such codes.
    bool isIdentifier = false;      ///< `id`, `orderNumber`, `status`.
    bool isQuantity = false;        ///< `price`, `stock`.
    bool isMoment = false;          ///< `created_at`, `Datum`.
    bool isFlag = false;            ///< `is_new`, `available`.
    bool isLanguageOrCountry = false;
};

} // namespace pathlens

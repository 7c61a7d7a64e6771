#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace pathlens {

/// In small letters. A letter that means yes in one language, such as `s` or `o`, is more often a size or a class.
inline constexpr std::array<std::string_view, 4> wordsForYes{"yes", "y", "ja", "oui"};
inline constexpr std::array<std::string_view, 5> wordsForNo{"no", "n", "nein", "nee", "non"};

/// What trimmed text says, if it is one of those words in any mix of capitals.
[[nodiscard]] std::optional<bool> readYesOrNo(std::string_view text);

} // namespace pathlens

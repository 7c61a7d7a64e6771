#include "core/profile/values/yes_no.h"

#include <algorithm>

namespace pathlens {

std::optional<bool> readYesOrNo(std::string_view text)
{
    const auto isText = [text](std::string_view word) {
        return std::ranges::equal(text, word, {}, [](char c) { return static_cast<char>(c | 0x20); });
    };
    if (std::ranges::any_of(wordsForYes, isText))
        return true;
    return std::ranges::any_of(wordsForNo, isText) ? std::optional(false) : std::nullopt;
}

} // namespace pathlens

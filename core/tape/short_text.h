#pragma once

#include <cstring>
#include <string_view>

namespace pathlens {

// Names and values are mostly a few bytes long, and a call to the C library costs more than handling those does. Two
// overlapping words of a fixed size cover any length up to twice that size.

template <typename Action>
[[nodiscard, gnu::always_inline]] inline bool withShortWords(std::size_t size, Action action)
{
    if (size > 16 || size == 0)
        return false;
    if (size >= 8)
        action(std::integral_constant<std::size_t, 8>());
    else if (size >= 4)
        action(std::integral_constant<std::size_t, 4>());
    else if (size >= 2)
        action(std::integral_constant<std::size_t, 2>());
    else
        action(std::integral_constant<std::size_t, 1>());
    return true;
}

[[nodiscard, gnu::always_inline]] inline bool isSameText(std::string_view one, std::string_view other)
{
    if (one.size() != other.size())
        return false;
    bool isSame = false;
    const auto compare = [&](auto word) {
        const std::size_t last = one.size() - word;
        isSame = std::memcmp(one.data(), other.data(), word) == 0 &&
                 std::memcmp(one.data() + last, other.data() + last, word) == 0;
    };
    return withShortWords(one.size(), compare) ? isSame : one == other;
}

[[gnu::always_inline]] inline void copyText(std::string_view text, char* out)
{
    const auto copy = [&](auto word) {
        std::memcpy(out, text.data(), word);
        std::memcpy(out + text.size() - word, text.data() + text.size() - word, word);
    };
    if (!withShortWords(text.size(), copy))
        text.copy(out, text.size());
}

} // namespace pathlens

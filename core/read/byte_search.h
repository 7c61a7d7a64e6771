#pragma once

#include <QtEndian>

#include <bit>
#include <string_view>

namespace pathlens {

/// Eight bytes of a text, tested at once. Most names, values and indentations are shorter than it takes to start a
/// search of the C library. A test sets the high bit of the first byte that passes it, and perhaps those of later ones.
class EightBytes {
public:
    explicit EightBytes(const char* bytes) : m_word(qFromLittleEndian<std::uint64_t>(bytes)) {}

    /// `bound` is at most 128.
    [[nodiscard]] std::uint64_t below(char bound) const { return belowIn(m_word, bound); }

    /// The bytes that are `wanted`, apart from the `ignored` bits.
    [[nodiscard]] std::uint64_t equalTo(char wanted, char ignored = 0) const
    {
        return belowIn((m_word ^ repeated(wanted)) & ~repeated(ignored), 1);
    }

private:
    static constexpr std::uint64_t repeated(char byte) { return 0x0101010101010101U * static_cast<std::uint8_t>(byte); }
    static constexpr std::uint64_t belowIn(std::uint64_t word, char bound)
    {
        return (word - repeated(bound)) & ~word & repeated('\x80');
    }

    std::uint64_t m_word;
};

/// Moves on to the first byte that passes a test of EightBytes, but only by a few words, and not near the
/// text's end. The caller's own search goes on from there.
[[nodiscard, gnu::always_inline]] inline std::size_t skipTowards(std::string_view text, std::size_t at,
                                                                 const auto& test)
{
    constexpr std::size_t reach = 24;
    if (at + reach >= text.size())
        return at;
    for (const std::size_t end = at + reach; at != end; at += 8) {
        if (const std::uint64_t passed = test(EightBytes(text.data() + at)); passed != 0)
            return at + static_cast<unsigned>(std::countr_zero(passed)) / 8;
    }
    return at;
}

/// As `text.find`, but the text's size where there is none.
[[nodiscard, gnu::always_inline]] inline std::size_t findNear(std::string_view text, char wanted, std::size_t at)
{
    at = skipTowards(text, at, [&](EightBytes bytes) { return bytes.equalTo(wanted); });
    return at < text.size() && text[at] == wanted ? at : std::min(text.find(wanted, at), text.size());
}

} // namespace pathlens

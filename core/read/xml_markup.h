#pragma once

#include "core/base/text.h"
#include "core/read/byte_search.h"

#include <array>
#include <string_view>

namespace pathlens {

/// One tag, comment or the like, measured but not checked.
struct Markup {
    enum Type : std::uint8_t {
        StartTag,
        EmptyTag,
        EndTag,
        Other, ///< A comment, CDATA section or processing instruction.
        Doctype,
        Broken,     ///< It is no markup, or its quotes do not pair. It reaches to the next angle bracket.
        Unfinished, ///< The text ends inside it.
    };

    Type type = Unfinished;
    std::size_t length = 0;
    std::size_t nameLength = 0;
};

namespace xml_markup {

inline constexpr std::array<bool, 256> endsName = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view(" \t\r\n/<>\"'=!?"))
        table[static_cast<unsigned char>(c)] = true;
    return table;
}();

Markup measureUnusual(std::string_view text, std::size_t nameEnd);

} // namespace xml_markup

/// Measures the markup at the start of a text, which is a `<`.
[[nodiscard]] inline Markup measureMarkup(std::string_view text)
{
    const std::size_t nameStart = text.size() > 1 && text[1] == '/' ? 2 : 1;
    // Whatever ends a name is below the digits, or one of `<=>?`.
    std::size_t at =
        skipTowards(text, nameStart, [](EightBytes bytes) { return bytes.below('0') | bytes.equalTo('<', 3); });
    while (at < text.size() && !xml_markup::endsName[static_cast<unsigned char>(text[at])])
        ++at;
    if (at < text.size() && text[at] == '>' && at > nameStart)
        return {nameStart == 1 ? Markup::StartTag : Markup::EndTag, at + 1, at - nameStart};
    return xml_markup::measureUnusual(text, at);
}

/// The first start tag in the start of a document, as far as it is there. Empty if anything but a prolog comes first.
[[nodiscard]] std::string_view firstStartTag(std::string_view text);

} // namespace pathlens

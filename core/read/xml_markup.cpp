#include "core/read/xml_markup.h"

namespace pathlens {
namespace {

constexpr std::size_t notFound = std::string_view::npos;

Markup markupUpTo(std::string_view text, std::size_t from, std::string_view closer)
{
    const std::size_t end = text.find(closer, from);
    return end == notFound ? Markup() : Markup{Markup::Other, end + closer.size()};
}

Markup brokenMarkup(std::string_view text, std::size_t nameLength)
{
    const std::size_t end = text.find_first_of("<>", 1);
    return end == notFound ? Markup() : Markup{Markup::Broken, end + (text[end] == '>' ? 1 : 0), nameLength};
}

Markup measureDoctype(std::string_view text)
{
    bool inSubset = false;
    for (std::size_t at = 2; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"' || c == '\'') {
            at = text.find(c, at + 1);
            if (at == notFound)
                return {};
        } else if (text.substr(at).starts_with("<!--") || text.substr(at).starts_with("<?")) {
            const Markup inner = measureMarkup(text.substr(at));
            if (inner.type == Markup::Unfinished)
                return {};
            at += inner.length - 1;
        } else if (c == '[' || c == ']') {
            inSubset = c == '[';
        } else if (c == '>' && !inSubset) {
            return {Markup::Doctype, at + 1};
        }
    }
    return {};
}

Markup measureAttributes(std::string_view text, std::size_t nameEnd)
{
    for (std::size_t at = nameEnd; at < text.size(); ++at) {
        const char c = text[at];
        if (c > '>')
            continue;
        if (c == '>')
            return {text[at - 1] == '/' ? Markup::EmptyTag : Markup::StartTag, at + 1, nameEnd - 1};
        if (c == '<')
            return brokenMarkup(text, nameEnd - 1);
        if (c != '"' && c != '\'')
            continue;
        at = findNear(text, c, at + 1);
        if (at >= text.size() - 1)
            return {};
        if (const char next = text[at + 1]; !isSpace(next) && next != '/' && next != '>')
            return brokenMarkup(text, nameEnd - 1);
    }
    return {};
}

} // namespace

Markup xml_markup::measureUnusual(std::string_view text, std::size_t nameEnd)
{
    if (nameEnd == text.size())
        return {};
    if (text[1] == '/') {
        const std::size_t end = text.find_first_not_of(" \t\r\n", nameEnd);
        return end != notFound && text[end] == '>' ? Markup{Markup::EndTag, end + 1, nameEnd - 2}
                                                   : brokenMarkup(text, 0);
    }
    if (nameEnd > 1)
        return measureAttributes(text, nameEnd);
    if (text.starts_with("<?"))
        return markupUpTo(text, 2, "?>");
    if (text.starts_with("<!--"))
        return markupUpTo(text, 4, "-->");
    if (text.starts_with("<![CDATA["))
        return markupUpTo(text, 9, "]]>");
    if (text.starts_with("<!DOCTYPE"))
        return measureDoctype(text);
    return brokenMarkup(text, 0);
}

std::string_view firstStartTag(std::string_view text)
{
    for (text = trimmed(text); text.starts_with('<'); text = trimmed(text)) {
        const Markup markup = measureMarkup(text);
        if (markup.type == Markup::Unfinished)
            return text;
        if (markup.type != Markup::Other && markup.type != Markup::Doctype)
            return markup.nameLength != 0 ? text.substr(0, markup.length) : std::string_view();
        text.remove_prefix(markup.length);
    }
    return {};
}

} // namespace pathlens

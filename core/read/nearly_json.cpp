#include "core/read/nearly_json.h"

#include "core/base/text.h"

#include <absl/strings/ascii.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace pathlens {
namespace {

/// The text before a line's JSON seldom has a brace of its own, and each one that is tried costs a parse of the line.
constexpr int mostTriedBraces = 4;

std::string_view takeLine(std::string_view& text)
{
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

/// An object with a member, or an array of them, from the text's very first byte on.
bool startsJsonObjects(std::string_view text)
{
    if (text.starts_with('['))
        text = trimmed(text.substr(1));
    return text.starts_with('{') && trimmed(text.substr(1)).starts_with('"');
}

} // namespace

bool isNonFiniteWord(std::string_view word)
{
    return word == "NaN" || word == "Infinity" || word == "-Infinity";
}

std::string withFiniteNumbers(std::string_view json)
{
    std::string finite(json);
    for (std::size_t at = 0; at < json.size();) {
        if (json[at] == '"') {
            for (++at; at < json.size() && json[at] != '"';)
                at += json[at] == '\\' ? 2 : 1;
            ++at;
            continue;
        }
        const std::size_t length = std::min(json.find_first_of("\"{}[],: \t\r\n", at), json.size()) - at;
        if (isNonFiniteWord(json.substr(at, length)))
            finite.replace(at, length, length, ' ')[at] = '0';
        at += std::max<std::size_t>(length, 1);
    }
    return finite;
}

bool isJsonValue(std::string_view text)
{
    return text.find('\0') == std::string_view::npos && nlohmann::json::accept(withFiniteNumbers(text));
}

bool holdsJsonValues(std::string_view start, bool isCut)
{
    if (isCut) {
        const std::size_t lastBreak = start.rfind('\n');
        if (lastBreak == std::string_view::npos)
            return start.starts_with('"');
        start = start.substr(0, lastBreak);
    }
    while (!start.empty()) {
        if (const std::string_view line = trimmed(takeLine(start)); !line.empty() && !isJsonValue(line))
            return false;
    }
    return true;
}

std::optional<std::size_t> jsonBehindText(std::string_view line)
{
    if (!trimmed(line).ends_with('}') && !trimmed(line).ends_with(']'))
        return std::nullopt;
    std::size_t brace = line.find('{');
    for (int tries = 0; tries < mostTriedBraces && brace != std::string_view::npos; ++tries) {
        const std::size_t start = brace > 0 && line[brace - 1] == '[' ? brace - 1 : brace;
        if (startsJsonObjects(line.substr(start)) && isJsonValue(line.substr(start))) {
            const auto isWordy = [](char c) {
                return absl::ascii_isalnum(static_cast<unsigned char>(c)) || !isAscii({&c, 1});
            };
            return std::ranges::any_of(line.substr(0, start), isWordy) ? std::optional(start) : std::nullopt;
        }
        brace = line.find('{', brace + 1);
    }
    return std::nullopt;
}

bool holdsJsonAmongText(std::string_view start)
{
    if (start.empty() || start.front() == '{' || start.find('\0') != std::string_view::npos)
        return false;
    // `[2024-03-01 08:00] started` has text behind its bracket, which no array has.
    if (std::string_view rest = start; start.front() == '[') {
        const std::string_view line = takeLine(rest);
        const std::size_t closer = line.find_first_of("[]{\"", 1);
        if (closer == std::string_view::npos || line[closer] != ']' || isJsonValue(line.substr(0, closer + 1)))
            return false;
    }
    while (!start.empty()) {
        if (startsJsonObjects(start) || jsonBehindText(takeLine(start)))
            return true;
    }
    return false;
}

} // namespace pathlens

#include "core/profile/paths/placeholders.h"

#include "core/base/text.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>

namespace pathlens {
namespace {

constexpr std::size_t longestSuspect = 14;

constexpr auto usualPlaceholders = std::to_array<std::string_view>(
    {"n/a",       "n.a.",    "n. a.",     "#n/a",   "#nv",    "#value!",       "#ref!",         "n/d",
     "k.a.",      "k. a.",   "null",      "(null)", "<null>", "\\n",           "undefined",     "unknown",
     "<unknown>", "(none)",  "unbekannt", "tbd",    "tba",    "t.b.d.",        "todo",          "no data",
     "not set",   "(blank)", "(empty)",   "\u2013", "\u2014", "not available", "not applicable"});
constexpr auto doubtfulPlaceholders =
    std::to_array<std::string_view>({"na", "nan", "none", "nil", "missing", "x", "xxx"});

/// By a text's length, the first bytes that any of those forms has. Nearly all texts are ruled out by this alone.
constexpr auto startsByLength = [] {
    std::array<std::array<bool, 256>, longestSuspect + 1> starts{};
    for (const std::span<const std::string_view> forms : {std::span<const std::string_view>(usualPlaceholders),
                                                          std::span<const std::string_view>(doubtfulPlaceholders)}) {
        for (const std::string_view form : forms)
            starts.at(form.size())[static_cast<unsigned char>(form.front())] = true;
    }
    return starts;
}();

bool hasFormAmong(std::string_view trimmedText, const auto& forms)
{
    return std::ranges::any_of(
        forms, [&](std::string_view form) { return std::ranges::equal(trimmedText, form, {}, absl::ascii_tolower); });
}

} // namespace

std::string placeholderForm(std::string_view text)
{
    std::string form(trimmed(text));
    std::ranges::transform(form, form.begin(), absl::ascii_tolower);
    return form;
}

Suspicion suspicionOf(std::string_view text)
{
    text = trimmed(text);
    if (text.empty())
        return Suspicion::Anywhere;
    if (isDigit(text.front()))
        return text == "0000-00-00" || text == "00.00.0000" ? Suspicion::Anywhere : Suspicion::None;
    if (text.size() > longestSuspect || isDigit(text.back()))
        return Suspicion::None;
    if (std::ranges::all_of(text, [](char c) { return c == '-' || c == '?'; }))
        return Suspicion::Anywhere;
    if (!startsByLength[text.size()][static_cast<unsigned char>(absl::ascii_tolower(text.front()))])
        return Suspicion::None;
    if (hasFormAmong(text, usualPlaceholders))
        return Suspicion::Anywhere;
    return hasFormAmong(text, doubtfulPlaceholders) ? Suspicion::AmongNumbers : Suspicion::None;
}

Placeholders::Placeholders(const Paths& paths, std::span<const Placeholder> confirmed, std::vector<std::string>& notes)
{
    if (confirmed.empty())
        return;
    m_byPath.resize(paths.size());
    absl::flat_hash_map<std::string_view, std::vector<PathId>> placesOf;
    for (const PathId id : paths.ids()) {
        if (const Path& path = paths[id]; !path.namesPair && path.kind != StepKind::Key) {
            placesOf[path.text].push_back(id);
            placesOf[""].push_back(id);
        }
    }
    for (const Placeholder& placeholder : confirmed) {
        const std::vector<PathId>& places = placesOf[placeholder.path];
        if (places.empty())
            notes.push_back(fmt::format("The placeholder '{}' is confirmed for {}, which the input does not have.",
                                        placeholder.text, placeholder.path));
        for (const PathId id : places)
            m_byPath[id].push_back(placeholderForm(placeholder.text));
    }
}

bool Placeholders::includesText(PathId path, std::string_view text) const
{
    return hasFormAmong(trimmed(text), m_byPath[path]);
}

Placeholder readPlaceholder(std::string_view argument)
{
    bool isInQuotes = false;
    bool isInBrackets = false;
    for (std::size_t at = 0; at < argument.size() && (argument[0] == '/' || argument[0] == '='); ++at) {
        const char c = argument[at];
        if (c == '\\')
            ++at;
        else if (c == '\'' && isInBrackets)
            isInQuotes = !isInQuotes;
        else if ((c == '[' || c == ']') && !isInQuotes)
            isInBrackets = c == '[';
        else if (c == '=' && !isInBrackets)
            return {std::string(argument.substr(at + 1)), std::string(argument.substr(0, at))};
    }
    return {std::string(argument), {}};
}

std::string spellPlaceholder(const Placeholder& placeholder)
{
    // A bare `--` would end the options.
    const bool isPlain = placeholder.path.empty() && placeholder.text.find_first_of("/=-") != 0;
    return isPlain ? placeholder.text : placeholder.path + '=' + placeholder.text;
}

} // namespace pathlens

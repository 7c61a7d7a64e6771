#pragma once

#include <optional>
#include <string_view>

// The words in dates. Each function takes a word without its full stop, in any case of its ASCII letters.
namespace pathlens {

/// From 1 to 12, for a month's long or short name in one of the common European languages.
[[nodiscard]] std::optional<int> monthOfWord(std::string_view word);

[[nodiscard]] bool isWeekdayWord(std::string_view word);

/// The hours ahead of UTC, for the zones of RFC 822 and for others whose abbreviation has only one meaning.
[[nodiscard]] std::optional<int> hoursOfZoneWord(std::string_view word);

} // namespace pathlens

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pathlens {

/// `NaN`, `Infinity` or `-Infinity`. JSON has no such words, but Python and others write them for numbers.
[[nodiscard]] bool isNonFiniteWord(std::string_view word);

/// JSON of the same length with a zero for each such word, for a parser that keeps to the standard.
[[nodiscard]] std::string withFiniteNumbers(std::string_view json);

/// Whether a text is one whole value.
[[nodiscard]] bool isJsonValue(std::string_view text);

/// Whether the start of a file is lines that each hold one value, which may be a lone number, string or literal.
/// With `isCut`, the file goes on.
[[nodiscard]] bool holdsJsonValues(std::string_view start, bool isCut);

/// Where the JSON starts in a line that has other text before it, such as the time of a log entry.
[[nodiscard]] std::optional<std::size_t> jsonBehindText(std::string_view line);

/// Whether the start of a file is other text with JSON objects behind or between its lines, as in a log.
[[nodiscard]] bool holdsJsonAmongText(std::string_view start);

} // namespace pathlens

#pragma once

#include "core/profile/values/datatype.h"

#include <chrono>

namespace pathlens {

/// A date, a time of day, or both, taken apart.
struct MomentText {
    DataType type = DataType::Date; ///< Date, Time, Timestamp or TimestampTz.
    std::chrono::year_month_day date{};
    std::int32_t secondOfDay = 0;
    std::int32_t offsetSeconds = 0; ///< Ahead of UTC.
    std::string_view fraction;      ///< The digits after the seconds; points into the text.
    char offsetSign = 'Z';          ///< As written, since -00:00 is not +00:00 to a database that keeps text.

    /// Whole seconds since 1970 in UTC, or since midnight, and the nanoseconds after them.
    [[nodiscard]] std::pair<std::int64_t, std::int32_t> instant() const;
    [[nodiscard]] double toSeconds() const;

    /// Appends a date, with its time and offset, as ISO 8601 spells it.
    void appendStandard(std::string& out) const;
};

/// Reads trimmed text in one spelling. Only days that exist count, with a year of four digits. Any date may be
/// followed by a time; a time alone is only read in the standard spelling. A date's own offset is passed over.
[[nodiscard]] std::optional<MomentText> readMoment(std::string_view text, Spelling spelling = Spelling::Standard);

} // namespace pathlens

#pragma once

#include "core/profile/values/column_values.h"
#include "core/profile/values/data_type_evidence.h"
#include "core/profile/values/moment_text.h"

namespace pathlens {

/// A spelling of dates that `DataTypeEvidence` does not look for.
struct MomentSpelling {
    Spelling spelling;
    std::string_view reason; ///< For `DataTypeVerdict::whyType`.
};

inline constexpr std::array<MomentSpelling, 8> furtherMomentSpellings{{
    {Spelling::LooseIso, "year first, nearly as in ISO 8601"},
    {Spelling::DayFirstClock, "day first"},
    {Spelling::MonthFirstClock, "month first"},
    {Spelling::Worded, "with the month's name"},
    {Spelling::Compact, "year, month and day without separators"},
    {Spelling::EpochSeconds, "seconds since 1970"},
    {Spelling::EpochMilliseconds, "milliseconds since 1970"},
    {Spelling::WrappedEpoch, "milliseconds since 1970, in /Date()/"},
}};

/// As `readMoment`. But what could as well be a number counts only within the years that a catalog speaks of.
[[nodiscard]] std::optional<MomentText> readLikelyMoment(std::string_view text, Spelling spelling);

/// How a column's values read in one spelling.
struct MomentFit {
    DataTypeVerdict verdict;      ///< Of the values of the commonest type.
    std::uint32_t fitting = 0;    ///< Those values.
    std::uint32_t otherKinds = 0; ///< Those that have a time or an offset where they have none, or the reverse.
    bool hasBareDates = false;
    bool dayAndMonthDiffer = false;
};

/// None once more than `mostMisfits` values are no dates in that spelling.
[[nodiscard]] std::optional<MomentFit> fitMoments(ColumnValues values, Spelling spelling, std::uint32_t mostMisfits);

} // namespace pathlens

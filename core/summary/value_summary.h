#pragma once

#include "core/profile/counts/amounts.h"

namespace pathlens {

/// The values from `low` up to but without `high`, as `magnitudeOf` measures them.
struct Bin {
    double low = 0;
    double high = 0;
    std::uint32_t count = 0;
};

struct LengthCount {
    std::uint32_t characters = 0;
    std::uint32_t count = 0;
};

struct PatternCount {
    std::string pattern;
    std::string_view example; ///< The commonest value that has it.
    std::uint32_t count = 0;
};

/// Amounts are never converted, so each unit has a histogram of its own.
struct UnitSummary {
    UnitRange range;
    std::vector<Bin> histogram;
};

/// How the values of one path are distributed. The counts are exact, and the views point into the tape.
struct ValueSummary {
    std::vector<Frequency> commonest;   ///< The first of the values that have text.
    std::uint32_t distinct = 0;         ///< All the distinct values that have text.
    std::uint32_t total = 0;            ///< Their occurrences.
    ColumnType dominantType;            ///< The type that nearly all values have.
    std::vector<Bin> histogram;         ///< For numbers, dates and times that differ: even bins, without gaps.
    std::vector<UnitSummary> units;     ///< For amounts, the commonest first. `histogram` is that of the first.
    std::vector<LengthCount> lengths;   ///< For text, the shortest first.
    std::vector<PatternCount> patterns; ///< For text, the commonest first.
    std::vector<Frequency> exceptions;  ///< The commonest of the values that break `dominantType`.
};

/// A text's shape: `A` for a capital, `a` for a run of other letters, `9` for a digit. "AB-12 Road" is "AA-99 Aa".
[[nodiscard]] std::string patternOf(std::string_view text);

/// `limit` bounds the lists of values, patterns and exceptions.
[[nodiscard]] ValueSummary summarizeValues(const Profile& profile, const PathStats& stats, std::size_t limit,
                                           const Job& job = {});

} // namespace pathlens

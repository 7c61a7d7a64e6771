#pragma once

#include "core/profile/values/column_values.h"
#include "core/profile/values/data_type_evidence.h"
#include "core/profile/values/value_role.h"

#include <span>

namespace pathlens {

/// A column, for a second look at it. Most need no more than their probes.
struct MeaningClues {
    std::span<const std::string_view> probes; ///< Only a spelling that one of these values has is tried.
    bool areQuoted = false;                   ///< JSON wrote some value as a string.
    bool mayBeCodes = true;
    absl::FunctionRef<ValueRole()> role;
    ColumnValues values;
};

/// The verdict with `Settings::findsMeanings`: yes and no, further spellings of dates, and codes. The evidence has
/// taken no value as quoted.
[[nodiscard]] DataTypeVerdict verdictByMeaning(const DataTypeEvidence& evidence, const MeaningClues& clues);

/// Differs for two values that `verdictByMeaning` may read in different ways.
[[nodiscard]] unsigned meaningTraits(std::string_view text);

/// Whether one spelling reads all that another does, and in the same way.
[[nodiscard]] bool readsAlso(Spelling wider, Spelling narrower);

} // namespace pathlens

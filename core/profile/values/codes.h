#pragma once

#include "core/profile/values/column_values.h"
#include "core/profile/values/datatype.h"
#include "core/profile/values/value_role.h"

namespace pathlens {

/// Why numbers of this type are codes, which nobody adds up, or nothing if they are numbers. Each value comes once.
[[nodiscard]] std::string_view whyCodes(const ColumnType& type, const ValueRole& role, bool areQuoted,
                                        ColumnValues values);

/// Whether a reason for text is one of `whyCodes`.
[[nodiscard]] inline bool isReasonForCodes(std::string_view whyText)
{
    return whyText.starts_with("a code: ");
}

} // namespace pathlens

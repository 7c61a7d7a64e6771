#pragma once

#include "core/base/workbook.h"
#include "core/profile/values/datatype.h"

namespace pathlens {

/// A value's standard text as a number, date, time or boolean of a spreadsheet. It stays text where a spreadsheet would
/// change it: past 15 digits, before March 1900, or finer than a millisecond. A time with a zone is given in UTC.
[[nodiscard]] Workbook::Cell sheetCell(std::string_view text, const ColumnType& type);

} // namespace pathlens

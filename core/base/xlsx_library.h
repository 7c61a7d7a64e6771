#pragma once

#include "core/base/late_library.h"

#include <xlsxwriter.h>

namespace pathlens {

/// The functions of libxlsxwriter that Pathlens calls.
struct XlsxLibrary {
    LateLibrary library{"xlsxwriter", LXW_SOVERSION};
    decltype(&workbook_new_opt) newWorkbook = library["workbook_new_opt"];
    decltype(&workbook_add_worksheet) addWorksheet = library["workbook_add_worksheet"];
    decltype(&workbook_add_format) addFormat = library["workbook_add_format"];
    decltype(&workbook_close) closeWorkbook = library["workbook_close"];
    decltype(&lxw_workbook_free) freeWorkbook = library["lxw_workbook_free"];
    decltype(&format_set_bold) setBold = library["format_set_bold"];
    decltype(&format_set_num_format) setNumberFormat = library["format_set_num_format"];
    decltype(&worksheet_write_number) writeNumber = library["worksheet_write_number"];
    decltype(&worksheet_write_boolean) writeBoolean = library["worksheet_write_boolean"];
    decltype(&worksheet_write_string) writeString = library["worksheet_write_string"];
    decltype(&worksheet_set_column) setColumn = library["worksheet_set_column"];
    decltype(&worksheet_freeze_panes) freezePanes = library["worksheet_freeze_panes"];
    decltype(&worksheet_autofilter) addFilter = library["worksheet_autofilter"];
    decltype(&lxw_rowcol_to_cell) nameCell = library["lxw_rowcol_to_cell"];
    decltype(&lxw_strerror) describeError = library["lxw_strerror"];
};

/// Loads the library on the first call, from any thread. Throws Error if it is not installed.
[[nodiscard]] inline const XlsxLibrary& xlsx()
{
    static const auto* const functions = new XlsxLibrary;
    return *functions;
}

} // namespace pathlens

#pragma once

#include <xlsxwriter.h>

namespace pathlens {

/// The functions of libxlsxwriter. It is not linked, since it brings OpenSSL along, and loading the two would be a
/// sixth of the time that a small file takes.
struct XlsxLibrary {
    decltype(&workbook_new_opt) newWorkbook;
    decltype(&workbook_add_worksheet) addWorksheet;
    decltype(&workbook_add_format) addFormat;
    decltype(&workbook_close) closeWorkbook;
    decltype(&lxw_workbook_free) freeWorkbook;
    decltype(&format_set_bold) setBold;
    decltype(&format_set_num_format) setNumberFormat;
    decltype(&worksheet_write_number) writeNumber;
    decltype(&worksheet_write_string) writeString;
    decltype(&worksheet_set_column) setColumn;
    decltype(&worksheet_freeze_panes) freezePanes;
    decltype(&worksheet_autofilter) addFilter;
    decltype(&lxw_rowcol_to_cell) nameCell;
    decltype(&lxw_strerror) describeError;
};

/// Loads the library on the first call, from any thread. Throws Error if it is not installed.
[[nodiscard]] const XlsxLibrary& xlsx();

} // namespace pathlens

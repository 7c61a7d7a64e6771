#include "core/base/xlsx_library.h"

#include "core/base/error.h"

#include <QLibrary>

namespace pathlens {
namespace {

XlsxLibrary loadXlsx()
{
    QLibrary library("xlsxwriter", LXW_SOVERSION);
    const auto find = [&]<typename Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(library.resolve(name));
        if (function == nullptr)
            throw Error("cannot write the workbook: " + library.errorString().toStdString(),
                        "Install the package libxlsxwriter" LXW_SOVERSION);
    };
    XlsxLibrary found{};
    find(found.newWorkbook, "workbook_new_opt");
    find(found.addWorksheet, "workbook_add_worksheet");
    find(found.addFormat, "workbook_add_format");
    find(found.closeWorkbook, "workbook_close");
    find(found.freeWorkbook, "lxw_workbook_free");
    find(found.setBold, "format_set_bold");
    find(found.setNumberFormat, "format_set_num_format");
    find(found.writeNumber, "worksheet_write_number");
    find(found.writeString, "worksheet_write_string");
    find(found.setColumn, "worksheet_set_column");
    find(found.freezePanes, "worksheet_freeze_panes");
    find(found.addFilter, "worksheet_autofilter");
    find(found.nameCell, "lxw_rowcol_to_cell");
    find(found.describeError, "lxw_strerror");
    return found;
}

} // namespace

const XlsxLibrary& xlsx()
{
    static const XlsxLibrary library = loadXlsx();
    return library;
}

} // namespace pathlens

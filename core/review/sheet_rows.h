#pragma once

#include "core/base/error.h"

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pathlens {

/// A row of a list that people keep in a spreadsheet.
struct SheetRow {
    std::vector<std::string> cells; ///< Without the empty ones at its end.
    Place place;

    /// Without outer spaces, and without the apostrophe that keeps a spreadsheet from taking `@id` for a formula.
    [[nodiscard]] std::string cell(std::optional<std::size_t> column) const;

    /// Where the first of these headings is that the row has. They are in lower case and without spaces; the row's
    /// may have any capitals, spaces and marks.
    [[nodiscard]] std::optional<std::size_t> columnHeaded(std::initializer_list<std::string_view> headings) const;
};

struct SheetRows {
    /// How far down the header may be, below titles.
    static constexpr std::size_t mostTitleRows = 30;

    std::vector<SheetRow> rows; ///< Those that are not blank.
    char separator = ',';
};

/// Reads a small CSV file as `CsvReader` does. What is not Unicode is taken for Windows-1252, which is what Excel's
/// plain "CSV" is in Western Europe and the Americas. Throws Error.
[[nodiscard]] SheetRows readSheetRows(const std::string& file);

} // namespace pathlens

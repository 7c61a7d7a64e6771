#pragma once

#include "core/base/sink.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace pathlens {

/// Writes an xlsx file row by row, in constant memory. Nothing is lost at Excel's limits: rows and columns beyond them
/// go on in further sheets, and a text too long for a cell is given in full in the sheet "Long texts". Failures throw
/// Error. One thread at a time may use it.
class Workbook {
public:
    /// Shown as a percentage. Only none shows as 0%, and only all as 100%. A share of nothing is an empty cell.
    struct Share {
        std::uint64_t part = 0;
        std::uint64_t whole = 0;
    };

    /// A number of at most 15 digits, shown with so many places.
    struct Fixed {
        double value = 0;
        std::uint32_t places = 0;
    };

    struct Truth {
        bool value = false;
    };

    struct Moment {
        enum class Shows : std::uint8_t { Date, Time, DateAndTime, DateAndTimeInUtc };

        double days = 0; ///< Since the 30th of December 1899, or since midnight.
        Shows shows = Shows::Date;
        bool hasMilliseconds = false;
    };

    /// Text is never taken for a formula, a number or a link. A number with more than the 15 digits that a spreadsheet
    /// keeps is written as text.
    using Cell = std::variant<std::monostate, std::string, std::int64_t, double, Share, Fixed, Truth, Moment>;

    static constexpr std::size_t longestSheetName = 31;

    /// Excel's, unless a test needs smaller ones.
    struct Limits {
        std::uint32_t rows = 1'048'576;
        std::uint16_t columns = 16'384;
    };

    Workbook() : Workbook(Limits{}) {}
    explicit Workbook(Limits limits);
    Workbook(const Workbook&) = delete;
    Workbook& operator=(const Workbook&) = delete;
    ~Workbook();

    /// Starts the sheet that the following rows go to, under a bold, frozen header with a filter. The name is made
    /// legal and unique, and returned. Columns get their widths from their content.
    std::string addSheet(std::string_view name, std::vector<std::string> header);

    /// At most as many cells as the header has.
    void addRow(std::span<const Cell> cells);
    void addRow(std::initializer_list<Cell> cells) { addRow(std::span(cells.begin(), cells.size())); }

    /// Sentences on what has gone on in further sheets so far.
    [[nodiscard]] std::vector<std::string> notes() const;

    /// Hands the finished file to `sink` in pieces, such as to `OutputFile::write`. It is the last call.
    void finish(const Sink& sink);

private:
    struct Writer;
    std::unique_ptr<Writer> m_writer;
};

} // namespace pathlens

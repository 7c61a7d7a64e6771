#include "core/database/sheet_cells.h"

#include "core/profile/values/moment_text.h"
#include "core/profile/values/number_text.h"

#include <cmath>

namespace pathlens {
namespace {

constexpr std::int64_t secondsInSheetDay = 86'400;
constexpr std::int64_t serialOf1970 = 25'569;
/// The first of March 1900. Excel counts a 29th of February before it, and other spreadsheets do not.
constexpr std::int64_t firstAgreedSerial = 61;
constexpr std::int64_t serialOfYear10000 = 2'958'466;
constexpr std::int32_t nanosecondsInMillisecond = 1'000'000;

/// Zeros in front count for nothing, and neither do those at the end of a fraction.
std::size_t significantDigits(const NumberText& number)
{
    const std::string_view fraction = number.fraction.substr(0, number.fraction.find_last_not_of('0') + 1);
    if (!number.whole.empty() && number.whole != "0")
        return number.integerDigits + fraction.size();
    return fraction.size() - std::min(fraction.find_first_not_of('0'), fraction.size());
}

Workbook::Cell sheetNumber(std::string_view text, const ColumnType& type)
{
    const std::optional<NumberText> number = readNumber(text);
    const std::size_t digits = number ? significantDigits(*number) : SIZE_MAX;
    if (!number || digits > NumberText::safeDigits)
        return std::string(text);
    const double value = number->toDouble();
    if (digits > 0 && !std::isnormal(value))
        return std::string(text);
    if (type.type == DataType::Double)
        return value;
    return Workbook::Fixed{value, type.type == DataType::Decimal ? type.fractionDigits : 0};
}

Workbook::Cell sheetMoment(std::string_view text, const ColumnType& type)
{
    const std::optional<MomentText> moment = readMoment(text);
    if (!moment)
        return std::string(text);
    using Shows = Workbook::Moment::Shows;
    const Shows shows = type.type == DataType::Date        ? Shows::Date
                        : type.type == DataType::Time      ? Shows::Time
                        : type.type == DataType::Timestamp ? Shows::DateAndTime
                                                           : Shows::DateAndTimeInUtc;
    const auto [sinceStart, nanoseconds] = moment->instant();
    const std::int64_t seconds = sinceStart + (shows == Shows::Time ? 0 : serialOf1970 * secondsInSheetDay);
    const bool isInCalendar =
        seconds >= firstAgreedSerial * secondsInSheetDay && seconds < serialOfYear10000 * secondsInSheetDay;
    if (nanoseconds % nanosecondsInMillisecond != 0 || (shows != Shows::Time && !isInCalendar))
        return std::string(text);
    const double days = (static_cast<double>(seconds) + nanoseconds / 1e9) / static_cast<double>(secondsInSheetDay);
    return Workbook::Moment{days, shows, type.fractionDigits > 0};
}

} // namespace

Workbook::Cell sheetCell(std::string_view text, const ColumnType& type)
{
    if (type.type == DataType::Text)
        return std::string(text);
    if (type.type == DataType::Boolean)
        return Workbook::Truth{text == "true"};
    return type.isNumeric() ? sheetNumber(text, type) : sheetMoment(text, type);
}

} // namespace pathlens

#pragma once

#include "core/tape/value.h"

#include <optional>
#include <string>
#include <string_view>

namespace pathlens {

enum class DataType : std::uint8_t {
    Group,
    Boolean,
    Integer,
    Decimal,
    Double,
    Date,
    Time,
    Timestamp,
    TimestampTz,
    Text
};

/// "integer", "timestamptz".
[[nodiscard]] std::string_view dataTypeName(DataType type);

/// How a column writes its numbers or dates.
enum class Spelling : std::uint8_t {
    Standard,          ///< 1234.5, 2021-02-03, true: what every database reads as it stands.
    DecimalComma,      ///< 1234,5 or 1.234,5
    ThousandsComma,    ///< 1,234.5
    DayMonthYear,      ///< 03.02.2021, 3/2/2021
    MonthDayYear,      ///< 02/03/2021
    YearMonthDay,      ///< 2021/02/03
    NamedMonth,        ///< Feb 03 2021, 3 February 2021
    CapitalisedBoolean ///< True, FALSE
};

/// The narrowest type that holds every real value of a column without loss.
struct ColumnType {
    DataType type = DataType::Group;
    Spelling spelling = Spelling::Standard;
    std::uint32_t integerDigits = 0;  ///< The most digits before the point, for Integer and Decimal.
    std::uint32_t fractionDigits = 0; ///< The most digits after the point, for Decimal and for seconds.
    std::uint32_t maxBytes = 0;       ///< The longest value as written, in UTF-8.

    [[nodiscard]] bool isNumeric() const
    {
        return type == DataType::Integer || type == DataType::Decimal || type == DataType::Double;
    }
    bool operator==(const ColumnType&) const = default;
};

/// A type that holds all but a few of a text column's real values.
struct NearType {
    ColumnType type;
    std::uint32_t exceptions = 0;
};

/// A value as its column's type spells it in standard form: "12.50" for "12,50", "2021-02-03" for "3.2.2021", "7"
/// for "7 ". Text, and ISO dates and times, stay as written. The result may point into `buffer`. There is none for a
/// value that is not real, except for an Empty in a text column, and none for a value that does not fit the type.
[[nodiscard]] std::optional<std::string_view> standardText(const Value& value, const ColumnType& type,
                                                           std::string& buffer);

/// Whether a real value is one that a type holds. Those that do not fit a NearType are its exceptions. `isQuoted` is
/// what `Tape::isQuoted` says of the value's node.
[[nodiscard]] bool fitsType(Value value, bool isQuoted, const ColumnType& type);

/// What trimmed text says, if it is true or false in any mix of capitals.
[[nodiscard]] std::optional<bool> readBoolean(std::string_view text);

/// The `number` column of `path_value`: the value's numeric reading, in the column's spelling.
[[nodiscard]] std::optional<double> numberOf(Value value, const ColumnType& type);

/// Where a value lies on its column's axis: the number itself, or seconds since 1970 in UTC, or since midnight.
[[nodiscard]] std::optional<double> magnitudeOf(Value value, const ColumnType& type);

} // namespace pathlens

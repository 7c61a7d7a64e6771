#pragma once

#include "core/profile/values/datatype.h"

#include <array>

namespace pathlens {

struct DataTypeVerdict {
    ColumnType type;
    std::optional<NearType> nearType;
    std::string_view whyText;
    std::string_view min;
    std::string_view max;
    std::string_view whyType;
};

/// Reasons for text.
inline constexpr std::string_view dayOrMonthFirst = "day and month could be either way round";
inline constexpr std::string_view withAndWithoutTime = "dates with and without a time";
inline constexpr std::string_view withAndWithoutOffset = "times with and without an offset";

/// Whether a column with so many values that break a type is nearly of that type.
[[nodiscard]] constexpr bool areFewExceptions(std::uint32_t exceptions, std::uint32_t total)
{
    return exceptions <= total / 10 || (exceptions == 1 && total >= 5);
}

/// What a value looks like, before the rest of its column is known. A value has one form, except that a date may be
/// both day first and month first, and that `Inexact` comes on top of a number's form.
enum class ValueForm : std::uint8_t {
    Boolean,      ///< true
    Capitalised,  ///< True
    Integer,      ///< 12, within 64 bits
    HugeInteger,  ///< beyond them
    Point,        ///< 12.5
    LoneDot,      ///< 1.250: a decimal point, or a separator of thousands
    LoneComma,    ///< 1,250: the same doubt
    Comma,        ///< 12,5
    DotsAndComma, ///< 1.234,5
    Dots,         ///< 1.234.567
    Commas,       ///< 1,234,567 or 1,234.5
    Exponent,     ///< 1.2e-4
    HexExponent,  ///< 12E4
    Inexact,      ///< a number that no double holds
    ZeroPadded,   ///< 007
    Plus,         ///< +49
    Quoted,       ///< a number or boolean that JSON wrote as a string
    Time,         ///< 10:30:00
    TimestampTz,  ///< 2021-02-03T10:30:00Z
    IsoDate,      ///< Each date is followed by the same spelling with a time.
    IsoTimestamp,
    DayFirstDate,
    DayFirstTimestamp,
    MonthFirstDate,
    MonthFirstTimestamp,
    YearFirstDate,
    YearFirstTimestamp,
    NamedDate,
    NamedTimestamp,
    Count
};

/// Gathers what a column's real values show about its data type. It allocates nothing, and keeps views of the texts.
/// The verdict does not depend on the order of adding and merging.
class DataTypeEvidence {
public:
    /// `count` values with this text. `isQuoted` says that JSON wrote them as strings.
    void add(const Value& value, bool isQuoted, std::uint32_t count);
    void merge(const DataTypeEvidence& other);

    /// Text if there are no values, or only spaces.
    [[nodiscard]] DataTypeVerdict verdict() const;

    [[nodiscard]] DataTypeVerdict asText(std::string_view why = {}) const
    {
        return {{.type = DataType::Text, .maxBytes = m_maxBytes}, {}, why, m_firstText, m_lastText};
    }

    /// The values that are more than spaces.
    [[nodiscard]] std::uint32_t total() const { return m_total; }

private:
    using FormSet = std::uint32_t;

    /// A value, with its approximate place on the axis.
    struct Extreme {
        double place;
        const char* data;
        std::size_t size;

        [[nodiscard]] std::string_view text() const { return {data, size}; }
    };

    /// Left uninitialised until its form is in `m_forms`: most columns use one or two of the many.
    struct Tally {
        std::uint32_t count;
        std::uint32_t fractionDigits;
        Extreme least;
        Extreme greatest;
    };

    bool addNumber(const Value& value, std::string_view text, bool isQuoted, std::uint32_t count);
    void addMoment(const Value& value, std::string_view text, std::uint32_t count);
    void note(ValueForm form, std::uint32_t count, std::string_view text = {}, double place = 0,
              std::size_t fractionDigits = 0);
    void include(ValueForm form, const Tally& other);
    void widenTextRange(std::string_view text);

    [[nodiscard]] std::uint32_t countOf(FormSet forms) const;
    [[nodiscard]] std::uint32_t countFitting(const ColumnType& type, FormSet forms) const;
    [[nodiscard]] std::string_view doubtAbout(const ColumnType& type, FormSet forms) const;
    [[nodiscard]] std::string_view obstacle() const;
    [[nodiscard]] DataTypeVerdict describe(ColumnType type, FormSet forms) const;

    std::array<Tally, static_cast<std::size_t>(ValueForm::Count)> m_tallies;
    FormSet m_forms = 0;
    std::uint32_t m_total = 0;
    std::uint32_t m_maxBytes = 0;
    bool m_dayAndMonthDiffer = false;
    std::string_view m_firstText;
    std::string_view m_lastText;
};

} // namespace pathlens

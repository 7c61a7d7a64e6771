#include "core/profile/values/data_type_evidence.h"

#include "core/base/ids.h"
#include "core/base/text.h"
#include "core/profile/values/moment_text.h"
#include "core/profile/values/number_text.h"

#include <bit>

namespace pathlens {
namespace {

using Form = ValueForm;

template <typename... Forms>
constexpr std::uint32_t formSet(Forms... forms)
{
    return ((1U << indexOf(forms)) | ...);
}

template <typename Visit>
void forEachForm(std::uint32_t forms, const Visit& visit)
{
    for (; forms != 0; forms &= forms - 1)
        visit(static_cast<Form>(std::countr_zero(forms)));
}

constexpr std::uint32_t wholeForms = formSet(Form::Integer, Form::HugeInteger);
constexpr std::uint32_t pointForms = wholeForms | formSet(Form::Point, Form::LoneDot);
constexpr std::uint32_t doubleForms = pointForms | formSet(Form::Exponent, Form::HexExponent);
constexpr std::uint32_t separatedForms =
    formSet(Form::LoneComma, Form::Comma, Form::DotsAndComma, Form::Dots, Form::Commas);
constexpr std::uint32_t numberForms = doubleForms | separatedForms;

/// One way to read a column, and the forms that it takes in.
struct ColumnReading {
    ColumnType type;
    std::uint32_t forms;
};

/// Narrowest first.
constexpr std::array<ColumnReading, 19> columnReadings{{
    {{DataType::Boolean}, formSet(Form::Boolean)},
    {{DataType::Boolean, Spelling::CapitalisedBoolean}, formSet(Form::Boolean, Form::Capitalised)},
    {{DataType::Integer}, formSet(Form::Integer)},
    {{DataType::Decimal}, pointForms},
    {{DataType::Double}, doubleForms},
    {{DataType::Decimal, Spelling::DecimalComma},
     wholeForms | formSet(Form::LoneDot, Form::LoneComma, Form::Comma, Form::DotsAndComma, Form::Dots)},
    {{DataType::Decimal, Spelling::ThousandsComma}, pointForms | formSet(Form::LoneComma, Form::Commas)},
    {{DataType::Time}, formSet(Form::Time)},
    {{DataType::TimestampTz}, formSet(Form::TimestampTz)},
    {{DataType::Date}, formSet(Form::IsoDate)},
    {{DataType::Timestamp}, formSet(Form::IsoTimestamp)},
    {{DataType::Date, Spelling::DayMonthYear}, formSet(Form::DayFirstDate)},
    {{DataType::Timestamp, Spelling::DayMonthYear}, formSet(Form::DayFirstTimestamp)},
    {{DataType::Date, Spelling::MonthDayYear}, formSet(Form::MonthFirstDate)},
    {{DataType::Timestamp, Spelling::MonthDayYear}, formSet(Form::MonthFirstTimestamp)},
    {{DataType::Date, Spelling::YearMonthDay}, formSet(Form::YearFirstDate)},
    {{DataType::Timestamp, Spelling::YearMonthDay}, formSet(Form::YearFirstTimestamp)},
    {{DataType::Date, Spelling::NamedMonth}, formSet(Form::NamedDate)},
    {{DataType::Timestamp, Spelling::NamedMonth}, formSet(Form::NamedTimestamp)},
}};

/// The first reading that takes in a form, under which its values are put in order.
ColumnType orderOfForm(Form form)
{
    for (const ColumnReading& interpretation : columnReadings) {
        if ((interpretation.forms & formSet(form)) != 0)
            return interpretation.type;
    }
    return {DataType::Text};
}

/// The exact order of two values that fit a type. Equal values go by their text.
bool precedesAs(std::string_view left, std::string_view right, const ColumnType& type)
{
    std::partial_ordering order = std::partial_ordering::equivalent;
    if (left == right)
        return false;
    if (type.isNumeric()) {
        order = readNumber(trimmed(left), type.spelling)->compare(*readNumber(trimmed(right), type.spelling));
    } else if (type.type == DataType::Boolean) {
        order = *readBoolean(trimmed(left)) <=> *readBoolean(trimmed(right));
    } else if (type.type != DataType::Text) {
        order = readMoment(trimmed(left), type.spelling)->instant() <=>
                readMoment(trimmed(right), type.spelling)->instant();
    }
    return std::is_eq(order) ? left < right : std::is_lt(order);
}

/// Byte order, without a call for the many texts that differ at once.
bool precedesAsText(std::string_view left, std::string_view right)
{
    constexpr std::size_t atOnce = 16;
    const std::size_t shared = std::min({left.size(), right.size(), atOnce});
    for (std::size_t at = 0; at < shared; ++at) {
        if (left[at] != right[at])
            return static_cast<unsigned char>(left[at]) < static_cast<unsigned char>(right[at]);
    }
    return shared == atOnce ? left < right : left.size() < right.size();
}

Form standardFormOf(const NumberText& number, Kind kind)
{
    if (number.isWhole())
        return number.isShort() || number.fitsInteger() ? Form::Integer : Form::HugeInteger;
    if (!number.exponent.empty())
        return kind == Kind::Text && number.looksLikeHex() ? Form::HexExponent : Form::Exponent;
    const bool mayBeGroup =
        number.fraction.size() == 3 && !number.whole.empty() && number.whole.size() <= 3 && number.whole[0] != '0';
    return mayBeGroup ? Form::LoneDot : Form::Point;
}

/// The form of text that is no standard number, if separators make it a number, which is then left in `number`.
std::optional<Form> separatedFormOf(std::string_view text, std::optional<NumberText>& number)
{
    const std::optional<NumberText> withThousands = readNumber(text, Spelling::ThousandsComma);
    number = readNumber(text, Spelling::DecimalComma);
    if (!number) {
        number = withThousands;
        return number ? std::optional(Form::Commas) : std::nullopt;
    }
    if (number->isGrouped())
        return number->fraction.empty() ? Form::Dots : Form::DotsAndComma;
    return withThousands ? Form::LoneComma : Form::Comma;
}

/// The form of what would be a number but for the way that it starts.
std::optional<Form> codeFormOf(std::string_view text)
{
    if (text.front() == '+')
        return readNumber(text.substr(1)) ? std::optional(Form::Plus) : std::nullopt;
    text.remove_prefix(text.front() == '-' ? 1 : 0);
    while (text.size() > 1 && text[0] == '0' && isDigit(text[1])) {
        text.remove_prefix(1);
        if (text[0] != '0' || text.size() == 1 || !isDigit(text[1]))
            return readNumber(text) || readNumber(text, Spelling::DecimalComma) ? std::optional(Form::ZeroPadded)
                                                                                : std::nullopt;
    }
    return std::nullopt;
}

} // namespace

void DataTypeEvidence::add(const Value& value, bool isQuoted, std::uint32_t count)
{
    m_maxBytes = std::max(m_maxBytes, static_cast<std::uint32_t>(value.text.size()));
    widenTextRange(value.text);
    const std::string_view text = trimmed(value.text);
    if (text.empty())
        return;
    m_total += count;

    const char first = text.front();
    const bool endsInDigit = isDigit(text.back());
    const bool startsAsNumber = isDigit(first) || first == '-' || first == '.' || first == '+';
    if (startsAsNumber && endsInDigit && addNumber(value, text, isQuoted, count))
        return;
    if (endsInDigit || (isDigit(first) && text.back() == 'Z')) {
        addMoment(value, text, count);
    } else if (const std::optional<bool> truth = (text.back() | 0x20) == 'e' ? readBoolean(text) : std::nullopt) {
        const Form form = text == "true" || text == "false" ? Form::Boolean : Form::Capitalised;
        note(isQuoted ? Form::Quoted : form, count, isQuoted ? "" : value.text, *truth ? 1 : 0);
    }
}

bool DataTypeEvidence::addNumber(const Value& value, std::string_view text, bool isQuoted, std::uint32_t count)
{
    std::optional<NumberText> number = readNumber(text);
    const bool isStandard = number.has_value();
    const std::optional<Form> form = isStandard ? standardFormOf(*number, value.kind) : separatedFormOf(text, number);
    if (!form) {
        const std::optional<Form> code = codeFormOf(text);
        if (code)
            note(*code, count);
        return code.has_value();
    }
    if (isQuoted) {
        note(Form::Quoted, count);
        return true;
    }
    const double nearest = number->toDouble();
    note(*form, count, value.text, nearest, number->fraction.size());
    if (isStandard && !number->fitsDouble(nearest))
        note(Form::Inexact, count);
    return true;
}

void DataTypeEvidence::addMoment(const Value& value, std::string_view text, std::uint32_t count)
{
    const auto tryAs = [&](Spelling spelling, Form dateForm) {
        const std::optional<MomentText> moment = readMoment(text, spelling);
        if (!moment)
            return false;
        const Form form = moment->type == DataType::Time          ? Form::Time
                          : moment->type == DataType::TimestampTz ? Form::TimestampTz
                          : moment->type == DataType::Timestamp   ? static_cast<Form>(indexOf(dateForm) + 1)
                                                                  : dateForm;
        note(form, count, value.text, moment->toSeconds(), moment->fraction.size());
        m_dayAndMonthDiffer |= static_cast<unsigned>(moment->date.day()) != static_cast<unsigned>(moment->date.month());
        return true;
    };
    constexpr std::size_t shortestTime = 5;
    constexpr std::size_t shortestNamedDate = 10;
    constexpr std::size_t longestMoment = 40;
    if (text.size() < shortestTime || text.size() > longestMoment)
        return;
    const bool startsWithYear = isDigit(text[0]) && isDigit(text[1]) && isDigit(text[2]);
    if (startsWithYear || text[2] == ':') {
        if (!tryAs(Spelling::Standard, Form::IsoDate))
            tryAs(Spelling::YearMonthDay, Form::YearFirstDate);
        return;
    }
    if (isDigit(text[0])) {
        tryAs(Spelling::DayMonthYear, Form::DayFirstDate);
        tryAs(Spelling::MonthDayYear, Form::MonthFirstDate);
    }
    if (text.size() >= shortestNamedDate)
        tryAs(Spelling::NamedMonth, Form::NamedDate);
}

void DataTypeEvidence::note(Form form, std::uint32_t count, std::string_view text, double place,
                            std::size_t fractionDigits)
{
    const Extreme value{place, text.data(), text.size()};
    include(form, {count, static_cast<std::uint32_t>(fractionDigits), value, value});
}

void DataTypeEvidence::include(Form form, const Tally& other)
{
    Tally& tally = m_tallies[indexOf(form)];
    if ((m_forms & formSet(form)) == 0) {
        m_forms |= formSet(form);
        tally = other;
        return;
    }
    const auto precedes = [form](const Extreme& left, const Extreme& right) {
        return left.place != right.place ? left.place < right.place
                                         : left.size != 0 && precedesAs(left.text(), right.text(), orderOfForm(form));
    };
    tally.count += other.count;
    tally.fractionDigits = std::max(tally.fractionDigits, other.fractionDigits);
    if (precedes(other.least, tally.least))
        tally.least = other.least;
    if (precedes(tally.greatest, other.greatest))
        tally.greatest = other.greatest;
}

void DataTypeEvidence::widenTextRange(std::string_view text)
{
    if (m_firstText.empty() || (!text.empty() && precedesAsText(text, m_firstText)))
        m_firstText = text;
    if (precedesAsText(m_lastText, text))
        m_lastText = text;
}

void DataTypeEvidence::merge(const DataTypeEvidence& other)
{
    forEachForm(other.m_forms, [&](Form form) { include(form, other.m_tallies[indexOf(form)]); });
    m_total += other.m_total;
    m_maxBytes = std::max(m_maxBytes, other.m_maxBytes);
    m_dayAndMonthDiffer |= other.m_dayAndMonthDiffer;
    widenTextRange(other.m_firstText);
    widenTextRange(other.m_lastText);
}

std::uint32_t DataTypeEvidence::countOf(FormSet forms) const
{
    std::uint32_t count = 0;
    forEachForm(forms & m_forms, [&](Form form) { count += m_tallies[indexOf(form)].count; });
    return count;
}

std::uint32_t DataTypeEvidence::countFitting(const ColumnType& type, FormSet forms) const
{
    return countOf(forms) - (type.type == DataType::Double ? countOf(formSet(Form::Inexact)) : 0);
}

/// Why the values that fit a reading do not prove it, or nothing if they do.
std::string_view DataTypeEvidence::doubtAbout(const ColumnType& type, FormSet forms) const
{
    constexpr std::string_view separators = "a separator could mark decimals or thousands";
    const auto has = [&](auto... some) { return (m_forms & formSet(some...)) != 0; };
    if (type.type == DataType::Double && !has(Form::Exponent, Form::Point, Form::LoneDot))
        return "these may be hex codes";
    if (type.spelling == Spelling::DecimalComma) {
        if (!has(Form::LoneComma, Form::Comma, Form::DotsAndComma))
            return "digits in groups may be codes";
        const bool isProven = has(Form::DotsAndComma, Form::Dots) || (has(Form::Comma) && !has(Form::LoneDot));
        return isProven ? "" : separators;
    }
    if (type.spelling == Spelling::ThousandsComma && !has(Form::Commas))
        return separators;
    if (type.spelling == Spelling::DayMonthYear || type.spelling == Spelling::MonthDayYear) {
        const FormSet both = type.type == DataType::Date ? formSet(Form::DayFirstDate, Form::MonthFirstDate)
                                                         : formSet(Form::DayFirstTimestamp, Form::MonthFirstTimestamp);
        if (m_dayAndMonthDiffer && countOf(both & ~forms) == countOf(forms))
            return dayOrMonthFirst;
    }
    return {};
}

/// Why a column that is all numbers, or all dates, fits no reading.
std::string_view DataTypeEvidence::obstacle() const
{
    constexpr FormSet codes = formSet(Form::ZeroPadded, Form::Plus, Form::Quoted);
    if (countOf(numberForms | codes) == m_total) {
        if (countOf(formSet(Form::ZeroPadded)) != 0)
            return "leading zeros";
        if (countOf(formSet(Form::Plus)) != 0)
            return "a leading plus sign";
        if (countOf(formSet(Form::Quoted)) != 0)
            return "quoted in the JSON";
        if (countOf(separatedForms) != 0)
            return "numbers in different spellings";
        return countOf(formSet(Form::Exponent)) != 0 ? "more digits than a double holds" : "these may be hex codes";
    }
    if (countOf(formSet(Form::IsoTimestamp, Form::TimestampTz)) == m_total)
        return withAndWithoutOffset;
    if (countOf(formSet(Form::IsoDate, Form::IsoTimestamp, Form::TimestampTz)) == m_total)
        return withAndWithoutTime;
    constexpr FormSet dates = formSet(Form::Count) - formSet(Form::TimestampTz);
    constexpr FormSet dayFirst = formSet(Form::DayFirstDate, Form::DayFirstTimestamp);
    constexpr FormSet monthFirst = formSet(Form::MonthFirstDate, Form::MonthFirstTimestamp);
    if (countOf(dates & ~dayFirst) == m_total || countOf(dates & ~monthFirst) == m_total)
        return "dates in different spellings";
    return {};
}

/// The sizes and the range of the values that have the given forms, read as a type.
DataTypeVerdict DataTypeEvidence::describe(ColumnType type, FormSet forms) const
{
    DataTypeVerdict verdict;
    forEachForm(forms & m_forms, [&](Form form) {
        const Tally& tally = m_tallies[indexOf(form)];
        if (verdict.min.empty() || precedesAs(tally.least.text(), verdict.min, type))
            verdict.min = tally.least.text();
        if (verdict.max.empty() || precedesAs(verdict.max, tally.greatest.text(), type))
            verdict.max = tally.greatest.text();
        const bool isGroup = (form == Form::LoneDot && type.spelling == Spelling::DecimalComma) ||
                             (form == Form::LoneComma && type.spelling == Spelling::ThousandsComma);
        if (!isGroup && type.type != DataType::Double)
            type.fractionDigits = std::max(type.fractionDigits, tally.fractionDigits);
    });
    if (type.type == DataType::Integer || type.type == DataType::Decimal) {
        const NumberText least = *readNumber(trimmed(verdict.min), type.spelling);
        const NumberText greatest = *readNumber(trimmed(verdict.max), type.spelling);
        type.integerDigits = std::max({1U, least.integerDigits, greatest.integerDigits});
        if (type.fractionDigits == 0 && least.fitsInteger() && greatest.fitsInteger())
            type.type = DataType::Integer;
    }
    type.maxBytes = m_maxBytes;
    verdict.type = type;
    return verdict;
}

DataTypeVerdict DataTypeEvidence::verdict() const
{
    DataTypeVerdict text = asText();
    if (m_forms == 0)
        return text;

    const ColumnReading* nearest = nullptr;
    std::uint32_t mostFitting = 0;
    for (const ColumnReading& interpretation : columnReadings) {
        const std::uint32_t fitting = countFitting(interpretation.type, interpretation.forms);
        if (fitting <= mostFitting)
            continue;
        const std::string_view doubt = doubtAbout(interpretation.type, interpretation.forms);
        if (doubt.empty() && fitting == m_total)
            return describe(interpretation.type, interpretation.forms);
        if (doubt.empty()) {
            nearest = &interpretation;
            mostFitting = fitting;
        } else if (fitting == m_total && text.whyText.empty()) {
            text.whyText = doubt;
        }
    }
    if (text.whyText.empty())
        text.whyText = obstacle();

    // Postal codes of which a few start with a zero are codes, and not integers with exceptions.
    const bool areCodes = countOf(wholeForms | formSet(Form::ZeroPadded)) == m_total;
    if (nearest != nullptr && !areCodes && areFewExceptions(m_total - mostFitting, m_total))
        text.nearType = NearType{describe(nearest->type, nearest->forms).type, m_total - mostFitting};
    return text;
}

} // namespace pathlens

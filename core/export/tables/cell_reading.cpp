#include "core/export/tables/cell_reading.h"

#include "core/base/text.h"
#include "core/export/raw/typing.h"
#include "core/export/targets/amount_sql.h"
#include "core/export/targets/document_syntax.h"
#include "core/profile/values/amount_text.h"
#include "core/profile/values/number_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathlens {
namespace {

/// Room before the point for the numbers of earlier deliveries, which no project has measured.
constexpr std::uint32_t roomyDigits = 18;

/// Holds every integer, and reads `3.000`, which is what a database makes of a decimal when its column turns to text.
constexpr ColumnType wholeDecimal{.type = DataType::Decimal, .integerDigits = 20};

bool isHeldAsText(const Sql& sql, const ColumnType& type)
{
    return type.type == DataType::Text || sql.demotes(type);
}

/// For LIKE.
std::string_view momentMask(DataType type)
{
    return type == DataType::Date ? "'____-__-__'" : type == DataType::Time ? "'__:__%'" : "'____-__-_____:__%'";
}

bool isPlainNumber(std::string_view text)
{
    return text.find_first_not_of("-.0123456789") == std::string_view::npos && !text.ends_with('.') &&
           readNumber(text).has_value();
}

} // namespace

CellReading::CellReading(const Sql& sql, const ColumnType& stored, const ColumnType& shown, bool isFrozen)
    : m_sql(&sql), m_stored(stored), m_shown(shown), m_isFrozen(isFrozen)
{
    const bool storesText = isHeldAsText(sql, stored);
    if (isHeldAsText(sql, shown))
        m_way = storesText ? Way::Same : stored.type == DataType::Integer ? Way::Digits : Way::None;
    else if (storesText)
        m_way = Way::Parsed;
    else if (stored.type == shown.type)
        m_way = Way::Same;
    else if (stored.isNumeric() && shown.isNumeric())
        m_way = Way::Number;

    if (isFrozen || shown.type != DataType::Decimal || sql.demotes(shown))
        return;
    ColumnType other = shown;
    other.fractionDigits = shown.fractionDigits == 0 ? 1 : 0;
    m_hasFixedScale = !sql.demotes(other) && sql.dialect().typeName(other) != sql.dialect().typeName(shown);
    other = shown;
    other.integerDigits = std::max(shown.integerDigits, roomyDigits);
    if (m_hasFixedScale && !sql.demotes(other))
        m_shown = other;
}

CellReading::CellReading(const Sql& sql, const ColumnType& stored, const Column& shown, bool isFrozen)
    : CellReading(sql, stored, shown.type, isFrozen)
{
    // What no expression derives is loaded beside the tables.
    if (shown.derivation != Derivation::None)
        m_way = shown.derivation == Derivation::Unit && stored.type == DataType::Text ? Way::Unit : Way::None;
}

std::string CellReading::of(std::string_view cell) const
{
    const Dialect& dialect = m_sql->dialect();
    switch (m_way) {
    case Way::Same:
        return sized(cell, m_stored.maxBytes > dialect.quirks.longestText);
    case Way::Number: {
        std::string number = fmt::format("CAST({} AS {})", cell, dialect.typeName(m_shown).value());
        if (m_isFrozen || m_shown.type != DataType::Integer)
            return number;
        return fmt::format("CASE WHEN {0} = {1} THEN {1} END", cell, number);
    }
    case Way::Digits:
        return fmt::format("({} {} '')", fillPattern(dialect.tables.numberText, cell), dialect.concatenation);
    case Way::Unit:
        return amountUnitSql(*m_sql, sized(cell, m_stored.maxBytes > dialect.quirks.longestText));
    case Way::Parsed:
        break;
    case Way::None:
        return null();
    }
    const std::string text = sized(cell, m_stored.maxBytes > dialect.quirks.longestText);
    if (m_shown.isNumeric())
        return parsedNumber(m_shown.hasUnit ? amountNumberSql(*m_sql, text) : text);
    return fmt::format("CASE WHEN {} {} THEN {} END", text,
                       m_shown.type == DataType::Boolean ? "IN ('true', 'false')"
                                                         : fmt::format("LIKE {}", momentMask(m_shown.type)),
                       m_sql->cast(text, m_shown));
}

std::string CellReading::ofStandard(std::string_view text) const
{
    if (isHeldAsText(*m_sql, m_shown))
        return sized(text, false);
    const std::string value = m_sql->cast(text, m_shown);
    return m_hasFixedScale ? fmt::format("CASE WHEN {} THEN {} END", fitsDigits(text), value) : value;
}

std::string CellReading::null() const
{
    // A text has no name that every target's CAST takes.
    return m_sql->cast(sized("NULLIF('-', '-')", false), m_shown);
}

std::string CellReading::sized(std::string_view text, bool isLarge) const
{
    const Quirks& quirks = m_sql->dialect().quirks;
    if (!quirks.largeText || isLarge == (m_shown.maxBytes > quirks.longestText && isHeldAsText(*m_sql, m_shown)))
        return std::string(text);
    return fillPattern(isLarge ? quirks.largeText->toText : quirks.largeText->fromText, text);
}

std::string CellReading::fitsDigits(std::string_view text) const
{
    return fmt::format("{} NOT LIKE '%.{}%'", text, std::string(m_shown.fractionDigits + 1, '_'));
}

/// A comma is read for the rows that were loaded without views, since they have no cells in the standard spelling.
std::string CellReading::parsedNumber(std::string_view text) const
{
    const auto parsed = [&](const std::string& number) {
        std::string test =
            fmt::format("{} AND UPPER({}) NOT LIKE '%E%'",
                        filled(m_sql->dialect().json->texts.isNumber, number, standardNumberRegex), number);
        const bool isInteger = m_shown.type == DataType::Integer;
        if (m_hasFixedScale || (isInteger && !m_isFrozen))
            test += " AND " + fitsDigits(number);
        return fmt::format("CASE WHEN {} THEN {} END", test,
                           isInteger && m_isFrozen ? fmt::format("CAST({} AS {})", m_sql->cast(number, wholeDecimal),
                                                                 m_sql->dialect().typeName(m_shown).value())
                                                   : m_sql->cast(number, m_shown));
    };
    if (m_shown.spelling == Spelling::Standard)
        return parsed(std::string(text));
    // Beside decimal commas, `1.234` may be either number.
    return fmt::format(
        "CASE WHEN {0} LIKE '%,%' THEN {1} {2} {3} END", text, parsed(Typing::standardNumber(text, m_shown.spelling)),
        m_shown.spelling == Spelling::DecimalComma ? fmt::format("WHEN {} NOT LIKE '%.___' THEN", text) : "ELSE",
        parsed(std::string(text)));
}

bool CellReading::gives(std::string_view stored, std::string_view shown) const
{
    if (m_way == Way::Unit)
        return unitOf(stored) == shown;
    if (m_way == Way::Parsed && m_shown.hasUnit) {
        // As in `parsedNumber`, only a comma shows that the digits are in groups.
        const std::optional<AmountText> amount = splitAmount(trimmed(stored));
        if (!amount || m_shown.spelling == Spelling::Standard)
            return amount && amount->number == shown;
        return amount->number.find(',') != std::string::npos ||
               (amount->number == shown && m_shown.spelling != Spelling::DecimalComma) ||
               amount->number.find('.') == std::string::npos;
    }
    if (m_way == Way::None || (m_way == Way::Parsed && m_shown.isNumeric() && !isPlainNumber(stored)))
        return false;
    if (m_shown.type == DataType::Double) {
        const std::optional<NumberText> one = readNumber(stored);
        const std::optional<NumberText> other = readNumber(shown);
        return one && other && one->toDouble() == other->toDouble();
    }
    std::string buffer;
    return stored == (m_way == Way::Parsed ? m_sql->castable(shown, m_shown, buffer) : shown);
}

} // namespace pathlens

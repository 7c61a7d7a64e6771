#include "core/relational/cell_text.h"

#include "core/base/text.h"
#include "core/profile/values/moment_text.h"
#include "core/profile/values/number_text.h"

#include <algorithm>

namespace pathlens {
namespace {

/// XSD allows `+007.` for 7, which without a declaration would be a code.
std::string plainNumber(std::string_view text)
{
    const bool isNegative = text.starts_with('-');
    if (text.size() > 1 && (isNegative || text[0] == '+') && (isDigit(text[1]) || text[1] == '.'))
        text.remove_prefix(1);
    else if (isNegative)
        return std::string(text);
    while (text.size() > 1 && text[0] == '0' && isDigit(text[1]))
        text.remove_prefix(1);
    if (text.ends_with('.') && text.find('.') + 1 == text.size())
        text.remove_suffix(1);
    return (isNegative ? "-" : "") + std::string(text);
}

std::optional<std::string_view> declaredCellText(Value value, const ColumnType& type, std::string& buffer)
{
    const std::string_view text = trimmed(value.text);
    if (type.type == DataType::Boolean && (text == "0" || text == "1"))
        return text == "1" ? "true" : "false";
    if (!type.isNumeric())
        return std::nullopt;
    const std::string plain = plainNumber(text);
    const std::optional<std::string_view> cell = standardText({value.kind, plain}, type, buffer);
    if (!cell)
        return std::nullopt;
    return buffer = std::string(*cell);
}

bool keepsTextFacets(std::string_view text, const RelationalColumn& column)
{
    const auto startsCharacter = [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80; };
    if (column.type.maxBytes != 0 && text.size() > column.type.maxBytes)
        return false;
    if (column.maxLength && std::cmp_greater(std::ranges::count_if(text, startsCharacter), *column.maxLength))
        return false;
    return column.enumeration.empty() || std::ranges::find(column.enumeration, text) != column.enumeration.end();
}

std::optional<std::string_view> withinDigits(std::string_view text, const ColumnType& type)
{
    const std::optional<NumberText> number = readNumber(text);
    if (!number || number->integerDigits > type.integerDigits)
        return std::nullopt;
    if (number->fraction.size() <= type.fractionDigits)
        return text;
    const std::string_view excess = number->fraction.substr(type.fractionDigits);
    if (excess.find_first_not_of('0') != std::string_view::npos)
        return std::nullopt;
    text.remove_suffix(excess.size() + (type.fractionDigits == 0 ? 1 : 0));
    return text;
}

} // namespace

std::optional<std::string_view> cellText(Value value, const RelationalColumn& column, std::string& buffer)
{
    const ColumnType& type = column.type;
    std::optional<std::string_view> text = standardText(value, type, buffer);
    if (!text && !column.declaredType.empty())
        text = declaredCellText(value, type, buffer);
    if (!text)
        return std::nullopt;
    switch (type.type) {
    case DataType::Text:
        return keepsTextFacets(*text, column) ? text : std::nullopt;
    case DataType::Integer:
    case DataType::Decimal:
        return withinDigits(*text, type);
    case DataType::Time:
    case DataType::Timestamp:
    case DataType::TimestampTz: {
        const std::optional<MomentText> moment = readMoment(*text);
        return moment && moment->fraction.size() <= type.fractionDigits ? text : std::nullopt;
    }
    default:
        return text;
    }
}

} // namespace pathlens

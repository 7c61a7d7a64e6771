#include "core/profile/values/datatype.h"

#include "core/base/text.h"
#include "core/profile/values/amount_text.h"
#include "core/profile/values/epoch_text.h"
#include "core/profile/values/moment_text.h"
#include "core/profile/values/number_text.h"
#include "core/profile/values/yes_no.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace pathlens {
namespace {

std::optional<NumberText> numberOfType(std::string_view text, const ColumnType& type)
{
    std::optional<NumberText> number = readNumber(text, type.spelling);
    const bool fits = number && (type.type == DataType::Integer   ? number->fitsInteger()
                                 : type.type == DataType::Decimal ? number->exponent.empty()
                                                                  : number->fitsDouble(number->toDouble()));
    if (!fits)
        number.reset();
    return number;
}

std::optional<MomentText> momentOfType(std::string_view text, const ColumnType& type)
{
    std::optional<MomentText> moment = readMoment(text, type.spelling);
    // An epoch names no zone, so nothing is lost where it is shown as the time in UTC.
    if (moment && isEpoch(type.spelling) && type.type == DataType::Timestamp)
        moment->type = DataType::Timestamp;
    return moment && moment->type == type.type ? moment : std::nullopt;
}

template <typename Parts>
std::optional<std::string_view> respelled(const std::optional<Parts>& parts, std::string& buffer)
{
    if (!parts)
        return std::nullopt;
    buffer.clear();
    parts->appendStandard(buffer);
    return buffer;
}

} // namespace

std::string_view dataTypeName(DataType type)
{
    constexpr std::array<std::string_view, 10> names{"group", "boolean", "integer",   "decimal",     "double",
                                                     "date",  "time",    "timestamp", "timestamptz", "text"};
    return names.at(static_cast<std::size_t>(type));
}

std::optional<bool> readBoolean(std::string_view text, Spelling spelling)
{
    const auto lower = [](char c) { return static_cast<char>(c | 0x20); };
    if (std::ranges::equal(text, std::string_view("true"), {}, lower))
        return true;
    if (std::ranges::equal(text, std::string_view("false"), {}, lower))
        return false;
    return spelling == Spelling::YesNo ? readYesOrNo(text) : std::nullopt;
}

std::optional<std::string_view> standardText(const Value& value, const ColumnType& type, std::string& buffer)
{
    if (type.type == DataType::Text)
        return value.isSqlNull() ? std::nullopt : std::optional(value.text);
    if (!value.hasText() || type.type == DataType::Group)
        return std::nullopt;

    const std::string_view text = trimmed(value.text);
    if (type.hasUnit) {
        const std::optional<AmountText> amount = splitAmount(text);
        return amount ? respelled(numberOfType(amount->number, type), buffer) : std::nullopt;
    }
    const bool isStandard = type.spelling == Spelling::Standard;
    if (type.type == DataType::Boolean) {
        const std::optional<bool> truth = readBoolean(text, type.spelling);
        const std::string_view word = truth == true ? "true" : "false";
        return truth && (!isStandard || text == word) ? std::optional(word) : std::nullopt;
    }
    if (type.isNumeric()) {
        const std::optional<NumberText> number = numberOfType(text, type);
        return number && isStandard && !number->whole.empty() ? text : respelled(number, buffer);
    }
    const std::optional<MomentText> moment = momentOfType(text, type);
    return moment && isStandard ? text : respelled(moment, buffer);
}

bool fitsType(Value value, bool isQuoted, const ColumnType& type)
{
    if (isQuoted && value.kind == Kind::Text && !type.hasUnit && (type.isNumeric() || type.type == DataType::Boolean))
        return trimmed(value.text).empty();
    std::string buffer;
    return trimmed(value.text).empty() || standardText(value, type, buffer).has_value();
}

std::optional<double> numberOf(Value value, const ColumnType& type)
{
    if (!value.hasText())
        return std::nullopt;
    const std::optional<AmountText> amount = type.hasUnit ? splitAmount(trimmed(value.text)) : std::nullopt;
    const std::optional<NumberText> number = readNumber(amount ? amount->number : trimmed(value.text),
                                                        type.isNumeric() ? type.spelling : Spelling::Standard);
    if (!number || (!type.isNumeric() && value.kind == Kind::Text && number->looksLikeHex()))
        return std::nullopt;
    const double result = number->toDouble();
    return std::isfinite(result) ? std::optional(result) : std::nullopt;
}

std::optional<double> magnitudeOf(Value value, const ColumnType& type)
{
    if (type.isNumeric())
        return numberOf(value, type);
    const std::optional<MomentText> moment = value.hasText() ? momentOfType(trimmed(value.text), type) : std::nullopt;
    return moment ? std::optional(moment->toSeconds()) : std::nullopt;
}

} // namespace pathlens

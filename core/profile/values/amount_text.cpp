#include "core/profile/values/amount_text.h"

#include "core/base/text.h"

#include <algorithm>

namespace pathlens {
namespace {

constexpr std::size_t digitsBetweenSpaces = 3;

/// Longer texts are sentences.
constexpr std::size_t longestAmountBytes = 64;

bool takeAmountSpace(std::string_view& text)
{
    const auto* space =
        std::ranges::find_if(amountSpaces, [&](std::string_view each) { return text.starts_with(each); });
    if (space != amountSpaces.end())
        text.remove_prefix(space->size());
    return space != amountSpaces.end();
}

bool takeAmountSpaces(std::string_view& text)
{
    const std::size_t before = text.size();
    while (takeAmountSpace(text)) {
    }
    return text.size() != before;
}

bool takeAmountSign(std::string_view& text, char sign)
{
    const bool isThere = text.starts_with(sign);
    text.remove_prefix(isThere ? 1 : 0);
    return isThere;
}

std::size_t leadingDigitCount(std::string_view text)
{
    return static_cast<std::size_t>(std::ranges::find_if_not(text, isDigit) - text.begin());
}

/// Moves the digits and separators at the start of `text` to `number`. False if they do not end in a digit.
bool takeAmountNumber(std::string_view& text, std::string& number)
{
    const auto move = [&](std::size_t count) {
        number.append(text.substr(0, count));
        text.remove_prefix(count);
    };
    const std::size_t first = leadingDigitCount(text);
    move(first);
    for (std::string_view rest = text; first != 0 && first <= digitsBetweenSpaces; rest = text) {
        if (!(takeAmountSpace(rest) || takeAmountSign(rest, '\'')) || leadingDigitCount(rest) != digitsBetweenSpaces)
            break;
        text = rest;
        move(digitsBetweenSpaces);
    }
    while (text.starts_with('.') || text.starts_with(','))
        move(1 + leadingDigitCount(text.substr(1)));
    return !number.empty() && isDigit(number.back());
}

/// Moves what stands before the number to `amount`. False if that is no currency.
bool takeLeadingCurrency(std::string_view& text, AmountText& amount)
{
    std::size_t end = std::min(text.find_first_of("0123456789.-"), text.size());
    for (const std::string_view space : amountSpaces)
        end = std::min(end, text.substr(0, end).find(space));
    amount.unit = text.substr(0, end);
    amount.isUnitFirst = true;
    text.remove_prefix(end + (text.substr(end).starts_with(". ") ? 1 : 0));
    amount.isSpaced = takeAmountSpaces(text);
    // EUR-12 is an id.
    const bool endsInLetter = end != 0 && (amount.unit.back() | 0x20) >= 'a' && (amount.unit.back() | 0x20) <= 'z';
    if (amount.number.empty() && (amount.isSpaced || !endsInLetter) && takeAmountSign(text, '-'))
        amount.number = "-";
    return leadingDigitCount(text) != 0;
}

} // namespace

std::optional<AmountText> splitAmount(std::string_view text)
{
    AmountText amount;
    if (takeAmountSign(text, '-'))
        amount.number = "-";
    if (text.empty() || text.size() > longestAmountBytes)
        return std::nullopt;
    if (isDigit(text.front()) || text.front() == '.') {
        if (!takeAmountNumber(text, amount.number))
            return std::nullopt;
        if (text.empty())
            return amount;
        amount.isSpaced = takeAmountSpaces(text);
        amount.unit = text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0));
    } else if (!isDigit(text.back()) || !takeLeadingCurrency(text, amount) || !takeAmountNumber(text, amount.number) ||
               !text.empty()) {
        return std::nullopt;
    }
    const std::optional<Unit> known = findUnit(amount.unit);
    if (!known || (amount.isUnitFirst && !known->isCurrency))
        return std::nullopt;
    amount.known = *known;
    return amount;
}

std::optional<std::string_view> unitOf(std::string_view written)
{
    const std::optional<AmountText> amount = splitAmount(trimmed(written));
    return amount && !amount->unit.empty() ? std::optional(amount->unit) : std::nullopt;
}

} // namespace pathlens

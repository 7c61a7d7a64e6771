#include "core/profile/values/number_text.h"

#include "core/base/text.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace pathlens {
namespace {

constexpr std::size_t digitsInGroup = 3;
constexpr std::size_t mostDigitsOfDouble = 17;

/// Keeps up to 500 digits on the stack.
using DigitBuffer = fmt::memory_buffer;

template <typename Buffer>
void appendPiece(Buffer& out, std::string_view piece)
{
    out.append(piece.data(), piece.data() + piece.size());
}

template <typename Buffer>
void spellNumber(Buffer& out, const NumberText& number)
{
    if (number.isNegative)
        out.push_back('-');
    if (number.whole.empty())
        out.push_back('0');
    for (const char c : number.whole) {
        if (isDigit(c))
            out.push_back(c);
    }
    if (!number.fraction.empty())
        out.push_back('.');
    appendPiece(out, number.fraction);
    appendPiece(out, number.exponent);
}

/// The digits before any exponent, without the zeros at either end. Returns how many zeros led.
std::size_t collectSignificantDigits(DigitBuffer& digits, std::string_view whole, std::string_view fraction = {})
{
    std::size_t leadingZeros = 0;
    std::size_t size = 0;
    digits.resize(whole.size() + fraction.size());
    char* const out = digits.data();
    for (const std::string_view part : {whole, fraction}) {
        for (const char c : part.substr(0, part.find('e'))) {
            if (size == 0 && c == '0')
                ++leadingZeros;
            else if (isDigit(c))
                out[size++] = c;
        }
    }
    while (size != 0 && out[size - 1] == '0')
        --size;
    digits.resize(size);
    return leadingZeros;
}

std::string_view viewOf(const DigitBuffer& buffer)
{
    return {buffer.data(), buffer.size()};
}

} // namespace

bool NumberText::fitsInteger() const
{
    constexpr auto greatest = static_cast<std::uint64_t>(std::numeric_limits<std::int64_t>::max());
    return isWhole() && integerDigits <= std::numeric_limits<std::uint64_t>::digits10 &&
           mantissa <= greatest + (isNegative ? 1 : 0);
}

double NumberText::toDouble() const
{
    static constexpr std::array<double, safeDigits + 1> scales{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                               1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    if (isShort()) {
        const auto digits = static_cast<double>(static_cast<std::int64_t>(mantissa));
        return (isNegative ? -digits : digits) / scales[fraction.size()];
    }
    double result = 0;
    if (!fraction.empty() && !isGrouped() && fraction.data()[-1] == '.') {
        fast_float::from_chars(whole.data(), fraction.data() + fraction.size() + exponent.size(), result);
        return isNegative ? -result : result;
    }
    DigitBuffer standard;
    spellNumber(standard, *this);
    fast_float::from_chars(standard.begin(), standard.end(), result);
    return result;
}

bool NumberText::survivesAs(double nearest) const
{
    DigitBuffer digits;
    collectSignificantDigits(digits, whole, fraction);
    if (digits.size() == 0)
        return true;
    if (digits.size() > mostDigitsOfDouble || !std::isnormal(nearest))
        return false;
    if (digits.size() <= safeDigits)
        return true;
    std::array<char, 32> printed{};
    const std::to_chars_result end = std::to_chars(printed.begin(), printed.end(), nearest,
                                                   std::chars_format::scientific, static_cast<int>(digits.size()) - 1);
    DigitBuffer printedDigits;
    collectSignificantDigits(printedDigits, {printed.data(), end.ptr});
    return viewOf(printedDigits) == viewOf(digits);
}

void NumberText::appendStandard(std::string& out) const
{
    spellNumber(out, *this);
}

std::partial_ordering NumberText::compare(const NumberText& other) const
{
    if (!exponent.empty() || !other.exponent.empty())
        return toDouble() <=> other.toDouble();
    const auto signAndSize = [](const NumberText& number, DigitBuffer& digits) {
        const std::size_t zeros = collectSignificantDigits(digits, number.whole, number.fraction);
        const int sign = digits.size() == 0 ? 0 : number.isNegative ? -1 : 1;
        return std::pair(sign, sign * (std::int64_t{number.integerDigits} - static_cast<std::int64_t>(zeros)));
    };
    DigitBuffer mine;
    DigitBuffer theirs;
    if (const auto order = signAndSize(*this, mine) <=> signAndSize(other, theirs); std::is_neq(order))
        return order;
    return isNegative ? viewOf(theirs) <=> viewOf(mine) : viewOf(mine) <=> viewOf(theirs);
}

std::optional<NumberText> readNumber(std::string_view text, Spelling spelling)
{
    NumberText number;
    const char* at = text.data();
    const char* const end = at + text.size();
    const auto takeDigits = [&] {
        const char* const first = at;
        for (; at != end && isDigit(*at); ++at)
            number.mantissa = number.mantissa * 10 + static_cast<unsigned>(*at - '0');
        return static_cast<std::uint32_t>(at - first);
    };
    const auto take = [&](char wanted) {
        const bool isThere = at != end && *at == wanted;
        at += isThere ? 1 : 0;
        return isThere;
    };

    number.isNegative = take('-');
    const char* const wholeStart = at;
    number.integerDigits = takeDigits();
    const bool isStandard = spelling == Spelling::Standard;
    const bool hasDecimalComma = spelling == Spelling::DecimalComma;
    if (!isStandard && number.integerDigits != 0 && number.integerDigits <= digitsInGroup) {
        for (; take(hasDecimalComma ? '.' : ','); number.integerDigits += digitsInGroup) {
            if (takeDigits() != digitsInGroup)
                return std::nullopt;
        }
    }
    number.whole = {wholeStart, at};
    if (number.whole.size() > 1 && *wholeStart == '0')
        return std::nullopt;

    if (take(hasDecimalComma ? ',' : '.')) {
        const char* const fractionStart = at;
        if (takeDigits() == 0)
            return std::nullopt;
        number.fraction = {fractionStart, at};
    }
    if (number.whole.empty() && (number.fraction.empty() || hasDecimalComma))
        return std::nullopt;
    if (at == end)
        return number;

    number.exponent = {at, end};
    if (!isStandard || !(take('e') || take('E')))
        return std::nullopt;
    if (!take('-'))
        take('+');
    return at != end && std::all_of(at, end, isDigit) ? std::optional(number) : std::nullopt;
}

} // namespace pathlens

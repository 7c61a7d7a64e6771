#include "core/database/exact_sum.h"

#include <absl/strings/numbers.h>

#include <algorithm>
#include <vector>

namespace pathlens {
namespace {

/// The digits of the sum times `sign`, from the place `lowest` up. None if that is negative.
std::optional<std::vector<std::int64_t>> carried(const std::map<int, std::int64_t>& places, int lowest, int sign)
{
    std::vector<std::int64_t> digits;
    const int highest = places.empty() ? 0 : std::max(places.rbegin()->first, 0);
    std::int64_t carry = 0;
    for (int place = lowest; place <= highest || carry > 0; ++place) {
        const auto found = places.find(place);
        carry += found == places.end() ? 0 : sign * found->second;
        digits.push_back((carry % 10 + 10) % 10);
        carry = (carry - digits.back()) / 10;
    }
    return carry < 0 ? std::nullopt : std::optional(std::move(digits));
}

} // namespace

void ExactSum::add(const NumberText& number)
{
    int exponent = 0;
    if (!number.exponent.empty() && !absl::SimpleAtoi(std::string(number.exponent.substr(1)), &exponent))
        return;
    int place = exponent + static_cast<int>(number.whole.size());
    for (const std::string_view digits : {number.whole, number.fraction}) {
        for (const char digit : digits)
            m_places[--place] += number.isNegative ? '0' - digit : digit - '0';
    }
}

std::uint32_t ExactSum::decimals() const
{
    return m_places.empty() ? 0 : static_cast<std::uint32_t>(std::max(-m_places.begin()->first, 0));
}

std::string ExactSum::dividedBy(std::uint32_t divisor, std::uint32_t places) const
{
    const int lowest = -static_cast<int>(places);
    const auto positive = carried(m_places, lowest, 1);
    std::vector<std::int64_t> digits =
        positive ? *positive : carried(m_places, lowest, -1).value_or(std::vector<std::int64_t>());
    digits.push_back(0);

    std::int64_t rest = 0;
    for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
        rest = rest * 10 + *digit;
        *digit = rest / divisor;
        rest %= divisor;
    }
    if (2 * rest >= divisor) {
        for (auto digit = digits.begin(); ++*digit == 10; ++digit)
            *digit = 0;
    }

    std::string text;
    for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit)
        text += static_cast<char>('0' + *digit);
    text.insert(text.size() - places, ".");
    text.erase(0, std::min(text.find_first_not_of('0'), text.find('.') - 1));
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.'))
        text.pop_back();
    return positive || text == "0" ? text : '-' + text;
}

} // namespace pathlens

#include "core/profile/values/epoch_text.h"

#include "core/base/text.h"
#include "core/profile/values/number_text.h"

#include <algorithm>
#include <array>

namespace pathlens {
namespace {

/// Ten digits of seconds reach the year 2286, and ten of milliseconds only April 1970.
constexpr std::uint32_t mostDigitsOfSeconds = 10;
constexpr std::uint32_t mostDigitsOfMilliseconds = 15;
constexpr std::size_t mostDigitsAfterSeconds = 9;

/// "000001002" and so on to 999, for a fraction to point into: before 1970 it is not the one that is written.
constexpr auto thousandths = [] {
    std::array<char, 3000> digits{};
    for (std::size_t count = 0; count < 1000; ++count) {
        digits[3 * count] = static_cast<char>('0' + count / 100);
        digits[3 * count + 1] = static_cast<char>('0' + count / 10 % 10);
        digits[3 * count + 2] = static_cast<char>('0' + count % 10);
    }
    return digits;
}();

std::optional<MomentText> momentSince1970(std::chrono::seconds seconds, std::string_view fraction)
{
    using namespace std::chrono;
    const days day = floor<days>(seconds);
    if (sys_days(day) < sys_days(year(1) / 1 / 1) || sys_days(day) > sys_days(year(9999) / 12 / 31))
        return std::nullopt;
    return MomentText{.type = DataType::TimestampTz,
                      .date = sys_days(day),
                      .secondOfDay = static_cast<std::int32_t>((seconds - day).count()),
                      .fraction = fraction};
}

/// The number in `/Date(1709280000000+0100)/`. It counts in UTC, whatever offset follows it.
std::string_view unwrappedEpoch(std::string_view text)
{
    constexpr std::string_view opening = "/Date(";
    constexpr std::string_view closing = ")/";
    constexpr std::size_t offsetSize = std::string_view("+0100").size();
    if (!text.starts_with(opening) || !text.ends_with(closing))
        return {};
    text = text.substr(opening.size(), text.size() - opening.size() - closing.size());
    if (text.size() > offsetSize) {
        const std::string_view offset = text.substr(text.size() - offsetSize);
        if ((offset[0] == '+' || offset[0] == '-') && std::ranges::all_of(offset.substr(1), isDigit))
            text.remove_suffix(offsetSize);
    }
    return text;
}

} // namespace

std::optional<MomentText> readEpoch(std::string_view text, Spelling spelling)
{
    const std::optional<NumberText> number =
        readNumber(spelling == Spelling::WrappedEpoch ? unwrappedEpoch(text) : text);
    if (!number || number->whole.empty() || !number->exponent.empty() ||
        number->integerDigits > mostDigitsOfMilliseconds)
        return std::nullopt;
    std::int64_t count = 0;
    for (const char digit : number->whole)
        count = count * 10 + (digit - '0');
    count = number->isNegative ? -count : count;

    const bool mayBeSeconds = number->integerDigits <= mostDigitsOfSeconds;
    if (spelling == Spelling::EpochSeconds) {
        const bool fits = mayBeSeconds && number->fraction.size() <= (number->isNegative ? 0 : mostDigitsAfterSeconds);
        return fits ? momentSince1970(std::chrono::seconds(count), number->fraction) : std::nullopt;
    }
    if (!number->isWhole() || (spelling == Spelling::EpochMilliseconds && mayBeSeconds && count != 0))
        return std::nullopt;
    const std::chrono::milliseconds time(count);
    const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
    return momentSince1970(seconds, {&thousandths.at(3 * static_cast<std::size_t>((time - seconds).count())), 3});
}

} // namespace pathlens

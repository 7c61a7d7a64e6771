#include "core/profile/values/moment_text.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace pathlens {
namespace {

constexpr int secondsInMinute = 60;
constexpr int secondsInHour = 3600;
constexpr int furthestOffset = 14 * secondsInHour;
constexpr std::size_t nanosecondDigits = 9;

/// Takes the parts of a moment off the front of a text. After a part that is not there, the reading has failed.
class MomentReader {
public:
    explicit MomentReader(std::string_view text) : m_rest(text) {}

    std::optional<MomentText> read(Spelling spelling)
    {
        const bool isStandard = spelling == Spelling::Standard;
        if (isStandard && m_rest.size() > 2 && m_rest[2] == ':') {
            m_moment.type = DataType::Time;
            readTime(2);
        } else {
            readDate(spelling);
            if (m_isGood && takeOneOf(" T") != 0) {
                m_moment.type = DataType::Timestamp;
                readTime(isStandard ? 2 : 1);
                if (isStandard && !m_rest.empty())
                    readOffset();
            }
        }
        return m_isGood && m_rest.empty() ? std::optional(m_moment) : std::nullopt;
    }

private:
    void readDate(Spelling spelling)
    {
        int year = 0;
        int month = 0;
        int day = 0;
        if (spelling == Spelling::Standard || spelling == Spelling::YearMonthDay) {
            const std::size_t fewest = spelling == Spelling::Standard ? 2 : 1;
            year = number(4, 4, 9999);
            const char separator = expectOneOf(spelling == Spelling::Standard ? "-" : "/.");
            // With dots and single digits, 2021.1.3 is more often a version.
            month = number(separator == '.' ? 2 : fewest, 2, 12);
            expectOneOf({&separator, 1});
            day = number(separator == '.' ? 2 : fewest, 2, 31);
        } else if (spelling == Spelling::NamedMonth) {
            const bool isDayFirst = !m_rest.empty() && isDigit(m_rest.front());
            for (const bool isDay : {isDayFirst, !isDayFirst}) {
                (isDay ? day : month) = isDay ? number(1, 2, 31) : monthName();
                takeOneOf(".,");
                expectOneOf(" -");
            }
            year = number(4, 4, 9999);
        } else {
            day = number(1, 2, 31);
            const char separator = expectOneOf("./-");
            month = number(1, 2, 31);
            expectOneOf({&separator, 1});
            year = number(4, 4, 9999);
            if (spelling == Spelling::MonthDayYear)
                std::swap(day, month);
            m_isGood = m_isGood && year >= 1000;
        }
        m_moment.date = std::chrono::year(year) / month / day;
        m_isGood = m_isGood && year != 0 && m_moment.date.ok();
    }

    void readTime(std::size_t fewestHourDigits)
    {
        m_moment.secondOfDay = number(fewestHourDigits, 2, 23) * secondsInHour;
        expectOneOf(":");
        m_moment.secondOfDay += number(2, 2, 59) * secondsInMinute;
        if (takeOneOf(":") == 0)
            return;
        m_moment.secondOfDay += number(2, 2, 59);
        if (takeOneOf(".") == 0)
            return;
        const char* const first = m_rest.data();
        number(1, nanosecondDigits, 999'999'999);
        m_moment.fraction = {first, m_rest.data()};
    }

    void readOffset()
    {
        m_moment.type = DataType::TimestampTz;
        const char sign = expectOneOf("Z+-");
        if (sign == 'Z')
            return;
        int offset = number(2, 2, 14) * secondsInHour;
        if (!m_rest.empty()) {
            takeOneOf(":");
            offset += number(2, 2, 59) * secondsInMinute;
        }
        m_isGood = m_isGood && offset <= furthestOffset;
        m_moment.offsetSeconds = sign == '-' ? -offset : offset;
    }

    int number(std::size_t fewestDigits, std::size_t mostDigits, int greatest)
    {
        int result = 0;
        std::size_t digits = 0;
        for (; digits < mostDigits && digits < m_rest.size() && isDigit(m_rest[digits]); ++digits)
            result = result * 10 + (m_rest[digits] - '0');
        m_rest.remove_prefix(digits);
        m_isGood = m_isGood && digits >= fewestDigits && result <= greatest;
        return result;
    }

    /// An English month, in full or in three letters, in any case.
    int monthName()
    {
        static constexpr std::array<std::string_view, 12> names{"january",   "february", "march",    "april",
                                                                "may",       "june",     "july",     "august",
                                                                "september", "october",  "november", "december"};
        const auto lower = [](char c) { return static_cast<char>(c | 0x20); };
        for (std::size_t month = 0; month < names.size(); ++month) {
            const std::string_view name = names[month];
            const auto length =
                static_cast<std::size_t>(std::ranges::mismatch(m_rest, name, {}, lower).in2 - name.begin());
            if (length == 3 || length == name.size()) {
                m_rest.remove_prefix(length);
                return static_cast<int>(month) + 1;
            }
        }
        m_isGood = false;
        return 0;
    }

    char takeOneOf(std::string_view candidates)
    {
        if (m_rest.empty() || std::ranges::find(candidates, m_rest.front()) == candidates.end())
            return 0;
        const char taken = m_rest.front();
        m_rest.remove_prefix(1);
        return taken;
    }

    char expectOneOf(std::string_view candidates)
    {
        const char taken = takeOneOf(candidates);
        m_isGood = m_isGood && taken != 0;
        return taken;
    }

    std::string_view m_rest;
    MomentText m_moment;
    bool m_isGood = true;
};

} // namespace

std::pair<std::int64_t, std::int32_t> MomentText::instant() const
{
    std::int32_t nanoseconds = 0;
    for (std::size_t place = 0; !fraction.empty() && place < nanosecondDigits; ++place)
        nanoseconds = nanoseconds * 10 + (place < fraction.size() ? fraction[place] - '0' : 0);
    const std::chrono::seconds midnight =
        type == DataType::Time ? std::chrono::days(0) : std::chrono::sys_days(date).time_since_epoch();
    return {midnight.count() + secondOfDay - offsetSeconds, nanoseconds};
}

double MomentText::toSeconds() const
{
    const auto [seconds, nanoseconds] = instant();
    return static_cast<double>(seconds) + nanoseconds / 1e9;
}

void MomentText::appendStandard(std::string& out) const
{
    fmt::format_to(std::back_inserter(out), "{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                   static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
    if (type != DataType::Date)
        fmt::format_to(std::back_inserter(out), "T{:02}:{:02}:{:02}{}{}", secondOfDay / secondsInHour,
                       secondOfDay % secondsInHour / secondsInMinute, secondOfDay % secondsInMinute,
                       fraction.empty() ? "" : ".", fraction);
}

std::optional<MomentText> readMoment(std::string_view text, Spelling spelling)
{
    return MomentReader(text).read(spelling);
}

} // namespace pathlens

#include "core/profile/values/moment_text.h"

#include "core/base/text.h"
#include "core/profile/values/calendar_words.h"
#include "core/profile/values/epoch_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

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
        return result();
    }

    /// For the spellings from `LooseIso` to `Compact`.
    std::optional<MomentText> readLoosely(Spelling spelling)
    {
        if (spelling == Spelling::Worded) {
            readWorded();
        } else if (spelling == Spelling::Compact) {
            readCompact();
        } else if (spelling == Spelling::LooseIso) {
            readYearFirst();
        } else {
            readDate(spelling == Spelling::DayFirstClock ? Spelling::DayMonthYear : Spelling::MonthDayYear);
            readAnyClock();
        }
        return result();
    }

    /// Whether the text starts with one, which it then takes. It is not held against the date.
    bool takeWeekday()
    {
        const std::string_view word = takeWord();
        takeOneOf(".");
        takeOneOf(",");
        return takeSpaces() && !word.empty() && isWeekdayWord(word);
    }

private:
    [[nodiscard]] std::optional<MomentText> result() const
    {
        return m_isGood && m_rest.empty() ? std::optional(m_moment) : std::nullopt;
    }

    void readYearFirst()
    {
        m_isYearFirst = true;
        const char separator = m_rest.size() > 4 ? m_rest[4] : '\0';
        if (separator == ':') {
            const int year = number(4, 4, 9999);
            expectOneOf(":");
            const int month = number(2, 2, 12);
            expectOneOf(":");
            setDate(year, month, number(2, 2, 31));
            m_isGood = m_isGood && m_rest.starts_with(' ');
        } else {
            readDate(separator == '-' ? Spelling::Standard : Spelling::YearMonthDay);
        }
        // XML Schema lets a date name the zone in which it is that day.
        constexpr std::size_t offsetSize = std::string_view("+01:00").size();
        if (m_rest == "Z" || (m_rest.size() == offsetSize && (m_rest[0] == '+' || m_rest[0] == '-'))) {
            const MomentText date = m_moment;
            readOffset();
            m_moment = date;
        }
        readAnyClock();
    }

    void readCompact()
    {
        const int year = number(4, 4, 9999);
        const int month = number(2, 2, 12);
        setDate(year, month, number(2, 2, 31));
        if (m_rest.empty())
            return;
        m_moment.type = DataType::Timestamp;
        takeOneOf("T");
        m_moment.secondOfDay = number(2, 2, 23) * secondsInHour;
        const bool hasColons = takeOneOf(":") != 0;
        m_moment.secondOfDay += number(2, 2, 59) * secondsInMinute;
        if (hasColons ? takeOneOf(":") != 0 : startsWithDigit())
            readSeconds(".");
        readZone();
    }

    void readWorded()
    {
        const bool isDayFirst = startsWithDigit();
        int month = 0;
        int day = 0;
        for (const bool isDay : {isDayFirst, !isDayFirst}) {
            if (isDay) {
                day = number(1, 2, 31);
                takeAnyOf({"st", "nd", "rd", "th", "er"});
            } else {
                const std::string_view word = takeWord();
                month = m_isGood && !word.empty() ? monthOfWord(word).value_or(0) : 0;
            }
            takeOneOf(".");
            takeOneOf(",");
            m_isGood = m_isGood && (takeSpaces() || takeOneOf("-/") != 0);
            takeAnyOf({"of ", "de "});
        }
        // C's asctime has the year last.
        const bool hasClockFirst = m_rest.size() > 2 && m_rest[2] == ':';
        constexpr std::size_t yearSize = std::string_view(" 2019").size();
        if (hasClockFirst && m_rest.size() > yearSize) {
            const std::string_view year = m_rest.substr(m_rest.size() - yearSize);
            m_rest.remove_suffix(yearSize);
            readClock();
            m_isGood = m_isGood && m_rest.empty();
            m_rest = year;
            expectOneOf(" ");
        }
        setDate(number(4, 4, 9999), month, day);
        readAnyClock();
    }

    void readAnyClock()
    {
        if (!m_isGood || m_rest.empty())
            return;
        m_isGood = takeAnyOf({" at ", " um ", " - ", ", ", " ", "T", ":"});
        readClock();
    }

    /// A time of 12 or 24 hours, and any zone.
    void readClock()
    {
        m_moment.type = DataType::Timestamp;
        const std::string_view clock = m_rest;
        readTime(1, ".,");
        // Outside ISO 8601, 10:00-12:00 is from ten to noon.
        if (!m_isYearFirst && m_rest.starts_with('-') && clock.size() <= std::string_view("10:00-12:00").size() &&
            m_rest.find(':') != std::string_view::npos)
            m_isGood = false;
        const bool isAfternoon = takeAnyOf({" PM", " pm", " p.m.", "PM", "pm"});
        if (isAfternoon || takeAnyOf({" AM", " am", " a.m.", "AM", "am"})) {
            constexpr int noon = 12 * secondsInHour;
            m_isGood = m_isGood && m_moment.secondOfDay < noon + secondsInHour;
            m_moment.secondOfDay = m_moment.secondOfDay % noon + (isAfternoon ? noon : 0);
        }
        readZone();
    }

    /// `+0100`, `EST`, `GMT+0100`. After an offset, `CET` or `(CET)` says nothing new.
    void readZone()
    {
        if (!m_isGood || m_rest.empty())
            return;
        takeSpaces();
        const std::string_view word = takeWord();
        const std::optional<int> hours = word.empty() ? 0 : hoursOfZoneWord(word);
        if (hours && !word.empty() && m_rest.empty()) {
            m_moment.type = DataType::TimestampTz;
            m_moment.offsetSeconds = *hours * secondsInHour;
            m_moment.offsetSign = *hours == 0 ? 'Z' : *hours < 0 ? '-' : '+';
            return;
        }
        m_isGood = hours == 0;
        readOffset();
        if (!takeSpaces())
            return;
        const bool isInBrackets = takeOneOf("(") != 0;
        while (!takeWord().empty() && isInBrackets)
            takeSpaces();
        if (isInBrackets)
            expectOneOf(")");
    }

    void setDate(int year, int month, int day)
    {
        m_moment.date = std::chrono::year(year) / month / day;
        m_isGood = m_isGood && year != 0 && m_moment.date.ok();
    }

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
        setDate(year, month, day);
    }

    void readTime(std::size_t fewestHourDigits, std::string_view points = ".")
    {
        m_moment.secondOfDay = number(fewestHourDigits, 2, 23) * secondsInHour;
        expectOneOf(":");
        m_moment.secondOfDay += number(2, 2, 59) * secondsInMinute;
        if (takeOneOf(":") != 0)
            readSeconds(points);
    }

    void readSeconds(std::string_view points)
    {
        m_moment.secondOfDay += number(2, 2, 59);
        if (takeOneOf(points) == 0)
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
        m_moment.offsetSign = sign;
        int offset = number(2, 2, 14) * secondsInHour;
        if (takeOneOf(":") != 0 || startsWithDigit()) {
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

    [[nodiscard]] bool startsWithDigit() const { return !m_rest.empty() && isDigit(m_rest.front()); }

    /// Letters of any script.
    std::string_view takeWord()
    {
        const auto isLetter = [](char c) {
            return static_cast<unsigned char>(c) >= 0x80 || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
        };
        const std::string_view word(m_rest.begin(), std::ranges::find_if_not(m_rest, isLetter));
        m_rest.remove_prefix(word.size());
        return word;
    }

    bool takeSpaces()
    {
        const std::size_t spaces = std::min(m_rest.find_first_not_of(' '), m_rest.size());
        m_rest.remove_prefix(spaces);
        return spaces != 0;
    }

    bool takeAnyOf(std::initializer_list<std::string_view> candidates)
    {
        const auto* found =
            std::ranges::find_if(candidates, [this](std::string_view each) { return m_rest.starts_with(each); });
        if (found != candidates.end())
            m_rest.remove_prefix(found->size());
        return found != candidates.end();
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
    bool m_isYearFirst = false;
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
    if (type != DataType::TimestampTz)
        return;
    out += offsetSign;
    if (const int offset = std::abs(offsetSeconds); offsetSign != 'Z')
        fmt::format_to(std::back_inserter(out), "{:02}:{:02}", offset / secondsInHour,
                       offset % secondsInHour / secondsInMinute);
}

std::optional<MomentText> readMoment(std::string_view text, Spelling spelling)
{
    if (spelling < Spelling::LooseIso)
        return MomentReader(text).read(spelling);
    if (isEpoch(spelling))
        return readEpoch(text, spelling);
    // `mar` is a month in English and a weekday in French, so the text is first read without a weekday.
    const std::optional<MomentText> moment = MomentReader(text).readLoosely(spelling);
    MomentReader afterWeekday(text);
    return !moment && spelling == Spelling::Worded && afterWeekday.takeWeekday() ? afterWeekday.readLoosely(spelling)
                                                                                 : moment;
}

} // namespace pathlens

#include "core/profile/values/calendar_words.h"

#include <QLocale>
#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <string>

namespace pathlens {
namespace {

/// No month's name in one of these is another month's in a second.
constexpr std::array calendarLanguages{QLocale::English, QLocale::German, QLocale::French,     QLocale::Spanish,
                                       QLocale::Italian, QLocale::Dutch,  QLocale::Portuguese, QLocale::Swedish};

struct CalendarWords {
    absl::flat_hash_map<std::string, int> months{{"sept", 9}};
    absl::flat_hash_set<std::string> weekdays{"tues", "thur", "thurs"};

    CalendarWords()
    {
        const auto plain = [](const QString& name) { return name.toLower().remove(u'.').toStdString(); };
        for (const QLocale::Language language : calendarLanguages) {
            const QLocale locale(language);
            for (const QLocale::FormatType format : {QLocale::LongFormat, QLocale::ShortFormat}) {
                for (int month = 1; month <= 12; ++month) {
                    months.try_emplace(plain(locale.monthName(month, format)), month);
                    months.try_emplace(plain(locale.standaloneMonthName(month, format)), month);
                }
                for (int day = 1; day <= 7; ++day)
                    weekdays.insert(plain(locale.dayName(day, format)));
            }
        }
    }
};

const CalendarWords& calendarWords()
{
    static const CalendarWords words;
    return words;
}

std::string inSmallLetters(std::string_view word)
{
    return absl::AsciiStrToLower({word.data(), word.size()});
}

} // namespace

std::optional<int> monthOfWord(std::string_view word)
{
    const auto& months = calendarWords().months;
    const auto found = months.find(inSmallLetters(word));
    return found != months.end() ? std::optional(found->second) : std::nullopt;
}

bool isWeekdayWord(std::string_view word)
{
    return calendarWords().weekdays.contains(inSmallLetters(word));
}

std::optional<int> hoursOfZoneWord(std::string_view word)
{
    using Zone = std::pair<std::string_view, int>;
    static constexpr std::array<Zone, 25> zones{{{"z", 0},    {"ut", 0},    {"utc", 0},   {"gmt", 0},   {"est", -5},
                                                 {"edt", -4}, {"cst", -6},  {"cdt", -5},  {"mst", -7},  {"mdt", -6},
                                                 {"pst", -8}, {"pdt", -7},  {"wet", 0},   {"west", 1},  {"cet", 1},
                                                 {"cest", 2}, {"mez", 1},   {"mesz", 2},  {"eet", 2},   {"eest", 3},
                                                 {"jst", 9},  {"aest", 10}, {"aedt", 11}, {"nzst", 12}, {"nzdt", 13}}};
    const std::string small = inSmallLetters(word);
    const auto* found = std::ranges::find(zones, std::string_view(small), &Zone::first);
    return found != zones.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace pathlens

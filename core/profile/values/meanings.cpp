#include "core/profile/values/meanings.h"

#include "core/base/ids.h"
#include "core/base/text.h"
#include "core/profile/values/codes.h"
#include "core/profile/values/moment_fit.h"
#include "core/profile/values/number_text.h"

#include <absl/strings/match.h>

#include <algorithm>

namespace pathlens {
namespace {

constexpr std::size_t shortestDate = std::string_view("20190601").size();
constexpr std::size_t longestDate = 80;
constexpr std::size_t longestTruth = std::string_view("false").size();

/// A quick test that spares most texts the reading: every spelling has four digits in a row.
bool mayBeDate(std::string_view text)
{
    return text.size() >= shortestDate && text.size() <= longestDate &&
           std::search_n(text.begin(), text.end(), 4, true, [](char c, bool) { return isDigit(c); }) != text.end();
}

/// What a column's words for yes and no show.
struct TruthTally {
    std::uint32_t fitting = 0;
    std::array<std::string_view, 2> words; ///< By truth: the first in the order of text, as written.
    bool hasJa = false;
    bool hasNo = false;

    void add(std::string_view written, bool truth, std::uint32_t count)
    {
        std::string_view& word = words.at(truth ? 1 : 0);
        word = word.empty() ? written : std::min(word, written);
        const std::string_view text = trimmed(written);
        hasJa |= absl::EqualsIgnoreCase({text.data(), text.size()}, "ja");
        hasNo |= absl::EqualsIgnoreCase({text.data(), text.size()}, "no");
        fitting += count;
    }

    [[nodiscard]] bool hasBoth() const { return !words[0].empty() && !words[1].empty(); }

    /// Why the words may mean something else, or nothing.
    [[nodiscard]] std::string_view doubt(const ValueRole& role) const
    {
        constexpr std::string_view places = "these may be country or language codes";
        if (hasBoth())
            return hasJa && hasNo ? places : "";
        const std::string_view word = trimmed(words[0].empty() ? words[1] : words[0]);
        if (role.isFlag)
            return {};
        if (hasJa || word == "NO" || (hasNo && role.isLanguageOrCountry))
            return places;
        return word.size() == 1 ? "one letter may mean more than yes or no" : "";
    }
};

/// Gives the verdict the type of another, or else that as its near type, if it is nearer than the one it has.
void adopt(DataTypeVerdict& verdict, DataTypeVerdict found, std::uint32_t exceptions, std::uint32_t total)
{
    found.type.maxBytes = verdict.type.maxBytes;
    if (exceptions == 0)
        verdict = found;
    else if (verdict.type.type == DataType::Text && areFewExceptions(exceptions, total) &&
             (!verdict.nearType || exceptions < verdict.nearType->exceptions))
        verdict.nearType = NearType{found.type, exceptions};
}

void findYesAndNo(DataTypeVerdict& verdict, const MeaningClues& clues, std::uint32_t total)
{
    TruthTally tally;
    std::uint32_t exceptions = 0;
    clues.values([&](const Value& value, std::uint32_t count) {
        if (const std::optional<bool> truth = readBoolean(trimmed(value.text), Spelling::YesNo))
            tally.add(value.text, *truth, count);
        else
            exceptions += count;
        return exceptions == 0 || areFewExceptions(exceptions, total);
    });
    if (tally.fitting + exceptions != total || (exceptions != 0 && !tally.hasBoth()))
        return;
    if (const std::string_view doubt = tally.doubt(clues.role()); !doubt.empty()) {
        verdict.whyText = exceptions == 0 ? doubt : verdict.whyText;
        return;
    }
    const auto [no, yes] = tally.words;
    adopt(verdict,
          {.type = {DataType::Boolean, Spelling::YesNo},
           .min = no.empty() ? yes : no,
           .max = yes.empty() ? no : yes,
           .whyType = "words for yes and no"},
          exceptions, total);
}

bool isEitherWayRound(const MomentFit& fit, ColumnValues values, std::uint32_t total)
{
    const Spelling spelling = fit.verdict.type.spelling;
    if (!fit.dayAndMonthDiffer || (spelling != Spelling::DayFirstClock && spelling != Spelling::MonthFirstClock))
        return false;
    const Spelling other = spelling == Spelling::DayFirstClock ? Spelling::MonthFirstClock : Spelling::DayFirstClock;
    return fitMoments(values, other, total - fit.fitting - fit.otherKinds).has_value();
}

void findMoments(DataTypeVerdict& verdict, const MeaningClues& clues, std::uint32_t total)
{
    const DataType found = verdict.type.type;
    for (const std::string_view written : clues.probes) {
        const std::string_view probe = trimmed(written);
        if (!mayBeDate(probe) || (readNumber(probe) && !clues.role().isMoment))
            continue;
        for (const MomentSpelling& each : furtherMomentSpellings) {
            const std::optional<MomentFit> fit = readLikelyMoment(probe, each.spelling)
                                                     ? fitMoments(clues.values, each.spelling, total / 10 + 1)
                                                     : std::nullopt;
            if (!fit)
                continue;
            const bool areAllDates = fit->fitting + fit->otherKinds == total;
            if (isEitherWayRound(*fit, clues.values, total)) {
                verdict.whyText = areAllDates ? dayOrMonthFirst : verdict.whyText;
                continue;
            }
            DataTypeVerdict dates = fit->verdict;
            dates.whyType = each.reason;
            adopt(verdict, dates, total - fit->fitting, total);
            if (verdict.type.type != found)
                return;
            if (areAllDates && found == DataType::Text)
                verdict.whyText = fit->hasBareDates ? withAndWithoutTime : withAndWithoutOffset;
        }
    }
}

} // namespace

DataTypeVerdict verdictByMeaning(const DataTypeEvidence& evidence, const MeaningClues& clues)
{
    DataTypeVerdict verdict = evidence.verdict();
    const bool isText = verdict.type.type == DataType::Text;
    const auto isTruth = [](std::string_view written) {
        const std::string_view text = trimmed(written);
        return text.size() <= longestTruth && readBoolean(text, Spelling::YesNo).has_value();
    };
    if (isText && std::ranges::any_of(clues.probes, isTruth))
        findYesAndNo(verdict, clues, evidence.total());
    if (verdict.type.type == DataType::Text || (verdict.type.isNumeric() && !verdict.type.hasUnit))
        findMoments(verdict, clues, evidence.total());

    const ColumnType& likeliest = verdict.nearType ? verdict.nearType->type : verdict.type;
    if (clues.mayBeCodes && likeliest.isNumeric() && !likeliest.hasUnit) {
        if (const std::string_view why = whyCodes(likeliest, clues.role(), clues.areQuoted, clues.values); !why.empty())
            return evidence.asText(why);
    }
    if (clues.areQuoted && verdict.whyType.empty() && !verdict.type.hasUnit &&
        (verdict.type.isNumeric() || verdict.type.type == DataType::Boolean))
        verdict.whyType = "written as text";
    return verdict;
}

unsigned meaningTraits(std::string_view text)
{
    text = trimmed(text);
    if (const std::optional<bool> truth = readBoolean(text, Spelling::YesNo))
        return (*truth ? 1U : 2U) + 4 * static_cast<unsigned>(text.size());
    if (!mayBeDate(text))
        return 0;
    unsigned traits = 0;
    for (const MomentSpelling& each : furtherMomentSpellings) {
        const std::optional<MomentText> moment = readLikelyMoment(text, each.spelling);
        traits = traits * 5 + (moment ? 1 + indexOf(moment->type) - indexOf(DataType::Date) : 0);
    }
    return traits * 4;
}

bool readsAlso(Spelling wider, Spelling narrower)
{
    using enum Spelling;
    switch (wider) {
    case YesNo:
        return narrower == YesNo || narrower == CapitalisedBoolean || narrower == Standard;
    case LooseIso:
        return narrower == LooseIso || narrower == YearMonthDay || narrower == Standard;
    case DayFirstClock:
        return narrower == DayFirstClock || narrower == DayMonthYear;
    case MonthFirstClock:
        return narrower == MonthFirstClock || narrower == MonthDayYear;
    case Worded:
        return narrower == Worded || narrower == NamedMonth;
    default:
        return wider == narrower;
    }
}

} // namespace pathlens

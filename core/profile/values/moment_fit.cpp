#include "core/profile/values/moment_fit.h"

#include "core/base/text.h"
#include "core/profile/values/epoch_text.h"

#include <algorithm>
#include <map>

namespace pathlens {
namespace {

/// Earlier epochs are small enough to be counts and ids. Compact dates are also dates of birth.
constexpr int firstLikelyYearOfEpoch = 1990;
constexpr int firstLikelyYear = 1850;
constexpr int lastLikelyYear = 2100;
/// 99991231 stands for no end.
constexpr int openEndedYear = 9999;

/// The values of one data type.
struct MomentRange {
    using Place = std::pair<std::pair<std::int64_t, std::int32_t>, std::string_view>;

    std::uint32_t count = 0;
    std::uint32_t fractionDigits = 0;
    Place least;
    Place greatest;

    void add(const MomentText& moment, std::string_view written, std::uint32_t times)
    {
        const Place place{moment.instant(), written};
        least = count == 0 ? place : std::min(least, place);
        greatest = count == 0 ? place : std::max(greatest, place);
        fractionDigits = std::max(fractionDigits, static_cast<std::uint32_t>(moment.fraction.size()));
        count += times;
    }
};

} // namespace

std::optional<MomentText> readLikelyMoment(std::string_view text, Spelling spelling)
{
    const std::optional<MomentText> moment = readMoment(text, spelling);
    if (!moment || spelling == Spelling::WrappedEpoch || (spelling != Spelling::Compact && !isEpoch(spelling)))
        return moment;
    const int year = static_cast<int>(moment->date.year());
    const bool isLikely =
        year >= (isEpoch(spelling) ? firstLikelyYearOfEpoch : firstLikelyYear) && year <= lastLikelyYear;
    return isLikely || year == openEndedYear ? moment : std::nullopt;
}

std::optional<MomentFit> fitMoments(ColumnValues values, Spelling spelling, std::uint32_t mostMisfits)
{
    MomentFit fit;
    std::map<DataType, MomentRange> ranges;
    std::uint32_t misfits = 0;
    values([&](const Value& value, std::uint32_t count) {
        const std::optional<MomentText> moment = readLikelyMoment(trimmed(value.text), spelling);
        if (!moment) {
            misfits += count;
            return misfits <= mostMisfits;
        }
        ranges[moment->type].add(*moment, value.text, count);
        fit.otherKinds += count;
        fit.dayAndMonthDiffer |=
            static_cast<unsigned>(moment->date.day()) != static_cast<unsigned>(moment->date.month());
        return true;
    });
    if (misfits > mostMisfits || ranges.empty())
        return std::nullopt;
    const auto commonest = std::ranges::max_element(ranges, {}, [](const auto& each) { return each.second.count; });
    const MomentRange& range = commonest->second;
    fit.verdict.type = {.type = commonest->first, .spelling = spelling, .fractionDigits = range.fractionDigits};
    fit.verdict.min = range.least.second;
    fit.verdict.max = range.greatest.second;
    fit.fitting = range.count;
    fit.otherKinds -= range.count;
    fit.hasBareDates = ranges.contains(DataType::Date);
    return fit;
}

} // namespace pathlens

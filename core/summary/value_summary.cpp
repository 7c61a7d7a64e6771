#include "core/summary/value_summary.h"

#include "core/base/text.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/references/reference.h"
#include "core/profile/values/amount_text.h"

#include <absl/container/flat_hash_map.h>

#include <chrono>
#include <cmath>
#include <map>

namespace pathlens {
namespace {

constexpr double mostBins = 40;
constexpr qsizetype longestPattern = 40;
constexpr double secondsInDay = 86'400;

struct Magnitude {
    double position;
    std::uint32_t count;
};

/// The least of 1, 2, 5, 10, 20, ... and their tenths that is no less than `least`.
double roundWidth(double least)
{
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least)
            return factor * power;
    }
    return 10 * power;
}

double binWidth(double least, const ColumnType& type)
{
    if (type.type == DataType::Double)
        return roundWidth(least);
    if (type.isNumeric())
        return std::max(roundWidth(least), std::pow(10, -static_cast<double>(type.fractionDigits)));
    if (type.type != DataType::Date) {
        for (const double seconds : {1, 5, 15, 60, 300, 900, 3600, 10'800, 21'600}) {
            if (seconds >= least)
                return seconds;
        }
    }
    return std::max(roundWidth(least / secondsInDay), 1.0) * secondsInDay;
}

/// Months since the year 0.
double monthOf(double seconds)
{
    using namespace std::chrono;
    const year_month_day date(sys_days(days(static_cast<int>(std::floor(seconds / secondsInDay)))));
    return 12.0 * static_cast<int>(date.year()) + static_cast<unsigned>(date.month()) - 1;
}

double startOfMonth(double number)
{
    using namespace std::chrono;
    const sys_days start((year(0) / January + months(static_cast<int>(number))) / 1);
    return static_cast<double>(start.time_since_epoch().count()) * secondsInDay;
}

/// Bins of one round width, which over long times is whole months or years.
class BinScale {
public:
    BinScale(double leastWidth, const ColumnType& type)
        : m_countsMonths(!type.isNumeric() && leastWidth > 10 * secondsInDay), m_width(binWidth(leastWidth, type))
    {
        if (!m_countsMonths)
            return;
        const double months = leastWidth / (31 * secondsInDay);
        m_width = months > 3 ? 12 * std::max(roundWidth(months / 12), 1.0) : (months > 1 ? 3 : 1);
    }

    [[nodiscard]] double stepOf(double position) const
    {
        // 0.3 / 0.1 falls just short of 3, yet 0.3 belongs to the bin that starts at it.
        const double steps = (m_countsMonths ? monthOf(position) : position) / m_width;
        return std::floor(steps + std::abs(steps) * 1e-15);
    }

    [[nodiscard]] double startOf(double step) const
    {
        return m_countsMonths ? startOfMonth(step * m_width) : step * m_width;
    }

private:
    bool m_countsMonths;
    double m_width;
};

std::vector<Bin> histogramOf(const std::vector<Magnitude>& magnitudes, const ColumnType& type)
{
    if (magnitudes.empty())
        return {};
    const auto [least, most] = std::ranges::minmax(magnitudes, {}, &Magnitude::position);
    const double leastWidth = most.position / mostBins - least.position / mostBins;
    if (!std::isnormal(leastWidth))
        return {};
    // Bins narrower than the precision of a double would have the same bounds.
    const double precision = std::max(std::abs(least.position), std::abs(most.position)) * 1e-12;
    const BinScale scale(std::max(leastWidth, precision), type);
    const double first = scale.stepOf(least.position);
    std::vector<Bin> bins(static_cast<std::size_t>(scale.stepOf(most.position) - first) + 1);
    double step = first;
    for (Bin& bin : bins) {
        bin.low = scale.startOf(step);
        bin.high = scale.startOf(++step);
    }
    for (const Magnitude& magnitude : magnitudes)
        bins[static_cast<std::size_t>(scale.stepOf(magnitude.position) - first)].count += magnitude.count;
    return bins;
}

void measureValues(ValueSummary& summary, const std::vector<Frequency>& values, bool areQuoted, std::size_t limit,
                   const Job& job)
{
    std::map<std::string_view, std::vector<Magnitude>> byUnit;
    for (const Frequency& frequency : values) {
        job.throwIfCancelled();
        if (!fitsType(frequency.value, areQuoted, summary.dominantType)) {
            if (summary.exceptions.size() < limit)
                summary.exceptions.push_back(frequency);
        } else if (const std::optional<double> position = magnitudeOf(frequency.value, summary.dominantType)) {
            const std::optional<std::string_view> unit =
                summary.dominantType.hasUnit ? unitOf(frequency.value.text) : std::nullopt;
            byUnit[unit.value_or("")].push_back({*position, frequency.count});
        }
    }
    if (summary.dominantType.hasUnit) {
        for (const UnitRange& range : unitRanges(values, summary.dominantType))
            summary.units.push_back({range, histogramOf(byUnit[range.unit], summary.dominantType)});
    }
    if (!summary.units.empty())
        summary.histogram = summary.units.front().histogram;
    else if (summary.dominantType.type != DataType::Boolean)
        summary.histogram = histogramOf(byUnit[""], summary.dominantType);
}

void countShapes(ValueSummary& summary, const std::vector<Frequency>& values, std::size_t limit, const Job& job)
{
    std::map<std::uint32_t, std::uint32_t> lengths;
    absl::flat_hash_map<std::string, std::size_t> places;
    for (const Frequency& frequency : values) {
        job.throwIfCancelled();
        const std::string_view text = frequency.value.text;
        const auto characters = std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
        lengths[static_cast<std::uint32_t>(characters)] += frequency.count;
        const auto [place, isNew] = places.try_emplace(patternOf(text), summary.patterns.size());
        if (isNew)
            summary.patterns.push_back({place->first, text});
        summary.patterns[place->second].count += frequency.count;
    }
    for (const auto& [characters, count] : lengths)
        summary.lengths.push_back({characters, count});
    std::ranges::stable_sort(summary.patterns, std::greater(), &PatternCount::count);
    summary.patterns.resize(std::min(summary.patterns.size(), limit));
}

} // namespace

std::string patternOf(std::string_view text)
{
    constexpr std::size_t longestRead = 1000;
    QString pattern;
    for (const QChar character : toQString(text.substr(0, longestRead))) {
        if (pattern.size() >= longestPattern && !character.isLowSurrogate())
            return pattern.toStdString() + "…";
        if (character.isDigit())
            pattern += u'9';
        else if (character.isUpper())
            pattern += u'A';
        else if (!character.isLetter() && !character.isMark())
            pattern += character;
        else if (!pattern.endsWith(u'a'))
            pattern += u'a';
    }
    return pattern.toStdString();
}

ValueSummary summarizeValues(const Profile& profile, const PathStats& stats, std::size_t limit, const Job& job)
{
    std::vector<Frequency> values = frequencies(profile, stats.type, stats.path, job);
    std::erase_if(values, [](const Frequency& frequency) { return !frequency.value.hasText(); });

    ValueSummary summary;
    summary.distinct = static_cast<std::uint32_t>(values.size());
    for (const Frequency& frequency : values) {
        summary.total += frequency.count;
        if (summary.commonest.size() < limit)
            summary.commonest.push_back(frequency);
    }
    std::erase_if(values, [&](const Frequency& each) { return profile.placeholders.includes(stats.path, each.value); });
    summary.dominantType = stats.nearType ? stats.nearType->type : stats.dataType;
    const PathIndex& pathIndex = *profile.pathIndex;
    const bool areQuoted = stats.nearType && !profile.settings.findsMeanings &&
                           pathIndex.tape().isQuoted(pathIndex.nodes(stats.path).front());
    if (summary.dominantType.type != DataType::Text)
        measureValues(summary, values, areQuoted, limit, job);
    // Ids that lie close together have nothing in common.
    if (referenceAt(profile, stats.path) != nullptr)
        summary.histogram.clear();
    if (stats.dataType.type == DataType::Text)
        countShapes(summary, values, limit, job);
    return summary;
}

} // namespace pathlens

#include "core/database/totals.h"

#include "core/base/text.h"
#include "core/database/exact_sum.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <charconv>
#include <map>

namespace pathlens {
namespace {

/// Enough to tell close means apart, and few enough to read.
constexpr std::uint32_t furtherDecimalsOfMean = 2;
/// A sum has a digit for each power of ten, so an exponent such as e999999999 in a text is taken for no number.
constexpr std::size_t longestExponent = std::string_view("e-308").size();

class TotalsGrid final : public Grid {
public:
    void read(std::span<const std::uint32_t> rows, const GridIndexes& wanted, const RowVisitor& visit,
              const Job& job) const override
    {
        std::vector<GridCell> found(wanted.size());
        for (const std::uint32_t row : rows) {
            job.throwIfCancelled();
            std::ranges::transform(wanted, found.begin(), [&](std::uint32_t column) { return cells[row][column]; });
            visit(found);
        }
    }

    [[nodiscard]] std::optional<RecordIndex> recordAt(std::uint32_t /*row*/) const override { return std::nullopt; }

    std::vector<std::vector<GridCell>> cells;
};

/// A number that neither an integer nor a double holds exactly stays text.
GridCell exactCell(std::string text)
{
    const std::optional<NumberText> number = readNumber(text);
    std::int64_t integer = 0;
    if (number && number->isWhole() &&
        std::from_chars(text.data(), text.data() + text.size(), integer).ec == std::errc())
        return integer;
    if (number && number->isShort())
        return number->toDouble();
    return text;
}

GridCell totalOf(TotalKind kind, std::vector<NumberText>& numbers, std::uint32_t decimals)
{
    if (numbers.empty())
        return {};
    ExactSum sum;
    if (kind == TotalKind::Median) {
        const auto isLess = [](const NumberText& one, const NumberText& other) {
            return std::is_lt(one.compare(other));
        };
        const auto middle = numbers.begin() + std::ssize(numbers) / 2;
        std::nth_element(numbers.begin(), middle, numbers.end(), isLess);
        sum.add(*middle);
        sum.add(numbers.size() % 2 == 1 ? *middle : *std::max_element(numbers.begin(), middle, isLess));
        return exactCell(sum.dividedBy(2, sum.decimals() + 1));
    }
    for (const NumberText& number : numbers)
        sum.add(number);
    if (kind == TotalKind::Sum)
        return exactCell(sum.dividedBy(1, sum.decimals()));
    return exactCell(sum.dividedBy(static_cast<std::uint32_t>(numbers.size()),
                                   std::max(sum.decimals(), decimals) + furtherDecimalsOfMean));
}

/// Starts a row of `result` for each distinct set of keys, and returns the rows that have it.
std::vector<GridIndexes> findGroups(const Grid& grid, const GridIndexes& keys, TotalsGrid& result, const Job& job)
{
    std::vector<GridIndexes> members;
    absl::flat_hash_map<std::vector<std::string>, std::size_t> groupOf;
    std::vector<std::string> texts(keys.size());
    std::uint32_t row = 0;
    const auto place = [&](std::span<GridCell> cells) {
        for (std::size_t at = 0; at < cells.size(); ++at) {
            texts[at] = textOf(cells[at]).value_or("");
            if (texts[at].empty())
                cells[at] = {};
        }
        const auto [entry, isNew] = groupOf.try_emplace(texts, members.size());
        if (isNew) {
            members.emplace_back();
            result.cells.emplace_back(cells.begin(), cells.end());
        }
        members[entry->second].push_back(row++);
    };
    grid.read(orderRows(grid, {}), keys, place, job);
    result.rowCount = static_cast<std::uint32_t>(members.size());
    return members;
}

/// By the first key, then by the next.
void sortGroups(TotalsGrid& result, std::vector<GridIndexes>& members, std::uint32_t keys, const Job& job)
{
    for (std::uint32_t key = keys; key-- > 0;) {
        std::vector<std::vector<GridCell>> sortedCells;
        std::vector<GridIndexes> sortedMembers;
        for (const std::uint32_t group : orderRows(result, GridSort{key}, job)) {
            sortedCells.push_back(std::move(result.cells[group]));
            sortedMembers.push_back(std::move(members[group]));
        }
        result.cells = std::move(sortedCells);
        members = std::move(sortedMembers);
    }
}

/// Appends a column to the result. Returns how many cells it had to leave out.
std::uint64_t addTotal(const Grid& grid, const Total& total, const std::vector<GridIndexes>& members,
                       TotalsGrid& result, const Job& job)
{
    const GridColumn& source = grid.columns[total.column];
    const bool counts = total.kind == TotalKind::Count;
    result.columns.push_back(
        {.name = fmt::format("{} of {}", totalName(total.kind), source.heading()),
         .description = counts ? "The rows in which it is not blank" : "Blank cells are left out",
         .isNumeric = true,
         .decimals = counts ? 0 : source.decimals + (total.kind == TotalKind::Mean ? furtherDecimalsOfMean : 0)});
    std::vector<std::string> texts;
    texts.reserve(grid.rowCount);
    grid.read(
        orderRows(grid, {}), {total.column},
        [&](std::span<GridCell> cells) { texts.push_back(textOf(cells[0]).value_or("")); }, job);

    std::uint64_t leftOut = 0;
    std::vector<NumberText> numbers;
    for (std::size_t group = 0; group < members.size(); ++group) {
        job.throwIfCancelled();
        numbers.clear();
        std::int64_t filled = 0;
        for (const std::uint32_t row : members[group]) {
            filled += texts[row].empty() ? 0 : 1;
            const std::optional<NumberText> number = counts ? std::nullopt : readNumber(trimmed(texts[row]));
            if (number && number->exponent.size() <= longestExponent)
                numbers.push_back(*number);
        }
        leftOut += counts ? 0 : static_cast<std::uint64_t>(filled) - numbers.size();
        result.cells[group].push_back(counts ? GridCell(filled) : totalOf(total.kind, numbers, source.decimals));
    }
    return leftOut;
}

std::string groupLabel(const TotalsGrid& result, std::span<const GridCell> keys)
{
    std::string label;
    for (std::size_t key = 0; key < keys.size(); ++key) {
        const std::optional<std::string> text = textOf(keys[key]);
        label += (key == 0 ? "" : ", ") + result.columns[key].heading() + (text ? " = " + *text : " is blank");
    }
    return label;
}

} // namespace

std::string_view totalName(TotalKind kind)
{
    constexpr std::array<std::string_view, totalKinds.size()> names{"Count", "Sum", "Mean", "Median"};
    return names.at(indexOf(kind));
}

GridIndexes Grouping::keys() const
{
    GridIndexes all = groups;
    for (const Total& total : totals) {
        for (const std::uint32_t unit : total.unitColumns) {
            if (total.kind != TotalKind::Count && std::ranges::count(all, unit) == 0)
                all.push_back(unit);
        }
    }
    return all;
}

Totals totalRows(const Grid& grid, const Grouping& grouping, const std::string& countHeading, const Job& job)
{
    const GridIndexes keys = grouping.keys();
    const auto result = std::make_shared<TotalsGrid>();
    result->name = grid.name + "_totals";
    for (const std::uint32_t key : keys)
        result->columns.push_back(grid.columns[key]);
    Totals totals{result, findGroups(grid, keys, *result, job)};
    sortGroups(*result, totals.members, static_cast<std::uint32_t>(keys.size()), job);

    result->columns.push_back({.name = countHeading, .isNumeric = true});
    for (std::size_t group = 0; group < totals.members.size(); ++group) {
        totals.labels.push_back(groupLabel(*result, result->cells[group]));
        result->cells[group].emplace_back(std::int64_t{std::ssize(totals.members[group])});
    }
    std::map<std::uint32_t, std::uint64_t> leftOut;
    for (const Total& total : grouping.totals)
        leftOut[total.column] = std::max(leftOut[total.column], addTotal(grid, total, totals.members, *result, job));
    for (const auto& column : leftOut)
        totals.leftOut += column.second;
    return totals;
}

} // namespace pathlens

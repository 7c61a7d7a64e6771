#include "core/export/raw/typing.h"

#include "core/base/text.h"
#include "core/export/raw/document_reader.h"
#include "core/export/targets/amount_sql.h"
#include "core/profile/paths/path_index.h"

#include <algorithm>

namespace pathlens {
namespace {

/// With this for each digit, every layout of a date or time is itself a valid one.
constexpr char layoutDigit = '1';

/// The places of a layout's digits, in the order in which ISO writes them.
std::vector<std::size_t> digitsInIsoOrder(std::string_view layout, Spelling spelling)
{
    std::vector<std::vector<std::size_t>> runs;
    for (std::size_t at = 0; at < layout.size(); ++at) {
        if (layout[at] != layoutDigit)
            continue;
        if (at == 0 || layout[at - 1] != layoutDigit)
            runs.emplace_back();
        runs.back().push_back(at);
    }
    if (spelling == Spelling::DayMonthYear)
        std::swap(runs[0], runs[2]);
    else if (spelling == Spelling::MonthDayYear)
        std::rotate(runs.begin(), runs.begin() + 2, runs.begin() + 3);
    else if (spelling == Spelling::NamedMonth)
        std::swap(runs[0], runs[1]);
    std::vector<std::size_t> places;
    for (const std::vector<std::size_t>& run : runs)
        places.insert(places.end(), run.begin(), run.end());
    return places;
}

} // namespace

std::string Typing::trim(std::string_view text) const
{
    return fmt::format("NULLIF({}, '')", filled(m_patterns->trim, text));
}

std::string Typing::isAmong(std::string_view text, std::span<const std::string> texts) const
{
    return fmt::format("{} IN ({})", filled(m_patterns->comparable, text), literalList(*m_sql, texts));
}

std::string Typing::real(std::string_view text, PathId path) const
{
    const std::span<const std::string> forms = m_profile->placeholders.at(path);
    if (forms.empty())
        return std::string(text);
    return fmt::format("CASE WHEN {1} IS NULL OR NOT {2} THEN {0} END", text, filled(m_patterns->unlessEmpty, text),
                       isAmong(fmt::format("LOWER({})", filled(m_patterns->trim, text)), forms));
}

std::string Typing::standardNumber(std::string_view text, Spelling spelling)
{
    if (spelling == Spelling::DecimalComma)
        return fmt::format("REPLACE(REPLACE({}, '.', ''), ',', '.')", text);
    return spelling == Spelling::ThousandsComma ? fmt::format("REPLACE({}, ',', '')", text) : std::string(text);
}

std::string Typing::typed(std::string_view text, const ColumnType& type, std::span<const PathId> paths) const
{
    if (type.type == DataType::Text)
        return m_sql->cast(text, type);
    const bool isMoment = !type.isNumeric() && type.type != DataType::Boolean;

    // The analyst may have chosen a type that some values do not fit. The views show NULL for those.
    std::set<std::string> misfits;
    std::set<std::string> layouts;
    std::string buffer;
    for (const PathId path : paths) {
        const PathStats* stats = m_profile->inventory.find(allTypes, path);
        if (!isMoment && stats != nullptr && stats->dataType.type == type.type)
            continue;
        for (const NodeId node : m_profile->pathIndex->nodes(path)) {
            const Value value = m_profile->placeholders.realValue(path, m_profile->pathIndex->value(path, node));
            std::string written(trimmed(value.text));
            if (written.empty() ||
                (m_type != allTypes && !m_profile->includes(m_profile->pathIndex->recordOf(node), m_type)))
                continue;
            if (!standardText(value, type, buffer)) {
                misfits.insert(std::move(written));
            } else if (isMoment) {
                layouts.insert(layoutOf(written));
            }
        }
    }

    std::string value = trim(text);
    const std::string number = type.hasUnit ? fmt::format("NULLIF({}, '')", amountNumberSql(*m_sql, text)) : value;
    const std::string standard = isMoment                              ? standardMoment(value, type, layouts)
                                 : type.isNumeric()                    ? standardNumber(number, type.spelling)
                                 : type.spelling == Spelling::Standard ? value
                                                                       : fmt::format("LOWER({})", value);
    if (misfits.empty())
        return m_sql->cast(standard, type);
    return m_sql->cast(fmt::format("CASE WHEN NOT {} THEN {} END",
                                   isAmong(value, std::vector(misfits.begin(), misfits.end())), standard),
                       type);
}

std::string Typing::layoutOf(std::string_view written)
{
    std::string layout(written);
    std::ranges::replace_if(layout, isDigit, layoutDigit);
    return layout;
}

/// Targets share no function that parses dates, but all can match a layout and cut a text.
std::string Typing::standardMoment(const std::string& text, const ColumnType& type,
                                   const std::set<std::string>& layouts) const
{
    // LIKE takes any character for a digit, so the layouts with the fewest digits are tried first.
    std::vector<std::string> ordered(layouts.begin(), layouts.end());
    std::ranges::stable_sort(ordered, {},
                             [](const std::string& layout) { return std::ranges::count(layout, layoutDigit); });
    std::string cases;
    bool changesAny = false;
    for (const std::string& layout : ordered) {
        std::string buffer;
        const std::string wanted(
            m_sql->castable(standardText({Kind::Text, layout}, type, buffer), type, buffer).value_or(layout));
        std::string mask = layout;
        std::ranges::replace(mask, layoutDigit, '_');
        changesAny |= wanted != layout || type.spelling != Spelling::Standard;
        cases += fmt::format("\n        WHEN {} LIKE {} THEN {}", text, m_sql->text(mask),
                             rearranged(text, layout, wanted, type.spelling));
    }
    return changesAny ? fmt::format("CASE{}\n        ELSE {} END", cases, text) : text;
}

/// An expression that makes of a text in some layout what `wanted` is to the layout itself.
std::string Typing::rearranged(const std::string& text, const std::string& layout, std::string_view wanted,
                               Spelling spelling) const
{
    struct Piece {
        std::size_t start = 0;
        std::size_t length = 0;
        std::string literal;
    };
    const std::vector<std::size_t> digits = digitsInIsoOrder(layout, spelling);
    std::vector<Piece> pieces;
    std::size_t nextDigit = 0;
    for (std::size_t at = 0; at < wanted.size(); ++at) {
        const bool isMonthName = spelling == Spelling::NamedMonth && (at == 5 || at == 6);
        const bool isCutting = !pieces.empty() && pieces.back().length > 0;
        const std::size_t end = isCutting ? pieces.back().start + pieces.back().length : std::string::npos;
        if (wanted[at] == layoutDigit && !isMonthName) {
            if (const std::size_t place = digits.at(nextDigit++); place != end)
                pieces.push_back({place});
            ++pieces.back().length;
        } else if (!isMonthName && end < layout.size() && layout[end] == wanted[at]) {
            ++pieces.back().length;
        } else {
            if (isCutting || pieces.empty())
                pieces.emplace_back();
            pieces.back().literal += wanted[at];
        }
    }
    std::vector<std::string> parts;
    for (const Piece& piece : pieces) {
        parts.push_back(piece.length == 0 ? m_sql->text(piece.literal)
                                          : filled(m_patterns->substring, text, piece.start + 1, piece.length));
    }
    return fmt::to_string(fmt::join(parts, fmt::format(" {} ", m_sql->dialect().concatenation)));
}

} // namespace pathlens

#include "core/export/raw/moment_layout.h"

#include "core/base/text.h"
#include "core/profile/values/epoch_text.h"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <map>

namespace pathlens {
namespace {

constexpr char digitMark = '#';
constexpr std::string_view weekdayMark = "???";
constexpr std::size_t digitsOfThousandths = 3;

/// Enough for a clock of 12 hours with days and months of one or two digits. Each layout is a branch of a CASE.
constexpr std::size_t mostLayouts = 100;

/// With a 1 for each digit, every layout is itself a valid date or time.
std::string exampleOf(const std::string& layout)
{
    std::string example = absl::StrReplaceAll(layout, {{weekdayMark.data(), "Mon"}});
    std::ranges::replace(example, digitMark, '1');
    return example;
}

bool startsWithShortWeekday(std::string_view written, const ColumnType& type)
{
    const std::size_t rest = written.find_first_not_of(", ", weekdayMark.size());
    return type.spelling == Spelling::Worded && rest > weekdayMark.size() && rest < written.size() &&
           isAscii(written.substr(0, rest)) && readMoment(written.substr(rest), type.spelling);
}

/// The hour of a 12-hour clock is not copied, so each has a layout of its own.
void keepHourOfHalfDay(std::string& layout, std::string_view written)
{
    const std::size_t colon = written.find(':');
    const std::size_t word = written.find_first_not_of("0123456789:., ", colon);
    if (word == std::string_view::npos)
        return;
    const std::string_view half = written.substr(word, 2);
    constexpr std::array<std::string_view, 6> halves{"AM", "PM", "am", "pm", "a.", "p."};
    for (std::size_t at = colon; std::ranges::count(halves, half) != 0 && at > 0 && isDigit(written[at - 1]); --at)
        layout[at - 1] = written[at - 1];
}

/// Writes the expression for one layout.
class LayoutCutter {
public:
    LayoutCutter(const Sql& sql, const TextPatterns& patterns, const std::string& text, const ColumnType& type,
                 const std::string& layout)
        : m_sql(sql), m_patterns(patterns), m_text(text), m_type(type), m_layout(layout), m_example(exampleOf(layout))
    {
    }

    [[nodiscard]] bool changesNothing() const { return standardOf(m_example) == m_example; }

    [[nodiscard]] std::string expression() const
    {
        const std::vector<std::string> parts = isEpoch(m_type.spelling) ? partsOfEpoch() : rearrangedParts();
        return fmt::to_string(fmt::join(parts, fmt::format(" {} ", m_sql.dialect().concatenation)));
    }

private:
    struct Piece {
        std::size_t start = 0;
        std::size_t length = 0;
        std::string literal;
    };

    [[nodiscard]] std::optional<std::string> standardOf(const std::string& example) const
    {
        std::string buffer;
        const std::optional<std::string_view> standard =
            m_sql.castable(standardText({Kind::Text, example}, m_type, buffer), m_type, buffer);
        return standard ? std::optional(std::string(*standard)) : std::nullopt;
    }

    /// For each digit of the standard text, its place in the layout: it is the one that changes with that place.
    [[nodiscard]] std::map<std::size_t, std::size_t> sourcesOf(const std::string& wanted) const
    {
        std::map<std::size_t, std::size_t> sources;
        for (std::size_t place = 0; place < m_layout.size(); ++place) {
            std::string probe = m_example;
            for (const char digit : std::string_view(m_layout[place] == digitMark ? "20" : "")) {
                probe[place] = digit;
                if (const std::optional<std::string> changed = standardOf(probe)) {
                    sources[static_cast<std::size_t>(std::ranges::mismatch(wanted, *changed).in1 - wanted.begin())] =
                        place;
                    break;
                }
            }
        }
        return sources;
    }

    [[nodiscard]] std::vector<std::string> rearrangedParts() const
    {
        const std::string wanted = standardOf(m_example).value_or(m_example);
        const std::map<std::size_t, std::size_t> sources = sourcesOf(wanted);
        std::vector<Piece> pieces;
        for (std::size_t at = 0; at < wanted.size(); ++at) {
            const bool isCutting = !pieces.empty() && pieces.back().length > 0;
            const std::size_t end = isCutting ? pieces.back().start + pieces.back().length : std::string::npos;
            if (const auto source = sources.find(at); source != sources.end()) {
                if (source->second != end)
                    pieces.push_back({source->second});
                ++pieces.back().length;
            } else if (end < m_layout.size() && m_layout[end] == wanted[at]) {
                ++pieces.back().length;
            } else {
                if (isCutting || pieces.empty())
                    pieces.emplace_back();
                pieces.back().literal += wanted[at];
            }
        }
        std::vector<std::string> parts;
        parts.reserve(pieces.size());
        for (const Piece& piece : pieces)
            parts.push_back(piece.length == 0 ? m_sql.text(piece.literal) : cut(piece.start, piece.length));
        return parts;
    }

    [[nodiscard]] std::vector<std::string> partsOfEpoch() const
    {
        const std::size_t start = m_layout.find(digitMark);
        if (start == std::string::npos)
            return {m_sql.text(standardOf(m_example).value_or(m_example))};
        const std::size_t end = std::min(m_layout.find_first_not_of(digitMark, start), m_layout.size());
        const std::size_t fraction = m_type.spelling == Spelling::EpochSeconds ? 0 : digitsOfThousandths;
        std::vector parts{filled(m_sql.dialect().quirks.epochText, cut(start, end - start - fraction))};
        if (fraction != 0)
            parts.insert(parts.end(), {m_sql.text("."), cut(end - fraction, fraction)});
        if (m_type.type == DataType::TimestampTz)
            parts.push_back(m_sql.text("Z"));
        return parts;
    }

    /// `start` counts bytes, and the targets count characters.
    [[nodiscard]] std::string cut(std::size_t start, std::size_t length) const
    {
        return filled(m_patterns.substring, m_text, toQString(std::string_view(m_layout).substr(0, start)).size() + 1,
                      length);
    }

    const Sql& m_sql;
    const TextPatterns& m_patterns;
    const std::string& m_text;
    const ColumnType& m_type;
    const std::string& m_layout;
    std::string m_example;
};

/// Before 1970 the digits of a fraction are not those written, and 0 has none. Such values are mostly one stand-in for
/// no date, so each is a layout of its own.
bool isCopiedEpoch(std::string_view written)
{
    const std::size_t start = written.find_first_of("-0123456789");
    const std::size_t digits = std::min(written.find_first_not_of("0123456789", start), written.size()) - start;
    return digits > digitsOfThousandths;
}

} // namespace

std::string layoutOfMoment(std::string_view written, const ColumnType& type)
{
    std::string layout(written);
    if (isEpoch(type.spelling) && !isCopiedEpoch(written))
        return layout;
    std::ranges::replace_if(layout, isDigit, digitMark);
    if (startsWithShortWeekday(written, type))
        layout.replace(0, weekdayMark.size(), weekdayMark);
    keepHourOfHalfDay(layout, written);
    return layout;
}

bool canReadLayouts(const Sql& sql, const ColumnType& type, const std::set<std::string>& layouts)
{
    // The targets' parsers respell a number that has a point.
    const auto hasPoint = [](const std::string& layout) { return layout.find('.') != std::string::npos; };
    if (isEpoch(type.spelling) && (sql.dialect().quirks.epochText.empty() || std::ranges::any_of(layouts, hasPoint)))
        return false;
    return layouts.size() <= mostLayouts;
}

std::string standardMomentSql(const Sql& sql, const TextPatterns& patterns, const std::string& text,
                              const ColumnType& type, const std::set<std::string>& layouts)
{
    // LIKE takes any character for a digit, so the layouts with the fewest digits are tried first.
    std::vector<std::string> ordered(layouts.begin(), layouts.end());
    std::ranges::stable_sort(ordered, {},
                             [](const std::string& layout) { return std::ranges::count(layout, digitMark); });
    std::string cases;
    bool changesAny = false;
    for (const std::string& layout : ordered) {
        const LayoutCutter cutter(sql, patterns, text, type, layout);
        std::string mask = layout;
        std::ranges::replace_if(
            mask, [](char c) { return c == digitMark || c == weekdayMark.front(); }, '_');
        changesAny |= type.spelling != Spelling::Standard || !cutter.changesNothing();
        cases += fmt::format("\n        WHEN {} LIKE {} THEN {}", text, sql.text(mask), cutter.expression());
    }
    return changesAny ? fmt::format("CASE{}\n        ELSE {} END", cases, text) : text;
}

} // namespace pathlens

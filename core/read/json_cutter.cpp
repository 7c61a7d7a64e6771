#include "core/read/content.h"
#include "core/read/cutter.h"
#include "core/read/nearly_json.h"

#include "core/base/text.h"
#include "core/tape/limits.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

namespace pathlens {
namespace {

constexpr std::array<bool, 256> tableOf(std::string_view characters)
{
    std::array<bool, 256> table{};
    for (const char c : characters)
        table[static_cast<unsigned char>(c)] = true;
    return table;
}

constexpr std::array<bool, 256> isStructural = tableOf("\"{}[],");
constexpr std::array<bool, 256> stopsString = tableOf("\"\\\n");

/// While keeping going, an item is cut into parts only when it is this long, so that damage costs that item alone.
constexpr std::size_t longItemBytes = 16 << 20;

/// Enough to keep the time, level and origin of a log entry in the list of what was left out.
constexpr qsizetype longestQuotedText = 100;

/// Cuts after a comma at any depth, and between documents. It knows only strings and brackets. Each part is wrapped in
/// an array, so that a lone number is parsed like any other value.
class JsonCutter : public Cutter {
public:
    using Cutter::Cutter;

private:
    struct Container {
        char closer;
        bool isolatesItems;    ///< Each of its items is a part of its own.
        std::size_t keyOffset; ///< The member name before it: in `m_prefix` for the first `m_held`, else in the bytes.
        std::size_t keyLength;
    };
    enum class After { Separator, Value };

    bool cutPart(Piece& piece) override
    {
        if (m_open.empty()) {
            if (!skipToDocument())
                return false;
            if (!m_isAmongText)
                m_isAmongText = holdsJsonAmongText(bytes().substr(0, contentStartBytes));
            if (bytes().front() != '{' && (bytes().front() != '[' || *m_isAmongText) &&
                cutOtherText(piece, *m_isAmongText))
                return true;
            m_prefix.assign(1, '[');
            m_continues = m_flattensTop = false;
            m_isLines = m_hasDocument || startsWithLines();
            m_hasDocument = true;
            if (bytes().front() != '{' && bytes().front() != '[')
                return cutScalar(piece);
        }
        const std::size_t wanted = m_options.keepGoing ? longItemBytes : m_options.partBytes;
        std::size_t keyOffset = 0;
        std::size_t keyLength = 0;
        std::string_view text = bytes();
        for (std::size_t at = 0;;) {
            while (at < text.size() && !isStructural[static_cast<unsigned char>(text[at])])
                ++at;
            const char c = at < text.size() ? text[at] : '\0';
            const std::size_t end = c == '"' ? stringEnd(text, at) : at;
            if (end >= text.size()) {
                if (!fill())
                    return endTruncated(piece, c == '"');
                text = bytes();
                continue;
            }
            if (c == '"') {
                if (text[end] == '\n')
                    return endDamaged(piece, end, "a string is not closed on its line",
                                      "Add the quote, or write the line break as \\n");
                keyOffset = at;
                keyLength = end + 1 - at;
            } else if (c == ',') {
                if (at >= wanted || m_open.back().isolatesItems)
                    return endPart(piece, at + 1, After::Separator);
            } else if (c == '{' || c == '[') {
                if (!m_open.empty() && !mayStartValue(text, at))
                    return endDamaged(piece, at, "a value starts where a comma or a closing bracket is due",
                                      "Add what is missing");
                if (m_open.size() == limits::depth)
                    return endDamaged(
                        piece, at,
                        fmt::format("values are nested deeper than the limit of {}", formatCount(limits::depth)),
                        "Check for missing brackets");
                if (open(c, at, keyOffset, keyLength))
                    return endPart(piece, at + 1, After::Separator);
                text = bytes();
            } else if (c != m_open.back().closer) {
                return endDamaged(piece, at, fmt::format("{} comes where {} is due", c, m_open.back().closer),
                                  "Correct the brackets");
            } else if (m_open.back().isolatesItems && (at != 0 || m_after == After::Separator)) {
                return endPart(piece, at, After::Value);
            } else {
                m_open.pop_back();
                m_held = std::min(m_held, m_open.size());
                if (m_open.empty())
                    return endPart(piece, at + 1, After::Value);
            }
            at = end + 1;
        }
    }

    /// Whether an object's second line holds another, with no comma behind it. The first line may be the damaged one.
    bool startsWithLines()
    {
        constexpr std::size_t longestLines = 1 << 20;
        while (m_options.keepGoing && bytes().size() < longestLines && countLineBreaks(bytes()) < 2 && fill()) {
        }
        std::string_view second = bytes().substr(std::min(bytes().find('\n'), bytes().size()));
        if (!bytes().starts_with('{') || !second.starts_with("\n{"))
            return false;
        second = trimmed(second.substr(0, second.find('\n', 1)));
        return second.ends_with('}');
    }

    /// Where a line ends that should have held a whole document, if the next one starts another before `at`.
    [[nodiscard]] std::optional<std::size_t> shortLineEnd(std::size_t at) const
    {
        const std::size_t end = bytes().find('\n');
        if (!m_isLines || m_continues || end >= at || !bytes().starts_with('{') ||
            !bytes().substr(end).starts_with("\n{"))
            return std::nullopt;
        return end;
    }

    /// The closing quote, or a line break that comes first.
    static std::size_t stringEnd(std::string_view text, std::size_t at)
    {
        for (++at; at < text.size(); ++at) {
            if (!stopsString[static_cast<unsigned char>(text[at])])
                continue;
            if (text[at] != '\\')
                break;
            at += at + 1 < text.size() && text[at + 1] == '\n' ? 0 : 1;
        }
        return at;
    }

    [[nodiscard]] bool mayStartValue(std::string_view text, std::size_t at) const
    {
        while (at > 0 && isSpace(text[at - 1]))
            --at;
        if (m_open.back().closer == '}')
            return at > 0 && text[at - 1] == ':';
        return at == 0 ? m_after == After::Separator : text[at - 1] == ',' || text[at - 1] == '[';
    }

    char firstInside(std::size_t at)
    {
        while ((at = std::min(bytes().find_first_not_of(" \t\r\n", at), bytes().size())) == bytes().size()) {
            if (!fill())
                return '\0';
        }
        return bytes()[at];
    }

    /// Returns whether its items are isolated: those of the first document's top and of its outermost lists of objects.
    bool open(char opener, std::size_t at, std::size_t keyOffset, std::size_t keyLength)
    {
        const bool isMember = !m_open.empty() && m_open.back().closer == '}';
        bool isolates = m_options.keepGoing && !m_isLines;
        if (m_open.empty() || isolates) {
            const char first = firstInside(at + 1);
            const bool listsObjects = opener == '[' && first == '{';
            m_flattensTop = m_open.empty() ? listsObjects : m_flattensTop;
            isolates =
                isolates && (m_open.empty() ? first != ']' && first != '}'
                                            : listsObjects && std::ranges::count(m_open, ']', &Container::closer) == 0);
        }
        m_open.push_back({opener == '{' ? '}' : ']', isolates, keyOffset, isMember ? keyLength : 0});
        return isolates;
    }

    std::string_view restOfLine()
    {
        while (bytes().find('\n') == std::string_view::npos && fill()) {
        }
        return bytes().substr(0, bytes().find('\n'));
    }

    bool cutScalar(Piece& piece)
    {
        addPart(piece, "[", restOfLine().size(), "]");
        return true;
    }

    /// Makes damage of a line of other text, or of the text before a line's JSON. False if it is neither. In a file
    /// that starts as JSON, a stray sign is left to the parser, which knows more about it.
    bool cutOtherText(Piece& piece, bool isAmongText)
    {
        const std::string_view line = restOfLine();
        const bool opensArray =
            line.starts_with('[') && (trimmed(line) == "[" || trimmed(line.substr(1)).find_first_of("[{\"") == 0);
        const std::optional<std::size_t> json = opensArray ? std::nullopt : jsonBehindText(line);
        const bool startsWithWord = absl::ascii_isalpha(static_cast<unsigned char>(line.front()));
        const bool isComment = line.starts_with("//") || line.starts_with("/*");
        if (!json && (opensArray || isComment || !(isAmongText || startsWithWord) || isJsonValue(line)))
            return false;
        const std::string_view text = line.substr(0, json.value_or(line.size()));
        const QString whole = toQString(trimmed(text));
        const std::string quoted =
            whole.left(longestQuotedText).toStdString() + (whole.size() > longestQuotedText ? "…" : "");
        addDamage(
            piece,
            json ? damageAt(0,
                            fmt::format("other text stands before the JSON on this line, as in a log: \"{}\"", quoted),
                            "Remove it, or keep going to read the JSON without it")
                 : damageAt(0, fmt::format("this line is other text and not JSON: \"{}\"", quoted),
                            "Remove it, or keep going to read the lines that are JSON"));
        skip(text.size());
        return true;
    }

    static std::string_view leafIn(const Container& container)
    {
        return container.closer == '}' ? "\"\":null" : "null";
    }

    /// The text that opens the open containers again. It takes their member names along.
    std::string nextPrefix(After after)
    {
        std::string prefix = "[";
        for (std::size_t level = 0; level < m_open.size(); ++level) {
            Container& container = m_open[level];
            if (container.keyLength != 0) {
                const std::size_t offset = std::exchange(container.keyOffset, prefix.size());
                prefix.append((level < m_held ? m_prefix : bytes()).substr(offset, container.keyLength)).append(":");
            }
            prefix += container.closer == '}' ? '{' : '[';
        }
        return prefix.append(leafIn(m_open.back())).append(after == After::Separator ? "," : "");
    }

    bool endPart(Piece& piece, std::size_t at, After after)
    {
        const bool isCut = !m_open.empty();
        std::string suffix;
        if (isCut)
            suffix.append(after == After::Value ? "," : "").append(leafIn(m_open.back()));
        for (std::size_t level = m_open.size(); level-- > 0;)
            suffix += m_open[level].closer;
        std::string prefix = isCut ? nextPrefix(after) : std::string();

        Part& part = addPart(piece, m_prefix, at, suffix += ']');
        part.continues = m_continues;
        part.isCut = isCut;
        part.flattensTop = m_flattensTop;
        part.isSelfContained = isCut && m_continues && m_held == m_open.size() && m_held == m_reopened;
        m_prefix = std::move(prefix);
        m_held = m_reopened = m_open.size();
        m_continues = isCut;
        m_after = after;
        return true;
    }

    bool endTruncated(Piece& piece, bool inString)
    {
        if (shortLineEnd(bytes().size()))
            return endDamaged(piece, bytes().size(), {}, {});
        // Parsing all of a value that is past the limit would cost several times its size, and find nothing.
        const std::size_t shown = bytes().size() > limits::valueBytes ? 2 * m_options.partBytes : bytes().size();
        return endBroken(piece, std::min(shown, bytes().size()),
                         truncation(inString                      ? "inside a string"
                                    : m_open.back().closer == '}' ? "inside an object"
                                                                  : "inside an array"));
    }

    /// The parser is shown what comes before the damage, since the true cause may lie there.
    bool endBroken(Piece& piece, std::size_t at, Error damage)
    {
        Part& part = piece.parts.emplace_back(Part{piece.bytes.size(), piece.bytes.size() + m_prefix.size()});
        piece.bytes.append(m_prefix).append(bytes().substr(0, at));
        part.end = part.bodyEnd = piece.bytes.size();
        const Error start = damageAt(0, {}, {});
        part.position = {start.place.line, start.place.column};
        part.continues = m_continues;
        part.damage = std::make_shared<Error>(std::move(damage));
        return true;
    }

    /// Goes on at the next line that starts an item like the damaged one, or else a document.
    bool endDamaged(Piece& piece, std::size_t at, std::string cause, std::string remedy)
    {
        if (const std::optional<std::size_t> end = shortLineEnd(at))
            endBroken(piece, *end,
                      damageAt(*end, "the line ends before its object does", "Complete or remove the line"));
        else
            endBroken(piece, at, damageAt(at, std::move(cause), std::move(remedy)));
        const std::string_view space = bytes().substr(0, bytes().find_first_not_of(" \t\r\n"));
        const bool isItem = m_continues && m_held == m_reopened && m_open[m_held - 1].isolatesItems &&
                            m_open[m_held - 1].closer == ']' && space.find('\n') != std::string_view::npos;
        const std::string lineStart = isItem ? std::string(space.substr(space.rfind('\n'))) : "\n";
        skip(space.size());
        const bool resumes = skipToLine(lineStart, isItem ? "{" : "{[");
        piece.parts.back().isSelfContained = isItem && resumes;
        m_open.resize(isItem && resumes ? m_held : 0);
        m_held = m_open.size();
        return true;
    }

    bool skipToLine(std::string_view lineStart, std::string_view openers)
    {
        do {
            const std::string_view text = bytes();
            for (std::size_t at = text.find(lineStart); at < text.size(); at = text.find(lineStart, at + 1)) {
                if (at + lineStart.size() < text.size() &&
                    openers.find(text[at + lineStart.size()]) != std::string_view::npos) {
                    skip(at);
                    return true;
                }
            }
            skip(text.size() - std::min(text.size(), lineStart.size()));
        } while (fill());
        skip(bytes().size());
        return false;
    }

    std::string m_prefix;
    std::vector<Container> m_open;
    std::size_t m_held = 0;
    std::size_t m_reopened = 0;
    bool m_hasDocument = false;
    std::optional<bool>
        m_isAmongText;      ///< The file starts with other text, as a log does. None before its start is seen.
    bool m_isLines = false; ///< The file holds more than one document, so that each is an item.
    After m_after = After::Separator;
    bool m_continues = false;
    bool m_flattensTop = false;
};

} // namespace

std::unique_ptr<Cutter> makeJsonCutter(StreamBuffer input, const Cutter::Options& options)
{
    return std::make_unique<JsonCutter>(std::move(input), options);
}

} // namespace pathlens

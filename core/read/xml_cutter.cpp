#include "core/read/cutter.h"

#include "core/base/stack.h"
#include "core/read/xml_markup.h"
#include "core/tape/limits.h"
#include "core/tape/short_text.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

constexpr std::string_view leafAtCut = "<_/>";

/// Cuts before a start tag at any depth, and between documents. Each part gets the prolog and the open start tags.
class XmlCutter : public Cutter {
public:
    using Cutter::Cutter;

private:
    struct OpenTag {
        std::size_t offset; ///< Into `m_prefix` for the first `m_held`, else into the bytes.
        std::uint32_t length;
        std::uint32_t nameLength;
    };

    bool cutPart(Piece& piece) override
    {
        std::size_t at = 0;
        if (m_open.empty()) {
            const std::size_t parts = piece.parts.size();
            const std::optional<std::size_t> root = findRoot(piece);
            if (!root)
                return piece.parts.size() != parts;
            at = *root;
        }
        // A long DTD is parsed again for each part, so the parts grow with it.
        const std::size_t wanted = at + std::max(m_options.partBytes, m_prolog.size() > 4096 ? m_prolog.size() * 8 : 0);
        for (std::string_view text = bytes();;) {
            at = findNear(text, '<', at);
            if (const std::size_t length = dueEndTag(text, at); length != 0 && m_open.size() > m_held + 1) {
                m_open.pop();
                at += length;
                continue;
            }
            const Markup markup = at < text.size() ? measureMarkup({text.data() + at, text.size() - at}) : Markup();
            switch (markup.type) {
            case Markup::Unfinished:
                if (!fill())
                    return endTruncated(piece, at);
                text = bytes();
                continue;
            case Markup::StartTag:
            case Markup::EmptyTag:
                if (at >= wanted && !m_open.empty())
                    return endPart(piece, at);
                if (m_open.size() == limits::depth)
                    return endTooDeep(piece, at);
                if (markup.type == Markup::StartTag)
                    open(at, markup);
                break;
            case Markup::EndTag:
                if (text.substr(at + 2, markup.nameLength) != nameOf(m_open.size() - 1, text))
                    return endAtWrongTag(piece, at, markup);
                m_open.pop();
                m_held = std::min(m_held, m_open.size());
                break;
            case Markup::Other:
                break;
            case Markup::Doctype:
            case Markup::Broken:
                return endAtBrokenTag(piece, at, markup);
            }
            at += markup.length;
            if (m_open.empty())
                return endPart(piece, at);
        }
    }

    /// The length of the end tag that is due, if it stands at `at`. That one needs no measuring.
    [[nodiscard]] std::size_t dueEndTag(std::string_view text, std::size_t at) const
    {
        if (m_open.empty() || at + m_open.back().nameLength + 2 >= text.size() || text[at + 1] != '/')
            return 0;
        const std::string_view name = nameOf(m_open.size() - 1, text);
        return text[at + name.size() + 2] == '>' && isSameText({text.data() + at + 2, name.size()}, name)
                   ? name.size() + 3
                   : 0;
    }

    void open(std::size_t at, const Markup& markup)
    {
        OpenTag& tag = m_open.push();
        tag.offset = at;
        tag.length = static_cast<std::uint32_t>(markup.length);
        tag.nameLength = static_cast<std::uint32_t>(markup.nameLength);
    }

    [[nodiscard]] std::string_view tagOf(std::size_t level, std::string_view text) const
    {
        return {(level < m_held ? m_prefix.data() : text.data()) + m_open[level].offset, m_open[level].length};
    }

    [[nodiscard]] std::string_view nameOf(std::size_t level, std::string_view text) const
    {
        return {tagOf(level, text).data() + 1, m_open[level].nameLength};
    }

    /// Reads a prolog, and returns where the root starts. A document without a prolog of its own shares the last one.
    std::optional<std::size_t> findRoot(Piece& piece)
    {
        m_prefix = m_prolog;
        m_reopened = 0;
        if (!skipToDocument())
            return std::nullopt;
        bool hasProlog = false;
        for (std::size_t at = 0;;) {
            const std::string_view text = bytes();
            at = std::min(text.find_first_not_of(" \t\r\n", at), text.size());
            const std::string_view rest = text.substr(at);
            if (at != 0 && !hasProlog && !rest.empty() && !rest.starts_with('<')) {
                skip(at);
                return findRoot(piece);
            }
            const Markup markup = rest.starts_with('<') ? measureMarkup(rest) : Markup();
            if (markup.type == Markup::Unfinished && (rest.empty() || rest.starts_with('<'))) {
                if (fill())
                    continue;
                if (hasProlog || !m_hasRoot || !rest.empty())
                    addDamage(piece, truncation("before its root element"));
                return std::nullopt;
            }
            if (markup.nameLength != 0 && markup.type != Markup::EndTag) {
                m_hasRoot = true;
                return at;
            }
            if (markup.type != Markup::Other && markup.type != Markup::Doctype) {
                skipStrayText(piece, at);
                return std::nullopt;
            }
            const bool isDeclaration = rest.starts_with("<?xml") && isSpace(rest[5]);
            if (isDeclaration) {
                skip(std::exchange(at, 0));
                m_prolog.clear();
            } else if (markup.type == Markup::Doctype && !hasProlog) {
                m_prolog.clear();
            }
            if (isDeclaration || markup.type == Markup::Doctype) {
                m_prolog += rest.substr(0, markup.length);
                m_prefix.clear();
                hasProlog = true;
            }
            at += markup.length;
        }
    }

    void skipStrayText(Piece& piece, std::size_t at)
    {
        addDamage(piece, damageAt(at,
                                  m_hasRoot ? "there is something other than a document after the root element"
                                            : "there is something other than a prolog before the root element",
                                  "Remove it"));
        skip(at + 1);
        while (bytes().find('<') == std::string_view::npos) {
            skip(bytes().size());
            if (!fill())
                return;
        }
        skip(bytes().find('<'));
    }

    /// Ends the part before `at`. The next one opens the outermost `keep` of the open elements again.
    bool endPart(Piece& piece, std::size_t at, std::optional<Error> damage = {}, std::size_t keep = SIZE_MAX)
    {
        std::string suffix(m_open.empty() ? "" : leafAtCut);
        for (std::size_t level = m_open.size(); level-- > 0;)
            suffix.append("</").append(nameOf(level, bytes())).append(">");
        m_open.truncate(std::min(keep, m_open.size()));
        std::string prefix = m_open.empty() ? std::string() : m_prolog;
        for (std::size_t level = 0; level < m_open.size(); ++level) {
            const std::string_view tag = tagOf(level, bytes());
            m_open[level].offset = prefix.size();
            prefix += tag;
        }

        Part& part = addPart(piece, m_prefix, at, suffix);
        part.reopened = static_cast<std::uint32_t>(m_reopened);
        part.continues = m_reopened != 0;
        part.isCut = !suffix.empty();
        if (damage)
            part.damage = std::make_shared<Error>(std::move(*damage));
        m_prefix = std::move(prefix.append(leafAtCut));
        m_held = m_reopened = m_open.size();
        return true;
    }

    bool endTruncated(Piece& piece, std::size_t at)
    {
        // The last text may stop in the middle of a character or an entity, which is no fault of its own.
        const std::size_t lastTagEnd = bytes().substr(0, at).rfind('>') + 1;
        return endPart(piece, lastTagEnd, truncation(fmt::format("inside <{}>", nameOf(m_open.size() - 1, bytes()))),
                       0);
    }

    bool endTooDeep(Piece& piece, std::size_t at)
    {
        Error damage =
            damageAt(at, fmt::format("elements are nested deeper than the limit of {}", formatCount(limits::depth)),
                     "Check for missing end tags");
        (void)truncation({});
        return endPart(piece, at, std::move(damage), 0);
    }

    bool endAtWrongTag(Piece& piece, std::size_t at, const Markup& markup)
    {
        const std::string_view text = bytes();
        const std::string_view name = text.substr(at + 2, markup.nameLength);
        Error damage =
            damageAt(at, fmt::format("</{}> comes before the end of <{}>", name, nameOf(m_open.size() - 1, text)),
                     "Add or correct the end tag");
        for (std::size_t level = m_open.size(); level-- > 0;) {
            if (nameOf(level, text) == name)
                return endPart(piece, at, std::move(damage), level + 1);
        }
        endPart(piece, at, std::move(damage));
        skip(markup.length);
        return true;
    }

    /// What looks like a start tag stays one, without its attributes, so that its content is not taken for its
    /// parent's.
    bool endAtBrokenTag(Piece& piece, std::size_t at, const Markup& markup)
    {
        const std::string_view tag = bytes().substr(at, markup.length);
        Error damage = markup.nameLength == 0
                           ? damageAt(at, "a < starts no tag that is allowed here", "Write it as &lt;")
                           : damageAt(at,
                                      fmt::format("the tag <{}> has a missing or stray quote, space or >",
                                                  tag.substr(1, markup.nameLength)),
                                      "Correct the tag");
        if (markup.nameLength != 0 && !tag.ends_with("/>") && tag.size() > markup.nameLength + 1) {
            char* const start = m_input.data() + at;
            std::replace_if(
                start + markup.nameLength + 1, start + tag.size(), [](char c) { return c != '\n'; }, ' ');
            start[tag.size() - 1] = '>';
            open(at, markup);
            return endPart(piece, at + markup.length, std::move(damage));
        }
        if (m_open.empty()) {
            addDamage(piece, std::move(damage));
            skip(at);
        } else {
            endPart(piece, at, std::move(damage));
        }
        skip(markup.length);
        return true;
    }

    std::string m_prolog; ///< The XML declaration and the DOCTYPE.
    std::string m_prefix;
    Stack<OpenTag> m_open;
    std::size_t m_held = 0;
    std::size_t m_reopened = 0;
    bool m_hasRoot = false;
};

} // namespace

std::unique_ptr<Cutter> makeXmlCutter(StreamBuffer input, const Cutter::Options& options)
{
    return std::make_unique<XmlCutter>(std::move(input), options);
}

} // namespace pathlens

#pragma once

#include "core/tape/fragment.h"

namespace pathlens {

/// Turns the events of an XML parser into a fragment's nodes, and decides which text is a value and which is layout.
class XmlNodes {
public:
    explicit XmlNodes(Fragment& fragment) : m_fragment(fragment) {}

    void start() { m_open.truncate(0); }
    [[nodiscard]] std::size_t depth() const { return m_open.size(); }
    [[nodiscard]] NodeId openNode() const { return m_open.back().node; }

    void startElement(NameId name, std::uint32_t line)
    {
        std::uint32_t flags = 0;
        if (!m_open.empty()) {
            flags = m_open.back().keepsSpace ? Node::keepsSpace : 0;
            flags |= endRun(line) ? Node::breakBefore : 0;
            m_open.back().hasChildren = true;
        }
        const NodeId node = m_fragment.add(name, Kind::Group, line, flags);
        m_open.push() = {node, (flags & Node::keepsSpace) != 0};
    }

    void addAttribute(NameId name, std::string_view value, std::uint32_t line)
    {
        m_fragment.text += value;
        m_fragment.add(name, value.empty() ? Kind::Empty : Kind::Text, line);
    }

    void setNil() { m_open.back().isNil = true; }

    void setKeepsSpace(bool keepsSpace)
    {
        m_open.back().keepsSpace = keepsSpace;
        std::uint32_t& tag = m_fragment.nodes[openNode()].tag;
        tag = (tag & ~Node::keepsSpace) | (keepsSpace ? Node::keepsSpace : 0);
    }

    void addText(std::string_view text) { m_fragment.text += text; }

    void endElement()
    {
        const NodeId node = openNode();
        const std::uint32_t tag = m_open.back().hasChildren
                                      ? (endRun(m_fragment.nodes.back().line) ? Node::breakBeforeEnd : 0)
                                      : indexOf(endLeaf());
        m_fragment.nodes[node].tag |= tag;
        m_fragment.nodes[node].end = m_fragment.size();
        m_open.pop();
    }

private:
    struct Element {
        NodeId node = 0;
        bool keepsSpace = false;
        bool hasChildren = false;
        bool isNil = false;
    };

    [[nodiscard]] std::string_view pendingText() const { return m_fragment.text.from(m_fragment.nodes.back().textEnd); }

    /// The commonest blank text, told without a loop.
    static bool isIndentation(std::string_view text)
    {
        constexpr std::string_view spaces = "\n                                ";
        return isSameText(text, {spaces.data(), std::min(text.size(), spaces.size())});
    }

    /// Settles the text beside a child element. Returns whether it was indentation.
    bool endRun(std::uint32_t line)
    {
        const std::string_view text = pendingText();
        if (text.empty())
            return false;
        const bool isBlank = isIndentation(text) || std::ranges::all_of(text, [](char c) { return isSpace(c); });
        if (isBlank && !m_open.back().keepsSpace &&
            (text.front() == '\n' || text.find('\n') != std::string_view::npos)) {
            m_fragment.text.truncate(m_fragment.text.size() - text.size());
            return true;
        }
        m_fragment.add(Names::text, Kind::Text, line);
        if (!isBlank) {
            m_fragment.nodes[openNode()].tag |= Node::assembled | indexOf(Kind::Text);
            m_fragment.hasMixedText = true;
        }
        return false;
    }

    /// XML has no byte below a space but white space.
    static bool hasOuterSpace(std::string_view text)
    {
        return !text.empty() && std::min<unsigned char>(text.front(), text.back()) <= ' ';
    }

    Kind endLeaf()
    {
        const Element& element = m_open.back();
        const std::string_view written = pendingText();
        const std::string_view text = element.keepsSpace || !hasOuterSpace(written) ? written : withoutLayout(written);
        if (text.size() != written.size())
            m_fragment.text.keep(m_fragment.nodes.back().textEnd, text);
        const Kind kind = !text.empty() ? Kind::Text : element.isNil ? Kind::Null : Kind::Empty;
        if (m_fragment.size() == element.node + 1) {
            m_fragment.nodes.back().textEnd = static_cast<std::uint32_t>(m_fragment.text.size());
            return kind;
        }
        if (kind == Kind::Empty)
            return Kind::Group;
        m_fragment.add(Names::text, Kind::Text, m_fragment.nodes.back().line);
        return kind;
    }

    Fragment& m_fragment;
    Stack<Element> m_open;
};

} // namespace pathlens

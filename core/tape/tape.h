#pragma once

#include "core/base/array.h"
#include "core/tape/names.h"
#include "core/tape/source.h"

#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pathlens {

/// A prefix and its namespace URI. The prefix of the default namespace is empty.
using Binding = std::pair<std::string, std::string>;

/// The prefix and the local name in a value such as that of `xsi:type`.
[[nodiscard]] std::pair<std::string_view, std::string_view> splitQualified(std::string_view value);

/// What XML declares beside its data.
struct Declarations {
    /// Those with a prefix, wherever they hold.
    std::set<Binding> bindings;
    /// A DTD's default values, by the local names of element and attribute.
    std::map<std::pair<std::string, std::string>, std::string> defaults;
};

/// Twelve bytes. Its own text ends at `textEnd`, and starts where that of the node before it ends.
struct Node {
    static constexpr unsigned nameShift = 8;
    static constexpr std::uint32_t kindMask = 0x07;
    static constexpr std::uint32_t inArray = 0x08;        ///< JSON wrote it as an item of an array.
    static constexpr std::uint32_t assembled = 0x10;      ///< Its text is put together from runs, and kept apart.
    static constexpr std::uint32_t breakBefore = 0x20;    ///< Indentation was dropped before its start tag.
    static constexpr std::uint32_t breakBeforeEnd = 0x40; ///< Indentation was dropped before its end tag.
    static constexpr std::uint32_t keepsSpace = 0x80;     ///< It lies under `xml:space="preserve"`.

    std::uint32_t tag; ///< Name, flags and kind.
    NodeId end;
    std::uint32_t textEnd; ///< The low 32 bits of an offset.

    [[nodiscard]] NameId name() const { return NameId{tag >> nameShift}; }
    [[nodiscard]] Kind kind() const { return static_cast<Kind>(tag & kindMask); }
    [[nodiscard]] bool has(std::uint32_t flag) const { return (tag & flag) != 0; }
};

/// All the input as one immutable run of nodes in document order. Any number of threads may read it.
///
/// Top-level nodes are XML root elements and JSON values, the latter named `Names::item`. A top-level array that
/// starts with an object is no node: its items are top-level, so it reads like JSON Lines. Elsewhere an array's items
/// repeat the member's name, and an array directly in an array is a Group of items. Attributes come before other
/// children. An element that has attributes and text keeps the text in a last child named `Names::text`; mixed
/// content has one such child for each run. An element with attributes and no text is a Group. A Group named
/// `Names::text` stands for nothing: it is what remains of xmltodict's `@xmlns`.
class Tape {
public:
    /// The nodes that share one entry in the tables of assembled texts and of lines.
    static constexpr unsigned blockShift = 5;
    /// The nodes that share one text offset: so few that even the longest values start within 32 bits of it.
    static constexpr unsigned textBlockShift = 4;

    [[nodiscard]] NodeId size() const { return static_cast<NodeId>(m_nodes.size()); }
    [[nodiscard]] const Node& operator[](NodeId node) const { return m_nodes[node]; }
    [[nodiscard]] const Names& names() const { return m_names; }
    [[nodiscard]] std::span<const Source> sources() const { return m_sources; }
    [[nodiscard]] const Source& sourceOf(NodeId node) const;
    [[nodiscard]] std::uint64_t line(NodeId node) const;

    /// Whether folds have rewritten the documents, so that they are not those of the files.
    [[nodiscard]] bool isReshaped() const { return m_asWritten != nullptr; }

    /// The tape that was read, before any fold rewrote it.
    [[nodiscard]] static const std::shared_ptr<const Tape>& asWritten(const std::shared_ptr<const Tape>& tape)
    {
        return tape->isReshaped() ? tape->m_asWritten : tape;
    }

    [[nodiscard]] const Declarations& declarations() const { return m_declarations; }

    /// The bindings in force at a node, the innermost first; with `from`, only those that it or a later node declares.
    /// Values such as `xsi:type` rely on them.
    [[nodiscard]] std::vector<const Binding*> bindingsAt(NodeId node, NodeId from = 0) const;

    /// What a prefix means at a node. Empty if it is not bound.
    [[nodiscard]] std::string_view uriAt(NodeId node, std::string_view prefix) const;

    /// Sentences about the reading, such as the files that were skipped.
    [[nodiscard]] std::span<const std::string> notes() const { return m_notes; }

    /// In input order. There are none unless reading was told to keep going.
    [[nodiscard]] std::span<const Reject> rejects() const { return m_rejects; }

    /// The nodes of a subtree that lost something to damage, in order.
    [[nodiscard]] std::span<const NodeId> damageIn(NodeId node) const;

    /// Plain or Xmltodict. Under Xmltodict the nodes are those that the XML would have given.
    [[nodiscard]] Notation notation() const { return m_notation; }

    /// Whether the input has told numbers from strings here, so that a Text is text whatever it looks like.
    [[nodiscard]] bool isQuoted(NodeId node) const
    {
        return m_hasPlainJson && (!m_hasXml || sourceOf(node).format == Format::Json);
    }

    [[nodiscard]] Value value(NodeId node) const
    {
        const Node& held = m_nodes[node];
        if (held.kind() == Kind::Group || held.kind() == Kind::Null)
            return {held.kind(), {}};
        return {held.kind(), held.has(Node::assembled) ? assembledText(node) : ownText(held.end - 1)};
    }

    /// Whether some null is written as `NaN`, `Infinity` or `-Infinity`.
    [[nodiscard]] bool hasNonFinite() const { return m_hasNonFinite; }

    /// That word, which a Null keeps as its own text. Empty for any other node.
    [[nodiscard]] std::string_view nonFiniteWord(NodeId node) const
    {
        return m_hasNonFinite && m_nodes[node].kind() == Kind::Null ? ownText(node) : std::string_view();
    }

    /// What a table of values as written shows for a node's value. None is NULL.
    [[nodiscard]] std::optional<std::string_view> writtenText(NodeId node, const Value& value) const
    {
        if (!value.isSqlNull())
            return value.text;
        const std::string_view word = nonFiniteWord(node);
        return word.empty() ? std::nullopt : std::optional(word);
    }

    /// The bytes stored with this very node, such as one run of mixed content.
    [[nodiscard]] std::string_view ownText(NodeId node) const
    {
        const std::uint32_t start = node == 0 ? 0 : m_nodes[node - 1].textEnd;
        const std::uint64_t base = m_textBases[node >> textBlockShift];
        return {m_text.data() + base + (start - static_cast<std::uint32_t>(base)), m_nodes[node].textEnd - start};
    }

    /// Asks the cache for what it takes to find a node's value, which may lie behind an attribute.
    [[gnu::always_inline]] void prefetch(NodeId node) const
    {
        __builtin_prefetch(&m_nodes[node == 0 ? 0 : node - 1].textEnd);
        __builtin_prefetch(&m_nodes[std::min(node + 2, size() - 1)].textEnd);
        __builtin_prefetch(&m_textBases[node >> textBlockShift]);
    }

private:
    friend class TapeBuilder;
    friend class TapeWriter;
    friend class XmltodictReading;

    struct AssembledText {
        NodeId node;
        std::uint32_t length;
        std::uint64_t start;
    };
    struct FarLine {
        NodeId node;
        std::uint64_t line;
    };
    struct Scope {
        NodeId element;
        std::uint32_t outer; ///< How many entries before it lies the next one in force; 0 if there is none.
        const Binding* binding;
    };

    [[nodiscard]] std::string_view assembledText(NodeId node) const;
    void bind(NodeId element, const Binding& binding);
    void addAssembledText(NodeId node, std::string_view text);

    /// Notes where the next node's text starts, and its line. The place in `m_lineOffsets` must be there.
    void placeNode(NodeId node, std::uint64_t textStart, std::uint64_t line)
    {
        if (node % (1U << textBlockShift) == 0) {
            m_textBases.add(textStart);
            if (node % (1U << blockShift) == 0)
                m_lineBases.add(line);
        }
        const std::uint64_t offset = line - m_lineBases.back();
        m_lineOffsets[node] = static_cast<std::uint8_t>(std::min<std::uint64_t>(offset, 255));
        if (offset >= 255)
            m_farLines.add({node, line});
    }

    /// Links the scopes, and indexes the assembled texts, once all nodes are there.
    void finishIndexes();

    std::shared_ptr<const Tape> m_asWritten;
    Names m_names;
    std::vector<Source> m_sources;
    Declarations m_declarations;
    std::set<Binding> m_defaultBindings;
    Array<Scope> m_scopes; ///< Sorted by element.
    std::vector<std::string> m_notes;
    std::vector<Reject> m_rejects;
    std::vector<NodeId> m_damaged;
    Notation m_notation = Notation::Plain;
    bool m_hasXml = false;
    bool m_hasPlainJson = false;
    bool m_hasNonFinite = false;

    Array<Node> m_nodes;
    Array<char> m_text;
    Array<std::uint64_t> m_textBases;      ///< Where the text of each block starts.
    Array<AssembledText> m_assembled;      ///< Sorted by node.
    Array<std::uint32_t> m_assembledBases; ///< Where each block starts in it, unless it is empty.
    Array<char> m_assembledText;

    Array<std::uint64_t> m_lineBases;  ///< The line of each block's first node.
    Array<std::uint8_t> m_lineOffsets; ///< Lines past the block's base; 255 sends to `m_farLines`.
    Array<FarLine> m_farLines;
};

} // namespace pathlens

#pragma once

#include "core/base/stack.h"
#include "core/base/text.h"
#include "core/tape/short_text.h"
#include "core/tape/tape.h"

#include <memory>
#include <mutex>

namespace pathlens {

/// A string that takes many short texts quickly.
class FragmentText {
public:
    [[nodiscard]] std::size_t size() const { return m_bytes.size(); }
    [[nodiscard]] std::string_view from(std::size_t start) const { return {m_bytes.data() + start, size() - start}; }

    [[gnu::always_inline]] void operator+=(std::string_view text) { copyText(text, m_bytes.extend(text.size())); }

    void truncate(std::size_t size) { m_bytes.truncate(size); }

    /// Replaces what lies from `start` on with a part of it.
    void keep(std::size_t start, std::string_view part)
    {
        std::memmove(m_bytes.data() + start, part.data(), part.size());
        truncate(start + part.size());
    }

private:
    Stack<char> m_bytes;
};

/// The names of all the fragments that one thread parses. It may add some while the builder reads them.
struct FragmentNames {
    NameId intern(const Name& name)
    {
        if (const std::optional<NameId> known = names.find(name))
            return *known;
        const std::scoped_lock lock(mutex);
        return names.intern(name);
    }

    std::mutex mutex;
    Names names;
    std::vector<NameId> onTape; ///< The builder's note of what each name is on the tape.
};

/// Nodes that one parser has made, with names and positions of their own, on their way to the tape. It is meant to be
/// emptied and filled again.
struct Fragment {
    struct Item {
        std::uint32_t tag;
        NodeId end;
        std::uint32_t textEnd;
        std::uint32_t line; ///< From 0, within the text that was parsed.
    };

    struct BindingOn {
        NodeId element;
        Binding binding;
    };

    Stack<Item> nodes;
    FragmentText text;
    std::shared_ptr<FragmentNames> names;
    std::vector<BindingOn> bindings; ///< Sorted by element.
    decltype(Declarations::defaults) defaults;
    bool hasTypedJson = false; ///< It has had a number or a boolean without quotes.
    bool hasNonFinite = false;
    bool hasMixedText = false;

    [[nodiscard]] NodeId size() const { return static_cast<NodeId>(nodes.size()); }

    /// Adds a node without children. It owns the text that has come since the node before.
    [[gnu::always_inline]] NodeId add(NameId name, Kind kind, std::uint32_t line, std::uint32_t flags = 0)
    {
        const NodeId node = size();
        Item& item = nodes.push();
        item.tag = indexOf(name) << Node::nameShift | flags | indexOf(kind);
        item.end = node + 1;
        item.textEnd = static_cast<std::uint32_t>(text.size());
        item.line = line;
        return node;
    }

    [[nodiscard]] std::size_t textStart(NodeId node) const { return node == 0 ? 0 : nodes[node - 1].textEnd; }

    void truncate(NodeId count)
    {
        text.truncate(textStart(count));
        nodes.truncate(count);
        while (!bindings.empty() && bindings.back().element >= count)
            bindings.pop_back();
    }
};

/// The nodes of a fragment that came from one stretch of one document.
///
/// Where a document is cut, each side is parsed as a whole document of its own, with a made-up leaf at the cut. So the
/// first leaf of a stretch that continues, and the last node of one that is cut, are no data; the nodes that enclose
/// them are those that are open at the cut.
struct FragmentRun {
    NodeId first = 0;
    NodeId end = 0;
    bool continues = false;
    bool isCut = false;
    std::int64_t lineBase = 0;   ///< The line in the file of what the parser took for line 0.
    std::vector<NodeId> damaged; ///< Nodes that lost something.
};

/// XML's outer white space is layout, and is dropped, if it holds a line break.
[[nodiscard]] inline std::string_view withoutLayout(std::string_view text)
{
    const std::string_view core = trimmed(text);
    if (core.size() == text.size())
        return text;
    const auto isLayout = [](std::string_view space) { return space.find('\n') != std::string_view::npos; };
    if (core.empty())
        return isLayout(text) ? core : text;
    const auto before = static_cast<std::size_t>(core.data() - text.data());
    if (isLayout(text.substr(before + core.size())))
        text = text.substr(0, before + core.size());
    return isLayout(text.substr(0, before)) ? text.substr(before) : text;
}

} // namespace pathlens

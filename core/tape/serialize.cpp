#include "core/tape/serialize.h"

#include "core/base/json_text.h"
#include "core/base/text.h"
#include "core/tape/tape.h"
#include "core/tape/written_name.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

constexpr std::string_view xmlNamespace = "http://www.w3.org/XML/1998/namespace";

/// What the two writers share: which children there are, indentation, and the spans.
class Serializer {
protected:
    Serializer(std::string& out, const Tape& tape, const SerializeOptions& options)
        : m_out(out), m_tape(tape), m_options(options)
    {
    }

    [[nodiscard]] Name nameOf(NodeId node) const { return m_tape.names()[m_tape[node].name()]; }

    [[nodiscard]] bool isWritten(NodeId node) const
    {
        const bool isHole = m_tape[node].name() == Names::text && m_tape[node].kind() == Kind::Group;
        return !isHole && !(m_options.leavesOut && m_options.leavesOut(node));
    }

    template <typename Action>
    void forChildren(NodeId node, Action action) const
    {
        for (NodeId child = node + 1; child < m_tape[node].end; child = m_tape[child].end) {
            if (isWritten(child))
                action(child);
        }
    }

    void newLine(std::size_t depth) { m_out.append("\n").append(2 * depth, ' '); }

    void noteSpan(NodeId node, std::size_t start)
    {
        if (m_options.spans != nullptr)
            m_options.spans->push_back({node, start, m_out.size()});
    }

    std::string& m_out;
    const Tape& m_tape;
    const SerializeOptions& m_options;
};

class XmlSerializer : Serializer {
public:
    XmlSerializer(std::string& out, const Tape& tape, const SerializeOptions& options) : Serializer(out, tape, options)
    {
    }

    void write(NodeId node, std::size_t depth, bool inMixed)
    {
        const std::size_t start = m_out.size();
        const std::size_t outerBindings = m_bindings.size();
        const std::string tag = writeStartTag(node, depth);
        const std::size_t contentStart = m_out.size() + 1;
        m_out += '>';

        const Value value = m_tape.value(node);
        const bool keepsLayout = inMixed || value.hasText() || m_tape[node].has(Node::keepsSpace);
        if (m_tape[node].end == node + 1)
            escape(value.text, false);
        bool hasElements = false;
        forChildren(node, [&](NodeId child) {
            const Role role = nameOf(child).role;
            if (role == Role::Text && (keepsLayout || !m_options.indents)) {
                escape(m_tape.ownText(child), false);
            } else if (role == Role::Child || role == Role::Item) {
                if (keepsLayout ? m_tape[child].has(Node::breakBefore) : m_options.indents)
                    newLine(keepsLayout ? 0 : depth + 1);
                write(child, depth + 1, keepsLayout);
                hasElements = true;
            }
        });
        if (hasElements && (keepsLayout ? m_tape[node].has(Node::breakBeforeEnd) : m_options.indents))
            newLine(keepsLayout ? 0 : depth);

        if (m_out.size() == contentStart)
            m_out.insert(contentStart - 1, 1, '/');
        else
            m_out.append("</").append(tag).append(">");
        m_bindings.resize(outerBindings);
        noteSpan(node, start);
    }

private:
    /// Writes all but the `>`, and returns the qualified name.
    std::string writeStartTag(NodeId node, std::size_t depth)
    {
        const std::string ofType = declarePrefixOfType(node);
        std::string declarations;
        std::string tag = qualify(nameOf(node), declarations);
        m_out.append("<").append(tag);
        bool statesSpace = false;
        forChildren(node, [&](NodeId child) {
            const Name name = nameOf(child);
            if (name.role != Role::Attribute)
                return;
            const std::string_view value = m_tape.value(child).text;
            writeAttribute(qualify(name, declarations), value, child);
            statesSpace |= name.uri == xmlNamespace && name.local == "space";
        });
        if (m_tape[node].kind() == Kind::Null)
            writeAttribute(qualify({Role::Attribute, "nil", instanceNamespace, "xsi"}, declarations), "true",
                           std::nullopt);
        if (depth == 0 && !statesSpace && m_tape[node].has(Node::keepsSpace))
            writeAttribute("xml:space", "preserve", std::nullopt);
        m_out.append(declarations).append(ofType);
        return tag;
    }

    void writeAttribute(std::string_view name, std::string_view value, std::optional<NodeId> node)
    {
        const std::size_t start = m_out.size() + 1;
        m_out.append(" ").append(name).append("=\"");
        escape(value, true);
        m_out += '"';
        if (node)
            noteSpan(*node, start);
    }

    [[nodiscard]] std::optional<std::string_view> uriOf(std::string_view prefix) const
    {
        for (auto binding = m_bindings.rbegin(); binding != m_bindings.rend(); ++binding) {
            if (binding->first == prefix)
                return binding->second;
        }
        return std::nullopt;
    }

    void bind(const std::string& prefix, std::string_view uri, std::string& declarations)
    {
        m_bindings.emplace_back(prefix, uri);
        declarations.append(prefix.empty() ? " xmlns" : " xmlns:").append(prefix).append("=\"");
        std::swap(declarations, m_out);
        escape(uri, true);
        std::swap(declarations, m_out);
        declarations += '"';
    }

    /// A fold makes names from values. What XML does not allow in one is written as SQL/XML does: `Track_x0020_ID`.
    [[nodiscard]] std::string xmlName(std::string_view local) const
    {
        if (!m_tape.isReshaped())
            return std::string(local);
        QString name;
        for (const QChar c : toQString(local)) {
            const bool isAllowed = c == u'_' || (c.isLetter() && (c < u'\x80' || c >= u'\xC0')) ||
                                   (!name.isEmpty() && c < u'\x80' && (c.isDigit() || c == u'-' || c == u'.'));
            name += isAllowed ? QString(c) : toQString(fmt::format("_x{:04X}_", unsigned{c.unicode()}));
        }
        return name.isEmpty() ? "_" : name.toStdString();
    }

    /// A name never binds a prefix anew, so that the names around it keep their meaning; the default namespace it may.
    std::string qualify(const Name& name, std::string& declarations)
    {
        if (name.role != Role::Attribute && name.prefix.empty()) {
            if (uriOf({}).value_or("") != name.uri)
                bind({}, name.uri, declarations);
            return name.role == Role::Item ? "item" : xmlName(name.local);
        }
        if (name.uri.empty())
            return xmlName(name.local);
        std::string prefix(name.prefix.empty() ? "ns" : name.prefix);
        for (int number = 2; uriOf(prefix).value_or(name.uri) != name.uri; ++number)
            prefix = fmt::format("ns{}", number);
        if (!uriOf(prefix) && name.uri != xmlNamespace)
            bind(prefix, name.uri, declarations);
        return prefix.append(":").append(name.local);
    }

    /// The value of `xsi:type` is written as it is, so its prefix is bound before the names choose theirs.
    std::string declarePrefixOfType(NodeId node)
    {
        std::string declaration;
        for (NodeId child = node + 1; child < m_tape[node].end; child = m_tape[child].end) {
            const Name name = nameOf(child);
            if (name.role == Role::Child)
                break;
            if (name.uri != instanceNamespace || name.local != "type" || !isWritten(child))
                continue;
            const std::string prefix(splitQualified(m_tape.value(child).text).first);
            const std::string_view uri = m_tape.uriAt(node, prefix);
            if ((prefix.empty() ? !nameOf(node).prefix.empty() : !uri.empty()) && uriOf(prefix).value_or("") != uri)
                bind(prefix, uri, declaration);
        }
        return declaration;
    }

    void escape(std::string_view text, bool inAttribute)
    {
        std::size_t plain = 0;
        for (std::size_t at = 0; at < text.size(); ++at) {
            const char c = text[at];
            const bool isEscaped = c <= '>' && (c == '&' || c == '<' || c == '>' || c == '\r' ||
                                                (inAttribute && (c == '"' || c == '\n' || c == '\t')));
            if (!isEscaped)
                continue;
            m_out.append(text.substr(plain, at - plain));
            m_out += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : fmt::format("&#{};", int{c});
            plain = at + 1;
        }
        m_out.append(text.substr(plain));
    }

    std::vector<std::pair<std::string, std::string_view>> m_bindings;
};

class JsonSerializer : Serializer {
public:
    enum class NonFinite : std::uint8_t { AsNull, AsWritten };

    JsonSerializer(std::string& out, const Tape& tape, const SerializeOptions& options, bool isPlain,
                   NonFinite nonFinite)
        : Serializer(out, tape, options), m_isPlain(isPlain), m_nonFinite(nonFinite)
    {
    }

    void write(NodeId node, std::size_t depth, std::size_t start)
    {
        std::vector<NodeId> children;
        forChildren(node, [&](NodeId child) {
            if (m_tape[child].name() != Names::text)
                children.push_back(child);
        });
        if (m_nonFinite == NonFinite::AsWritten && !m_tape.nonFiniteWord(node).empty())
            m_out += m_tape.nonFiniteWord(node);
        else if (children.empty())
            writeScalar(m_tape.value(node));
        else if (m_tape[children.front()].name() == Names::item)
            writeArray(children, depth);
        else
            writeObject(node, children, depth);
        noteSpan(node, start);
    }

private:
    void writeScalar(Value value)
    {
        if (value.kind == Kind::Number || value.kind == Kind::Boolean)
            m_out += value.text;
        else if (value.kind == Kind::Text || value.kind == Kind::Empty)
            appendJsonString(m_out, value.text);
        else
            m_out += value.kind == Kind::Null ? "null" : value.kind == Kind::EmptyList ? "[]" : "{}";
    }

    void separate(bool isFirst, std::size_t depth)
    {
        m_out += isFirst ? "" : ",";
        if (m_options.indents)
            newLine(depth);
    }

    void writeArray(std::span<const NodeId> items, std::size_t depth)
    {
        m_out += '[';
        for (const NodeId item : items) {
            separate(item == items.front(), depth + 1);
            write(item, depth + 1, m_out.size());
        }
        separate(true, depth);
        m_out += ']';
    }

    void writeKey(std::string_view key)
    {
        appendJsonString(m_out, key);
        m_out += m_options.indents ? ": " : ":";
    }

    /// Repetitions of a name come together as one array, where the first of them stands.
    void writeObject(NodeId node, std::vector<NodeId>& members, std::size_t depth)
    {
        std::map<NameId, NodeId> firsts;
        for (const NodeId member : members)
            firsts.try_emplace(m_tape[member].name(), member);
        if (firsts.size() != members.size())
            std::ranges::stable_sort(members, {}, [&](NodeId member) { return firsts[m_tape[member].name()]; });

        m_out += '{';
        for (auto first = members.begin(); first != members.end();) {
            const auto end = std::find_if(
                first, members.end(), [&](NodeId member) { return m_tape[member].name() != m_tape[*first].name(); });
            separate(first == members.begin(), depth + 1);
            const std::size_t start = m_out.size();
            const Name name = nameOf(*first);
            writeKey(m_isPlain ? std::string(name.local) : markedName(name));
            if (end - first > 1 || m_tape[*first].has(Node::inArray))
                writeArray({first, end}, depth + 1);
            else
                write(*first, depth + 1, start);
            first = end;
        }
        if (const Value value = m_tape.value(node); value.hasText() || value.kind == Kind::Null) {
            separate(false, depth + 1);
            writeKey(value.hasText() ? "#text" : "@xsi:nil");
            writeScalar(value.hasText() ? value : Value{Kind::Text, "true"});
        }
        separate(true, depth);
        m_out += '}';
    }

    bool m_isPlain;
    NonFinite m_nonFinite;
};

} // namespace

void appendXml(std::string& out, const Tape& tape, NodeId node, const SerializeOptions& options)
{
    XmlSerializer(out, tape, options).write(node, 0, false);
}

void appendJson(std::string& out, const Tape& tape, NodeId node, const SerializeOptions& options)
{
    JsonSerializer(out, tape, options, tape.isQuoted(node), JsonSerializer::NonFinite::AsNull)
        .write(node, 0, out.size());
}

void appendAsRead(std::string& out, const Tape& tape, NodeId node, const SerializeOptions& options)
{
    if (tape.sourceOf(node).format == Format::Xml)
        appendXml(out, tape, node, options);
    else
        JsonSerializer(out, tape, options, tape.isQuoted(node), JsonSerializer::NonFinite::AsWritten)
            .write(node, 0, out.size());
}

} // namespace pathlens

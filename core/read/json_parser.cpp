#include "core/read/json_diagnosis.h"
#include "core/read/nearly_json.h"
#include "core/read/part_parser.h"
#include "core/tape/limits.h"

#include <simdjson.h>

namespace pathlens {
namespace {

namespace ondemand = simdjson::ondemand;
static_assert(PartParser::padding >= simdjson::SIMDJSON_PADDING);

/// On-Demand checks a number only when it converts it, and converting would lose digits.
bool isJsonNumber(std::string_view text)
{
    std::size_t at = 0;
    const auto takes = [&](char one, char other) {
        const bool isThere = at < text.size() && (text[at] == one || text[at] == other);
        at += isThere ? 1 : 0;
        return isThere;
    };
    const auto takesDigits = [&] {
        const std::size_t start = at;
        while (at < text.size() && isDigit(text[at]))
            ++at;
        return at > start;
    };
    takes('-', '-');
    if ((!takes('0', '0') && !takesDigits()) || (takes('.', '.') && !takesDigits()))
        return false;
    if (takes('e', 'E')) {
        takes('+', '-');
        if (!takesDigits())
            return false;
    }
    return at == text.size();
}

class JsonParser : public PartParser {
public:
    explicit JsonParser(Fragment& fragment) : m_fragment(fragment) {}

    void parse(const Piece& piece, const Part& part, const PartOrigin& /*origin*/, ParsedPart& parsed) override
    {
        const NodeId first = m_fragment.size();
        if (part.damage || !readDocument(piece.textOf(part), part.flattensTop)) {
            m_fragment.truncate(first);
            const std::optional<Error> fault = diagnoseJson(piece, part);
            if (fault || !part.damage)
                parsed.damage.push_back(
                    fault ? *fault
                          : errorAt(piece.bodyOf(part), 0, part.position, "the JSON is invalid", "Correct it"));
        }
        parsed.run.first = first;
        parsed.run.end = m_fragment.size();
        parsed.run.lineBase = static_cast<std::int64_t>(part.position.line);
    }

private:
    bool readDocument(std::string_view text, bool flattensTop)
    {
        m_text = text;
        m_line = 0;
        m_nextBreak = text.find('\n');
        // simdjson also counts the document, the array that wraps each part, and the innermost values.
        if (text.size() > m_parser.capacity() && m_parser.allocate(text.size(), limits::depth + 3))
            throw std::bad_alloc();
        ondemand::document document;
        ondemand::array wrapper;
        if (m_parser.iterate(text.data(), text.size(), text.size() + padding).get(document) ||
            document.get_array().get(wrapper))
            return false;
        std::size_t values = 0;
        for (auto item : wrapper) {
            ondemand::value value;
            if (item.get(value) || !read(value, Names::item, 0, flattensTop))
                return false;
            ++values;
        }
        return values == 1 && document.current_location().error() == simdjson::OUT_OF_BOUNDS;
    }

    std::uint32_t lineOf(const char* place)
    {
        for (; m_nextBreak < static_cast<std::size_t>(place - m_text.data()); ++m_line)
            m_nextBreak = m_text.find('\n', m_nextBreak + 1);
        return m_line;
    }

    /// With `repeats`, an array's items are repetitions of the name. Without, the array is a node that holds them.
    bool read(ondemand::value& value, NameId name, std::uint32_t flags, bool repeats)
    {
        const std::string_view token = value.raw_json_token();
        const std::uint32_t line = lineOf(token.data());
        if (token.front() == '"')
            return readString(value, name, line, flags);
        if (token.front() == '{')
            return readObject(value, add(name, Kind::Group, line, flags));
        if (token.front() == '[' && !repeats) {
            const NodeId node = add(name, Kind::Group, line, flags);
            return readItems(value, Names::item) && close(node, Kind::EmptyList);
        }
        if (token.front() == '[') {
            const NodeId before = m_fragment.size();
            if (!readItems(value, name))
                return false;
            if (m_fragment.size() == before)
                add(name, Kind::EmptyList, line, flags);
            return true;
        }
        return readWord(trimmed(token), name, line, flags);
    }

    // What is always inlined stays out of the functions that recurse. Without optimisation it would take so much of
    // their stack that the limit of depth could not be reached.

    NodeId add(NameId name, Kind kind, std::uint32_t line, std::uint32_t flags)
    {
        return m_fragment.add(name, kind, line, flags);
    }

    bool readString(ondemand::value& value, NameId name, std::uint32_t line, std::uint32_t flags)
    {
        std::string_view text;
        if (value.get_string().get(text))
            return false;
        m_fragment.text += text;
        m_fragment.add(name, text.empty() ? Kind::Empty : Kind::Text, line, flags);
        return true;
    }

    bool readName(simdjson::simdjson_result<ondemand::field>& member, ondemand::field& field, NameId& name)
    {
        std::string_view key;
        if (std::move(member).get(field) || field.unescaped_key().get(key))
            return false;
        name = m_fragment.names->intern({Role::Child, key});
        return true;
    }

    bool readWord(std::string_view word, NameId name, std::uint32_t line, std::uint32_t flags)
    {
        if (word == "null") {
            m_fragment.add(name, Kind::Null, line, flags);
            return true;
        }
        const bool isBoolean = word == "true" || word == "false";
        m_fragment.text += word;
        m_fragment.hasTypedJson = true;
        if (isBoolean || isJsonNumber(word)) [[likely]] {
            m_fragment.add(name, isBoolean ? Kind::Boolean : Kind::Number, line, flags);
            return true;
        }
        m_fragment.add(name, Kind::Null, line, flags);
        m_fragment.hasNonFinite |= isNonFiniteWord(word);
        return isNonFiniteWord(word);
    }

    bool readObject(ondemand::value& value, NodeId node)
    {
        ondemand::object object;
        if (value.get_object().get(object))
            return false;
        for (auto member : object) {
            ondemand::field field;
            NameId name{};
            if (!readName(member, field, name) || !read(field.value(), name, 0, true))
                return false;
        }
        return close(node, Kind::EmptyGroup);
    }

    bool readItems(ondemand::value& value, NameId name)
    {
        ondemand::array array;
        if (value.get_array().get(array))
            return false;
        for (auto item : array) {
            ondemand::value inner;
            if (item.get(inner) || !read(inner, name, Node::inArray, false))
                return false;
        }
        return true;
    }

    bool close(NodeId node, Kind kindIfEmpty)
    {
        m_fragment.nodes[node].end = m_fragment.size();
        m_fragment.nodes[node].tag |= m_fragment.size() == node + 1 ? indexOf(kindIfEmpty) : 0;
        return true;
    }

    Fragment& m_fragment;
    ondemand::parser m_parser;
    std::string_view m_text;
    std::size_t m_nextBreak = 0;
    std::uint32_t m_line = 0;
};

} // namespace

std::unique_ptr<PartParser> makeJsonParser(Fragment& fragment)
{
    return std::make_unique<JsonParser>(fragment);
}

} // namespace pathlens

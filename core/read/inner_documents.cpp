#include "core/read/inner_documents.h"

#include "core/read/part_parser.h"
#include "core/read/xml_markup.h"
#include "core/tape/tape_builder.h"

namespace pathlens {
namespace {

/// Enough text to be worth a parser and a tape of its own.
constexpr std::size_t innerBatchBytes = 256 << 10;
/// The depth of an inner document adds to that of those around it, and all later stages recurse.
constexpr std::size_t mostInnerDepth = 100;

/// The JSON parser relies on its caller for the limit of depth.
bool jsonNestsTooDeep(std::string_view text)
{
    std::size_t depth = 0;
    bool inString = false;
    for (std::size_t at = 0; at < text.size() && depth <= mostInnerDepth; ++at) {
        const char c = text[at];
        if (c == '"')
            inString = !inString;
        else if (inString)
            at += c == '\\' ? 1 : 0;
        else if (c == '{' || c == '[')
            ++depth;
        else if ((c == '}' || c == ']') && depth != 0)
            --depth;
    }
    return depth > mostInnerDepth;
}

bool nodesNestTooDeep(const Fragment& fragment, NodeId first)
{
    if (fragment.size() - first <= mostInnerDepth)
        return false;
    std::vector<NodeId> ends;
    for (NodeId node = first; node < fragment.size() && ends.size() <= mostInnerDepth; ++node) {
        while (!ends.empty() && ends.back() <= node)
            ends.pop_back();
        ends.push_back(fragment.nodes[node].end);
    }
    return ends.size() > mostInnerDepth;
}

/// Without the declaration and a DOCTYPE that only names a DTD. One that declares anything stays, and fails to parse.
std::string_view withoutProlog(std::string_view text)
{
    while (text.starts_with("<?") || text.starts_with("<!")) {
        const Markup markup = measureMarkup(text);
        const bool isDoctype =
            markup.type == Markup::Doctype && text.substr(0, markup.length).find('[') == std::string_view::npos;
        if (!isDoctype && (markup.type != Markup::Other || text.starts_with("<![")))
            break;
        text = trimmed(text.substr(markup.length));
    }
    return text;
}

/// Parses texts onto one tape.
class InnerBatch {
public:
    InnerBatch() { m_fragment.names = std::make_shared<FragmentNames>(); }

    /// The document's node, if the text is one.
    std::optional<NodeId> add(std::string_view text, Format format)
    {
        const bool isXml = format == Format::Xml;
        if (!isXml && jsonNestsTooDeep(text))
            return std::nullopt;
        m_piece.bytes.assign(isXml ? "<_>" : "[")
            .append(isXml ? withoutProlog(text) : text)
            .append(isXml ? "</_>" : "]");
        Part part;
        part.bodyStart = isXml ? 3 : 1;
        part.end = m_piece.bytes.size();
        part.bodyEnd = part.end - (isXml ? 4 : 1);
        m_piece.bytes.append(PartParser::padding, ' ');

        std::unique_ptr<PartParser>& parser = isXml ? m_xml : m_json;
        if (!parser)
            parser = isXml ? makeXmlParser(m_fragment, false) : makeJsonParser(m_fragment);
        const NodeId first = m_fragment.size();
        ParsedPart parsed;
        parser->parse(m_piece, part, m_origin, parsed);
        // Text beside the outermost elements makes it a sentence.
        if (parsed.damage.empty() && m_fragment.size() != first &&
            (m_fragment.nodes[first].tag & Node::assembled) == 0 && !nodesNestTooDeep(m_fragment, first))
            return first;
        m_fragment.truncate(first);
        return std::nullopt;
    }

    [[nodiscard]] std::shared_ptr<const Tape> finish()
    {
        TapeBuilder builder;
        builder.startSource({}, Format::Json);
        if (m_fragment.size() != 0)
            builder.append(m_fragment, {0, m_fragment.size()});
        return builder.finish(Notation::Plain, {});
    }

private:
    PartOrigin m_origin{.isUnicode = true};
    Piece m_piece;
    Fragment m_fragment;
    std::unique_ptr<PartParser> m_xml;
    std::unique_ptr<PartParser> m_json;
};

} // namespace

std::vector<InnerDocument> readInnerDocuments(std::span<const std::string_view> texts, const Job& job)
{
    std::vector<std::size_t> starts{0};
    for (std::size_t at = 0, bytes = 0; at < texts.size(); bytes += texts[at++].size()) {
        if (bytes >= innerBatchBytes) {
            starts.push_back(at);
            bytes = 0;
        }
    }
    starts.push_back(texts.size());

    std::vector<InnerDocument> documents(texts.size());
    parallelFor(job, starts.size() - 1, [&](std::size_t number, unsigned) {
        job.throwIfCancelled();
        InnerBatch batch;
        std::vector<std::size_t> parsed;
        for (std::size_t at = starts[number]; at < starts[number + 1]; ++at) {
            const std::string_view text = trimmed(texts[at]);
            documents[at].format = text.starts_with('<') || text.starts_with('&') ? Format::Xml : Format::Json;
            if (const std::optional<NodeId> node = batch.add(text, documents[at].format)) {
                documents[at].node = *node;
                parsed.push_back(at);
            }
        }
        const std::shared_ptr<const Tape> tape = batch.finish();
        for (const std::size_t at : parsed)
            documents[at].tape = tape;
    });
    return documents;
}

} // namespace pathlens

#include "core/tape/tape_builder.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/tape/limits.h"
#include "core/tape/xmltodict.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

constexpr NameId unknownName{0xFFFFFFFF};
constexpr std::uint32_t flagsAndKind = (1U << Node::nameShift) - 1;
constexpr std::uint64_t mostOffset = std::numeric_limits<std::uint32_t>::max();

void noteNonFinite(const Tape& tape, std::vector<std::string>& notes)
{
    std::uint64_t count = 0;
    NodeId first = 0;
    for (NodeId node = 0; tape.hasNonFinite() && node < tape.size(); ++node) {
        if (!tape.nonFiniteWord(node).empty() && count++ == 0)
            first = node;
    }
    if (count != 0)
        notes.push_back(fmt::format("{} NaN or Infinity, which JSON does not allow, first on line {} of {}. The views "
                                    "show null for these, and path_value has them as written.",
                                    formatCount(count, "value is", "values are"), tape.line(first),
                                    tape.sourceOf(first).name));
}

static_assert(((1U << Tape::textBlockShift) - 1) * std::uint64_t{limits::valueBytes} <= mostOffset,
              "The last node of a block must start within 32 bits of the first");

/// A file's name can be any bytes, and everything that is written from the tape is UTF-8.
std::string asUtf8(std::string_view text)
{
    return toQString(text).toStdString();
}

} // namespace

void TapeBuilder::startSource(std::string path, Format format)
{
    m_tape->m_sources.push_back({asUtf8(path), format, 0, m_tape->size(), m_tape->size(), std::move(path)});
    (format == Format::Xml ? m_tape->m_hasXml : m_tape->m_hasPlainJson) = true;
    m_open.clear();
}

void TapeBuilder::append(Fragment& fragment, const FragmentRun& run)
{
    Array<Node>& nodes = m_tape->m_nodes;
    const NodeId first = reopen(fragment, run);
    const NodeId end = run.end - (run.isCut ? 1 : 0);
    if (nodes.size() + (end - first) > limits::nodes)
        throw Error("the input has more than " + formatCount(limits::nodes, "node"), "Read it in parts");
    const NodeId start = m_tape->size();
    const auto onTape = [&](NodeId position) { return std::min(position, end) - first + start; };
    checkLengths(fragment, first, end, run.lineBase);
    copyNodes(fragment, first, end, run.lineBase);
    for (auto on = std::ranges::lower_bound(fragment.bindings, first, {}, &Fragment::BindingOn::element);
         on != fragment.bindings.end() && on->element < end; ++on)
        m_tape->bind(onTape(on->element), on->binding);

    for (const NodeId node : run.damaged) {
        if (node >= first || node - run.first < m_open.size())
            m_damaged.insert(node >= first ? onTape(node) : m_open[node - run.first]);
    }
    std::size_t stillOpen = 0;
    for (std::size_t level = 0; level < m_open.size(); ++level) {
        const Fragment::Item& again = fragment.nodes[run.first + level];
        nodes[m_open[level]].tag |= again.tag & flagsAndKind;
        nodes[m_open[level]].end = onTape(again.end);
        stillOpen += again.end > end ? 1 : 0;
    }
    m_open.resize(stillOpen);
    if (run.continues && first < end)
        nodes[start].tag |= m_breakAtCut;
    if (run.isCut) {
        m_breakAtCut = fragment.nodes[end].tag & Node::breakBefore;
        for (NodeId node = first;
             node<end; node = fragment.nodes[node].end> end ? node + 1 : fragment.nodes[node].end) {
            if (fragment.nodes[node].end > end)
                m_open.push_back(onTape(node));
        }
    }

    m_tape->m_sources.back().end = m_tape->size();
    m_hasTypedJson |= fragment.hasTypedJson;
    m_tape->m_hasNonFinite |= fragment.hasNonFinite;
    m_hasMixedText |= fragment.hasMixedText;
    m_tape->m_declarations.defaults.merge(fragment.defaults);
    fragment.defaults.clear();
}

/// The cutters measure a value as it is written. Entities, and a change of encoding, can make it longer.
void TapeBuilder::checkLengths(const Fragment& fragment, NodeId first, NodeId end, std::int64_t lineBase) const
{
    if (fragment.text.size() <= limits::valueBytes)
        return;
    const std::string& file = m_tape->m_sources.back().name;
    if (fragment.text.size() > mostOffset)
        throw Error("entities expand to more than 4 GB at once", "Write their text out", {file});
    for (NodeId node = first; node < end; ++node) {
        if (fragment.nodes[node].textEnd - fragment.textStart(node) > limits::valueBytes)
            throw Error(fmt::format("a value is longer than the limit of {} MB", limits::valueBytes >> 20),
                        "Shorten it", {file, static_cast<std::uint64_t>(lineBase + fragment.nodes[node].line)});
    }
}

/// Matches the open nodes to those that a run opens again, and returns its first new node.
NodeId TapeBuilder::reopen(const Fragment& fragment, const FragmentRun& run)
{
    if (!run.continues) {
        m_open.clear();
        return run.first;
    }
    NodeId leaf = run.first;
    while (fragment.nodes[leaf].end != leaf + 1)
        ++leaf;
    if (leaf - run.first < m_open.size())
        abandonOpenNodes(leaf - run.first);
    return leaf + 1;
}

/// An element without an end tag has swallowed its later siblings. It ends where the next of its name starts.
void TapeBuilder::abandonOpenNodes(std::size_t keep)
{
    Array<Node>& nodes = m_tape->m_nodes;
    for (std::size_t level = keep; level < m_open.size(); ++level) {
        const NodeId node = m_open[level];
        m_damaged.insert(node);
        std::size_t inner = level + 1;
        for (NodeId child = node + 1; child < nodes[node].end;) {
            if (nodes[child].name() == nodes[node].name()) {
                for (std::size_t closed = level; closed < inner; ++closed)
                    nodes[m_open[closed]].end = std::min(nodes[m_open[closed]].end, child);
                break;
            }
            const bool isOpen = inner < m_open.size() && m_open[inner] == child;
            inner += isOpen ? 1 : 0;
            child = isOpen ? child + 1 : nodes[child].end;
        }
    }
    m_open.resize(keep);
}

void TapeBuilder::copyNodes(Fragment& fragment, NodeId first, NodeId end, std::int64_t lineBase)
{
    Tape& tape = *m_tape;
    const std::size_t textFirst = fragment.textStart(first);
    const std::uint64_t textShift = tape.m_text.size() - textFirst;
    tape.m_text.append(fragment.text.from(textFirst).substr(0, fragment.textStart(end) - textFirst));

    const std::scoped_lock lock(fragment.names->mutex);
    const Names& names = fragment.names->names;
    fragment.names->onTape.resize(names.size(), unknownName);
    NameId* const tapeNames = fragment.names->onTape.data();
    const Fragment::Item* const items = fragment.nodes.data();
    const NodeId shift = tape.size() - first;
    Node* out = tape.m_nodes.extend(end - first);
    tape.m_lineOffsets.extend(end - first);
    for (NodeId at = first; at < end; ++at) {
        const Fragment::Item item = items[at];
        NameId& name = tapeNames[item.tag >> Node::nameShift];
        if (name == unknownName)
            name = tape.m_names.intern(names[NameId{item.tag >> Node::nameShift}]);
        *out++ = {indexOf(name) << Node::nameShift | (item.tag & flagsAndKind), std::min(item.end, end) + shift,
                  static_cast<std::uint32_t>(item.textEnd + textShift)};
        tape.placeNode(at + shift, fragment.textStart(at) + textShift,
                       static_cast<std::uint64_t>(lineBase + item.line));
    }
}

std::optional<NodeId> TapeBuilder::openNode() const
{
    return m_open.empty() ? std::nullopt : std::optional(m_open.back());
}

void TapeBuilder::reject(Reject reject, std::optional<NodeId> node)
{
    reject.source = asUtf8(reject.source);
    reject.reason = asUtf8(reject.reason);
    const bool isNewNode = !node || m_damaged.insert(*node).second;
    std::vector<Reject>& rejects = m_tape->m_rejects;
    if (isNewNode || rejects.empty() || rejects.back().line != reject.line || rejects.back().source != reject.source)
        rejects.push_back(std::move(reject));
}

std::shared_ptr<const Tape> TapeBuilder::finish(Notation notation, std::vector<std::string> notes)
{
    Tape& tape = *m_tape;
    tape.m_damaged.assign(m_damaged.begin(), m_damaged.end());
    if (m_hasMixedText)
        assembleMixedContent();
    if (notation == Notation::Auto)
        notation = !m_hasTypedJson && suggestsXmltodict(tape.names()) ? Notation::Xmltodict : Notation::Plain;
    if (notation == Notation::Xmltodict && tape.m_hasPlainJson)
        readAsXmltodict(tape);
    tape.finishIndexes();
    tape.m_notes = std::move(notes);
    noteNonFinite(tape, tape.m_notes);
    std::ranges::transform(tape.m_notes, tape.m_notes.begin(), asUtf8);
    return std::move(m_tape);
}

void TapeBuilder::assembleMixedContent()
{
    Tape& tape = *m_tape;
    std::string text;
    for (NodeId node = 0; node < tape.size(); ++node) {
        if (!tape[node].has(Node::assembled))
            continue;
        text.clear();
        collectText(node, text);
        const std::string_view value = tape[node].has(Node::keepsSpace) ? text : withoutLayout(text);
        if (value.size() > limits::valueBytes)
            throw Error(
                fmt::format("an element with mixed content has more than {} MB of text", limits::valueBytes >> 20),
                "Remove the stray text between its children", {tape.sourceOf(node).name, tape.line(node)});
        tape.addAssembledText(node, value);
    }
}

/// Dropped indentation comes back as a line break, so that words stay apart.
void TapeBuilder::collectText(NodeId node, std::string& text) const
{
    const Tape& tape = *m_tape;
    text += tape.ownText(node);
    for (NodeId child = node + 1; child < tape[node].end; child = tape[child].end) {
        if (tape[child].has(Node::breakBefore))
            text += '\n';
        if (tape.names().roleOf(tape[child].name()) != Role::Attribute)
            collectText(child, text);
    }
    if (tape[node].has(Node::breakBeforeEnd))
        text += '\n';
}

} // namespace pathlens

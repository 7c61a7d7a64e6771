#include "core/profile/paths/value_walker.h"

#include "core/base/cancel_scope.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

/// Appends the steps up to `id`, and takes the ordinals that they use off the front.
void appendIndexedPath(std::string& out, const Paths& paths, PathId id, std::span<const std::uint32_t>& ordinals)
{
    const Path& path = paths[id];
    if (path.depth == 0)
        return;
    appendIndexedPath(out, paths, path.parent, ordinals);
    out.append("/").append(path.step);
    if (!path.isList)
        return;
    if (ordinals.empty()) {
        out += "[*]";
        return;
    }
    out.append("[").append(fmt::format_int(ordinals.front()).c_str()).append("]");
    ordinals = ordinals.subspan(1);
}

} // namespace

ValueWalker::ValueWalker(const PathIndex& pathIndex) : m_pathIndex(&pathIndex), m_counters(pathIndex.paths().size()) {}

void ValueWalker::start(NodeId first, NodeId end, RecordIndex record)
{
    m_next = first;
    m_end = end;
    m_record = record;
    m_keyIsNext = false;
    m_frames.clear();
    m_ordinals.clear();
}

void ValueWalker::startRecord(RecordIndex record)
{
    const NodeId node = m_pathIndex->recordNode(record);
    start(node, m_pathIndex->tape()[node].end, record);
}

void ValueWalker::startEnvelope()
{
    start(0, m_pathIndex->tape().size(), noRecord);
}

bool ValueWalker::advance(NodeId target)
{
    const Tape& tape = m_pathIndex->tape();
    while (m_next < m_end) {
        const NodeId node = m_next;
        const PathId id = m_pathIndex->pathOf(node);
        m_next = tape[node].end;
        if (id == PathIndex::noPath ||
            (id == Paths::record && (m_record == noRecord || node != m_pathIndex->recordNode(m_record))))
            continue;

        while (!m_frames.empty() && m_frames.back().end <= node)
            m_frames.pop_back();
        m_ordinals.resize(m_frames.empty() ? 0 : m_frames.back().ordinalCount);
        const Path& path = m_pathIndex->paths()[id];
        if (path.isList) {
            Counter& counter = m_counters[id];
            const std::uint64_t serial = m_frames.empty() ? ++m_serial : m_frames.back().serial;
            counter = {serial, counter.serial == serial ? counter.count + 1 : 1};
            m_ordinals.push_back(counter.count);
        }
        if (m_next <= target)
            continue;
        if (m_next > node + 1)
            m_frames.push_back({m_next, static_cast<std::uint32_t>(m_ordinals.size()), ++m_serial});
        m_next = node + 1;
        m_node = node;
        m_path = id;
        m_keyIsNext = path.keyPath.has_value();
        return true;
    }
    return false;
}

bool ValueWalker::nextNode()
{
    if (!std::exchange(m_keyIsNext, false))
        return advance(0);
    m_path = *m_pathIndex->paths()[m_path].keyPath;
    return true;
}

bool ValueWalker::next()
{
    while (nextNode()) {
        if (m_pathIndex->tape()[m_node].kind() != Kind::Group || m_pathIndex->paths()[m_path].kind == StepKind::Key)
            return true;
    }
    return false;
}

void ValueWalker::moveTo(PathId path, NodeId node)
{
    // Going on from here keeps a scan of one path linear.
    const RecordIndex record = m_pathIndex->recordOf(node);
    if (record != m_record || node < m_next || node >= m_end) {
        if (record != noRecord)
            startRecord(record);
        else
            start(m_pathIndex->tape().sourceOf(node).first, m_pathIndex->tape().size(), record);
    }
    while (advance(node) && m_node != node) {
    }
    if (path != m_path)
        nextNode();
}

std::string_view ValueWalker::indexedPath()
{
    if (m_ordinals.empty())
        return m_pathIndex->paths()[m_path].text;
    std::span<const std::uint32_t> ordinals = m_ordinals;
    m_indexedPath.clear();
    appendIndexedPath(m_indexedPath, m_pathIndex->paths(), m_path, ordinals);
    return m_indexedPath;
}

std::string indexedPathText(const Paths& paths, PathId path, std::span<const std::uint32_t> ordinals)
{
    cancellationPoint();
    std::string text;
    appendIndexedPath(text, paths, path, ordinals);
    return text.empty() ? "/" : text;
}

} // namespace pathlens

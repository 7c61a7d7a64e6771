#pragma once

#include "core/tape/fragment.h"

#include <memory>

namespace pathlens {

/// Joins fragments into a tape. They come in input order, from one thread at a time.
class TapeBuilder {
public:
    void startSource(std::string path, Format format);
    void countBytes(std::uint64_t bytes) { m_tape->m_sources.back().bytes += bytes; }

    void append(Fragment& fragment, const FragmentRun& run);

    /// The innermost node that the last run left open.
    [[nodiscard]] std::optional<NodeId> openNode() const;
    [[nodiscard]] std::uint64_t line(NodeId node) const { return m_tape->line(node); }

    /// Lists damage, unless the same node or line is listed already.
    void reject(Reject reject, std::optional<NodeId> node);

    /// Leaves the open nodes as they are: nothing continues them.
    void endDocument() { m_open.clear(); }

    [[nodiscard]] std::shared_ptr<const Tape> finish(Notation notation, std::vector<std::string> notes);

private:
    NodeId reopen(const Fragment& fragment, const FragmentRun& run);
    void abandonOpenNodes(std::size_t keep);
    void copyNodes(Fragment& fragment, NodeId first, NodeId end, std::int64_t lineBase);
    void checkLengths(const Fragment& fragment, NodeId first, NodeId end, std::int64_t lineBase) const;
    void assembleMixedContent();
    void collectText(NodeId node, std::string& text) const;

    std::shared_ptr<Tape> m_tape = std::make_shared<Tape>();
    std::vector<NodeId> m_open;
    std::uint32_t m_breakAtCut = 0;
    std::set<NodeId> m_damaged;
    bool m_hasTypedJson = false;
    bool m_hasMixedText = false;
};

} // namespace pathlens

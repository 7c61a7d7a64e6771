#pragma once

#include "core/profile/paths/path_index.h"

namespace pathlens {

/// Steps through values in document order, and knows the ordinals that lead to each. One walker serves one thread,
/// and can be started again at no cost.
class ValueWalker {
public:
    explicit ValueWalker(const PathIndex& pathIndex);

    /// Starts before the first value of a record. The records inside it are passed over.
    void startRecord(RecordIndex record);

    /// Starts before the first value outside all records. Ordinals count within each document.
    void startEnvelope();

    /// Moves to the next value, which is any node but a Group, or a map's key. False at the end.
    bool next();

    /// Moves to the next node that has a path, Groups included. False at the end.
    bool nextNode();

    /// Moves to one node of one path, wherever it is. `next` then goes on from there.
    void moveTo(PathId path, NodeId node);

    [[nodiscard]] NodeId node() const { return m_node; }
    [[nodiscard]] PathId path() const { return m_path; }
    [[nodiscard]] Value value() const { return m_pathIndex->value(m_path, m_node); }

    /// One ordinal for each list among the path's steps, outermost first, from 1.
    [[nodiscard]] std::span<const std::uint32_t> ordinals() const { return m_ordinals; }

    /// `/Accessories/Part[2]/Name`. Valid until the walker moves.
    [[nodiscard]] std::string_view indexedPath();

private:
    /// A node that the walker is inside.
    struct Frame {
        NodeId end;
        std::uint32_t ordinalCount;
        std::uint64_t serial;
    };
    /// How many items of a list have been seen under the frame with this serial.
    struct Counter {
        std::uint64_t serial = 0;
        std::uint32_t count = 0;
    };

    void start(NodeId first, NodeId end, RecordIndex record);
    /// Moves to the next node that has a path and whose subtree reaches `target`.
    bool advance(NodeId target);

    const PathIndex* m_pathIndex;
    std::vector<Frame> m_frames;
    IdVector<PathId, Counter> m_counters;
    std::uint64_t m_serial = 0;
    RecordIndex m_record = noRecord;
    NodeId m_next = 0;
    NodeId m_end = 0;
    bool m_keyIsNext = false;
    std::string m_indexedPath;
    NodeId m_node = 0;
    PathId m_path{};
    std::vector<std::uint32_t> m_ordinals;
};

/// A path's text with an ordinal on each list step. Steps for which `ordinals` has run out get `[*]`.
[[nodiscard]] std::string indexedPathText(const Paths& paths, PathId path, std::span<const std::uint32_t> ordinals);

} // namespace pathlens

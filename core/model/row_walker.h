#pragma once

#include "core/model/model.h"

namespace pathlens {

/// Whether a node of a list is a row. An empty list is none, but a map's member has a name whatever it holds.
[[nodiscard]] inline bool makesRow(const Path& list, Kind kind)
{
    return kind != Kind::EmptyList || list.kind == StepKind::Member;
}

/// Steps through the rows of a view in input order, and computes a cell only when it is asked for. One walker serves
/// one thread, and can be started again at no cost. The profile and the view must outlive it.
class RowWalker {
public:
    /// Starts before the view's first row.
    RowWalker(const Profile& profile, const View& view);

    /// Starts again, before the view's first row.
    void start();

    /// Starts before the rows of these records, in the order given: a page of a grid, or one thread's share of
    /// `Profile::records(view.type)`. Records that the view does not hold are passed over, and a view of the envelope
    /// holds none. The span must outlive the walk.
    void start(std::span<const RecordIndex> records);

    /// Moves to the next row. False at the end.
    bool next();

    /// A cell as `standardText` spells it for the column's type, or none for NULL. Valid until the next call.
    [[nodiscard]] std::optional<std::string_view> cell(std::size_t column);

    /// The node that a cell's value comes from. None where it is absent, or is no value of the input.
    [[nodiscard]] std::optional<NodeId> nodeOf(std::size_t column);

    /// The row's record, or `noRecord` in the envelope.
    [[nodiscard]] RecordIndex record() const { return m_record; }
    [[nodiscard]] NodeId node() const { return m_levels[m_depth].node; }

    /// A bookmark is `bookmarkSize` words that lead back to a row at once, on any walker of the same view. After
    /// `returnTo`, cells can be read, but `next` needs a new `start`.
    [[nodiscard]] std::size_t bookmarkSize() const { return 2 * m_levels.size() + 1; }
    void appendBookmark(std::vector<std::uint32_t>& words) const;
    void returnTo(std::span<const std::uint32_t> bookmark);

private:
    /// One step on the way from a record or document to the row. Level 0 is the record or document itself.
    struct Level {
        PathId path{};
        NodeId node = 0;
        NodeId next = 0; ///< The sibling at which the search for this step goes on.
        NodeId end = 0;
        std::uint32_t ordinal = 0;
    };

    bool nextRoot();
    bool nextSibling(Level& level) const;
    void enter(std::size_t depth);
    [[nodiscard]] bool matches(NodeId node, PathId step) const;
    [[nodiscard]] std::optional<NodeId> find(PathId path, NodeId first, NodeId end, std::uint32_t& hint) const;
    [[nodiscard]] std::optional<NodeId> valueNode(const Column& column, std::uint32_t& hint) const;
    [[nodiscard]] std::optional<NodeId> envelopeNode(const Column& column, std::uint32_t& hint) const;
    [[nodiscard]] Value realValueAt(NodeId node) const;
    [[nodiscard]] std::optional<NodeId> fieldNode(const Column& column) const;
    [[nodiscard]] std::optional<std::string_view> derivedCell(const Column& column);
    std::string_view spell(std::uint64_t number);

    const Profile* m_profile;
    const PathIndex* m_pathIndex;
    const View* m_view;
    std::span<const RecordIndex> m_records; ///< Those still to come.
    NodeId m_nextDocument = 0;
    RecordIndex m_record = noRecord;
    std::vector<Level> m_levels;
    std::size_t m_depth = 0;
    std::vector<std::uint32_t> m_hints; ///< By column: where its last search ended among its path's nodes.
    std::string m_buffer;
};

} // namespace pathlens

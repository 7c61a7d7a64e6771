#include "ui/data/record_text.h"

#include "core/profile/paths/path_index.h"

namespace pathlens::ui {
namespace {

// What is shown from the record's start on, and again from the path on.
constexpr NodeId mostShownNodes = 3000;
constexpr std::size_t mostShownBytes = 200'000;

// A longer line keeps its start, and its end with the closing quote or tag.
constexpr std::size_t longestLineStart = 2000;
constexpr std::size_t longestLineEnd = 100;

/// Puts a shorter text together from pieces of a long one, and knows where their bytes went.
class Excerpt {
public:
    explicit Excerpt(std::string_view whole) : m_whole(whole) {}

    void take(std::size_t start, std::size_t end)
    {
        start = characterStart(start);
        end = characterStart(end);
        if (start != m_taken)
            text += " … ";
        m_pieces.push_back({start, end, text.size()});
        text += m_whole.substr(start, end - start);
        m_taken = end;
    }

    /// For a byte that was left out, the place of the gap.
    [[nodiscard]] std::size_t placeOf(std::size_t offset) const
    {
        const Piece& piece = *std::prev(std::ranges::upper_bound(m_pieces, offset, {}, &Piece::start));
        return piece.place + std::min(offset, piece.end) - piece.start;
    }

    std::string text;

private:
    struct Piece {
        std::size_t start;
        std::size_t end;
        std::size_t place;
    };

    [[nodiscard]] std::size_t characterStart(std::size_t offset) const
    {
        while (offset < m_whole.size() && (m_whole[offset] & 0xC0) == 0x80)
            --offset;
        return offset;
    }

    std::string_view m_whole;
    std::vector<Piece> m_pieces;
    std::size_t m_taken = 0;
};

/// Bounds what single values can add, since the editor lays out a line at a time on the GUI thread.
void shorten(RecordText& record)
{
    const std::string whole = std::move(record.text);
    Excerpt excerpt(whole);
    std::size_t limit = mostShownBytes;
    for (std::size_t start = 0, end = 0; start < whole.size(); start = end) {
        end = std::min(whole.find('\n', start), whole.size() - 1) + 1;
        if (start <= record.focus && record.focus < end)
            limit = excerpt.text.size() + mostShownBytes;
        const bool isLong = end - start > longestLineStart + longestLineEnd;
        const bool hasRoom = excerpt.text.size() < limit;
        record.isShortened |= isLong || !hasRoom;
        if (hasRoom)
            excerpt.take(start, isLong ? start + longestLineStart : end);
        if (hasRoom && isLong)
            excerpt.take(end - longestLineEnd, end);
    }
    for (NodeSpan& mark : record.marks)
        mark = {mark.node, excerpt.placeOf(mark.start), excerpt.placeOf(mark.end)};
    record.focus = excerpt.placeOf(record.focus);
    record.text = std::move(excerpt.text);
}

NodeId nearestNode(const PathIndex& pathIndex, RecordIndex record, PathId path)
{
    for (; path != Paths::record; path = pathIndex.paths()[path].parent) {
        if (const std::optional<NodeId> node = pathIndex.firstNode(path, record))
            return *node;
    }
    return pathIndex.recordNode(record);
}

} // namespace

RecordText recordText(const PathIndex& pathIndex, RecordIndex record, std::optional<PathId> path,
                      std::optional<NodeId> node)
{
    const Tape& tape = pathIndex.tape();
    const NodeId root = pathIndex.recordNode(record);
    const NodeId focus = node ? *node : nearestNode(pathIndex, record, path.value_or(Paths::record));
    RecordText result{.format = tape.sourceOf(root).format, .focusNode = focus, .hasPath = node.has_value()};

    const auto leavesOut = [&](NodeId inner) {
        const bool isNear =
            inner - root < mostShownNodes || (focus < tape[inner].end && inner < focus + mostShownNodes);
        result.isShortened |= !isNear;
        return !isNear || pathIndex.pathOf(inner) == Paths::record;
    };
    std::vector<NodeSpan> spans;
    appendAsRead(result.text, tape, root, {true, leavesOut, &spans});
    for (const NodeSpan& span : spans) {
        if (span.node == focus)
            result.focus = span.start;
        if (result.hasPath && span.node != root && pathIndex.pathOf(span.node) == pathIndex.pathOf(focus))
            result.marks.push_back(span);
    }
    shorten(result);
    return result;
}

} // namespace pathlens::ui

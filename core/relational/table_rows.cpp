#include "core/relational/table_rows.h"

#include "core/profile/paths/interpretation.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/paths/path_spelling.h"
#include "core/relational/cell_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathlens {

void appendStep(std::string& path, const Name& name, std::string_view parentUri, std::uint32_t ordinal)
{
    path += '/';
    if (name.uri != (name.role == Role::Child ? parentUri : std::string_view()))
        path.append("{").append(name.uri).append("}");
    path += spellName(name);
    if (ordinal > 1)
        path += fmt::format("[{}]", ordinal);
}

/// One thread's walk. It fills one row at a time, and the rows that it meets below wait their turn, so that a parent
/// always comes first. With `anchors` in place of a sink, it only notes where each record hangs.
class TableWalk {
public:
    using Anchor = TableRows::Anchor;

    TableWalk(const TableRows& rows, const TableRowSink* sink, Array<Anchor>* anchors = nullptr)
        : m_rows(rows), m_model(*rows.m_model), m_profile(*rows.m_profile), m_pathIndex(*m_profile.pathIndex),
          m_tape(m_pathIndex.tape()), m_sink(sink), m_anchors(anchors), m_counts(m_model.spots.size())
    {
    }

    void walkDocuments()
    {
        std::uint32_t number = 0;
        for (NodeId top = 0; top < m_tape.size(); top = m_tape[top].end) {
            ++number;
            if (m_pathIndex.pathOf(top) == PathIndex::noPath)
                continue;
            // A file that is an empty array has no item to make a row of.
            const bool hasNoItems = m_tape[top].kind() == Kind::EmptyList && m_pathIndex.pathOf(top) != Paths::record;
            const std::optional<SpotId> spot = m_rows.childOf(RelationalModel::top, m_tape[top].name());
            if (spot && !hasNoItems) {
                meetRow(top, {*spot, TableRows::noParent, number});
                drain();
            } else {
                m_table = nullptr;
                m_document = number;
                m_trail.assign(1, {top, 1});
                spillSubtree(top, spot ? "other kind" : "no place");
            }
        }
    }

    void walkRecord(RecordIndex record)
    {
        const Anchor& anchor = m_rows.m_anchors[record];
        if (anchor.feed == RelationalModel::top)
            return;
        m_waiting.push_back({m_pathIndex.recordNode(record), anchor});
        drain();
    }

private:
    struct Waiting {
        NodeId node;
        Anchor anchor;
    };
    struct TrailStep {
        NodeId node;
        std::uint32_t ordinal;
    };
    struct SiblingCount {
        NodeId parent = TableRows::noParent;
        std::uint32_t count = 0;
    };
    using NameCounts = absl::flat_hash_map<NameId, std::uint32_t>;

    /// False in a record that a filter has taken out, and while anchors are sought.
    [[nodiscard]] bool isWanted(NodeId node) const
    {
        if (m_sink == nullptr)
            return false;
        if (m_profile.records().size() == m_pathIndex.recordCount())
            return true;
        const RecordIndex record = m_pathIndex.recordOf(node);
        return record == noRecord || m_profile.includes(record);
    }

    void meetRow(NodeId node, Anchor anchor)
    {
        if (m_pathIndex.pathOf(node) == Paths::record) {
            if (m_anchors == nullptr)
                return;
            (*m_anchors)[m_pathIndex.recordOf(node)] = anchor;
            if (!m_pathIndex.isRecursive())
                return;
        }
        m_waiting.push_back({node, anchor});
    }

    void drain()
    {
        while (!m_waiting.empty()) {
            m_rows.m_job.throwIfCancelled();
            const Waiting row = m_waiting.back();
            m_waiting.pop_back();
            const std::size_t others = m_waiting.size();
            writeRow(row);
            std::ranges::reverse(std::span(m_waiting).subspan(others));
        }
    }

    void writeRow(const Waiting& row)
    {
        const TableId table = *m_model.spots[row.anchor.feed].target;
        m_table = &m_model.tables[table];
        m_row = row.node;
        m_trail.clear();
        for (const std::uint32_t column : m_written)
            m_cells[column].reset();
        m_written.clear();
        m_cells.resize(std::max(m_cells.size(), m_table->columns.size()));
        m_buffers.resize(m_cells.size());
        fill(row.node, m_table->root);
        if (!isWanted(row.node))
            return;
        for (const auto& [column, names] : m_rows.m_firstItems[table])
            showFirstItem(column, descend(m_tape, row.node, names));
        for (std::uint32_t column = 0; column < m_table->keyColumns; ++column)
            setCell(column, keyCell(m_table->columns[column], row, m_buffers[column]));
        (*m_sink)(table, {std::span(m_cells).first(m_table->columns.size()), m_written});
    }

    /// The value has its place in another table, so nothing is spilled from here.
    void showFirstItem(std::uint32_t column, std::optional<NodeId> node)
    {
        if (!node || m_pathIndex.pathOf(*node) == PathIndex::noPath)
            return;
        const Value value = m_profile.placeholders.realValue(m_pathIndex.pathOf(*node), m_tape.value(*node));
        setCell(column, cellText(value, m_table->columns[column], m_buffers[column]));
    }

    /// A row sets each cell once at most.
    void setCell(std::uint32_t column, const TableCell& cell)
    {
        m_cells[column] = cell;
        m_written.push_back(column);
    }

    static std::string_view spelled(std::uint64_t number, std::string& buffer)
    {
        const fmt::format_int digits(number);
        return buffer.assign(digits.data(), digits.size());
    }

    [[nodiscard]] std::uint64_t idOf(NodeId node) const { return m_rows.m_idOffset + node + 1; }

    [[nodiscard]] TableCell recordIdOf(NodeId node, std::string& buffer) const
    {
        const RecordIndex record = m_pathIndex.recordOf(node);
        return record == noRecord ? TableCell() : spelled(std::uint64_t{record} + 1, buffer);
    }

    [[nodiscard]] TableCell keyCell(const RelationalColumn& column, const Waiting& row, std::string& buffer) const
    {
        const NodePlacement& feed = m_model.spots[row.anchor.feed];
        const NodeId parent = row.anchor.parent;
        switch (column.role) {
        case TableColumnRole::RowId:
            return spelled(idOf(row.node), buffer);
        case TableColumnRole::ParentId:
            if (parent == TableRows::noParent || column.references.value_or(feed.table) != feed.table ||
                !isWanted(parent))
                return std::nullopt;
            return spelled(idOf(parent), buffer);
        case TableColumnRole::Origin:
            return feed.origin;
        case TableColumnRole::Ordinal:
            return spelled(row.anchor.ordinal, buffer);
        case TableColumnRole::RecordId:
            return recordIdOf(row.node, buffer);
        case TableColumnRole::Source:
            return m_tape.sourceOf(row.node).name;
        case TableColumnRole::MapKey:
            return feed.step.isMember() ? m_tape.names()[m_tape[row.node].name()].local : TableCell();
        default:
            return std::nullopt;
        }
    }

    std::uint32_t countAt(SpotId spot, NodeId parent)
    {
        SiblingCount& siblings = m_counts[spot];
        if (siblings.parent != parent)
            siblings = {parent, 0};
        return ++siblings.count;
    }

    void fill(NodeId node, SpotId at)
    {
        if (m_tape[node].kind() != Kind::Group)
            store(node, m_model.spots[at]);
        NameCounts strangers;
        for (NodeId child = node + 1; child < m_tape[node].end; child = m_tape[child].end) {
            if (m_pathIndex.pathOf(child) == PathIndex::noPath)
                continue;
            const std::optional<SpotId> found = m_rows.childOf(at, m_tape[child].name());
            const std::uint32_t ordinal = found ? countAt(*found, node) : ++strangers[m_tape[child].name()];
            const NodePlacement* spot = found ? &m_model.spots[*found] : nullptr;
            m_trail.push_back({child, ordinal});
            if (spot == nullptr)
                spillSubtree(child, "no place");
            else if (spot->target && (spot->step.isMember() || !standsForNoItems(m_tape, child)))
                meetRow(child, {*found, m_row, ordinal});
            else if (ordinal > 1)
                spillSubtree(child, "repeated");
            else
                fill(child, *found);
            m_trail.pop_back();
        }
    }

    void store(NodeId node, const NodePlacement& spot)
    {
        if (!isWanted(node))
            return;
        const Value value = m_tape.value(node);
        if (m_profile.placeholders.includes(m_pathIndex.pathOf(node), value) || !m_tape.nonFiniteWord(node).empty()) {
            spill(node, "placeholder");
            return;
        }
        if (spot.valueColumn && !value.isSqlNull()) {
            const RelationalColumn& column = m_table->columns[*spot.valueColumn];
            const TableCell cell = cellText(value, column, m_buffers[*spot.valueColumn]);
            setCell(*spot.valueColumn, cell);
            if (cell && (value.kind == column.kind || value.kind == Kind::Empty))
                return;
            if (!cell && value.hasText()) {
                spill(node, "does not fit");
                return;
            }
        } else if (value.hasText()) {
            spill(node, "no place");
            return;
        }
        if (spot.kindColumn)
            setCell(*spot.kindColumn, kindName(value.kind));
        else
            spill(node, "other kind");
    }

    void spillSubtree(NodeId node, std::string_view reason)
    {
        if (m_tape[node].kind() != Kind::Group && isWanted(node))
            spill(node, reason);
        NameCounts siblings;
        for (NodeId child = node + 1; child < m_tape[node].end; child = m_tape[child].end) {
            if (m_pathIndex.pathOf(child) == PathIndex::noPath)
                continue;
            m_trail.push_back({child, ++siblings[m_tape[child].name()]});
            spillSubtree(child, reason);
            m_trail.pop_back();
        }
    }

    /// Writes the value at the end of the trail to the overflow table.
    void spill(NodeId node, std::string_view reason)
    {
        const bool hasOwner = m_table != nullptr;
        std::string path;
        std::string_view uri = hasOwner ? m_tape.names()[m_tape[m_row].name()].uri : std::string_view();
        for (const TrailStep& step : m_trail) {
            const Name name = m_tape.names()[m_tape[step.node].name()];
            appendStep(path, name, uri, step.ordinal);
            uri = name.uri;
        }
        const Value value = m_tape.value(node);
        std::array<std::string, 4> numbers;
        const std::array<TableCell, 10> cells{spelled(idOf(node), numbers[0]),
                                              recordIdOf(node, numbers[1]),
                                              hasOwner ? TableCell(m_table->name) : TableCell(),
                                              spelled(hasOwner ? idOf(m_row) : m_document, numbers[2]),
                                              path.empty() ? std::string_view("/") : std::string_view(path),
                                              kindName(value.kind),
                                              value.kind == Kind::Empty ? TableCell() : m_tape.writtenText(node, value),
                                              reason,
                                              std::string_view(m_tape.sourceOf(node).name),
                                              spelled(m_tape.line(node), numbers[3])};
        static constexpr std::array<std::uint32_t, 10> all{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
        (*m_sink)(m_model.overflow(), {cells, all});
    }

    const TableRows& m_rows;
    const RelationalModel& m_model;
    const Profile& m_profile;
    const PathIndex& m_pathIndex;
    const Tape& m_tape;
    const TableRowSink* m_sink;
    Array<Anchor>* m_anchors;

    std::vector<Waiting> m_waiting;
    IdVector<SpotId, SiblingCount> m_counts;
    const RelationalTable* m_table = nullptr; ///< Null in a document that has no table.
    NodeId m_row = 0;
    std::uint32_t m_document = 0;
    std::vector<TrailStep> m_trail; ///< From the row down to the node in hand.
    std::vector<TableCell> m_cells;
    std::vector<std::uint32_t> m_written;
    std::vector<std::string> m_buffers;
};

TableRows::TableRows(const RelationalModel& model, const Profile& profile, const Job& job, std::uint64_t idOffset)
    : m_model(&model), m_profile(&profile), m_job(job), m_idOffset(idOffset),
      m_anchors(profile.pathIndex->recordCount())
{
    const Names& names = profile.pathIndex->tape().names();
    for (const SpotId parent : IdRange<SpotId>(model.spots.size())) {
        for (const SpotId child : model.spots[parent].children) {
            const KeyStep& step = model.spots[child].step;
            if (step.isMember())
                m_members[{parent, step.uri}] = child;
            else if (const std::optional<NameId> name = names.find(step.name()))
                m_namedChildren[{parent, *name}] = child;
        }
    }
    for (const RelationalTable& table : model.tables) {
        std::vector<FirstItem>& items = m_firstItems[m_firstItems.add({})];
        for (std::uint32_t column = 0; column < table.columns.size(); ++column) {
            const std::vector<KeyStep>& steps = table.columns[column].firstItem;
            std::vector<NameId> route;
            for (const KeyStep& step : steps) {
                if (const std::optional<NameId> name = names.find(step.name()))
                    route.push_back(*name);
            }
            if (!steps.empty() && route.size() == steps.size())
                items.emplace_back(column, std::move(route));
        }
    }
    TableWalk(*this, nullptr, &m_anchors).walkDocuments();
}

std::optional<SpotId> TableRows::childOf(SpotId parent, NameId name) const
{
    if (const auto named = m_namedChildren.find({parent, name}); named != m_namedChildren.end())
        return named->second;
    const Name spelled = m_profile->pathIndex->tape().names()[name];
    const auto member = m_members.find({parent, spelled.uri});
    return spelled.role == Role::Child && member != m_members.end() ? std::optional(member->second) : std::nullopt;
}

void TableRows::walkEnvelope(const TableRowSink& sink) const
{
    TableWalk(*this, &sink).walkDocuments();
}

void TableRows::walk(std::span<const RecordIndex> records, const TableRowSink& sink) const
{
    TableWalk walk(*this, &sink);
    for (const RecordIndex record : records)
        walk.walkRecord(record);
}

} // namespace pathlens

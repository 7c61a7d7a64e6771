#include "core/database/table.h"
#include "core/profile/paths/value_walker.h"

namespace pathlens {
namespace {

/// What these tables can show of a record or of a value.
enum class Fact : std::uint8_t {
    RecordId,
    RecordKey,
    RecordType,
    Element,
    ParentRecordId,
    Source,
    Line,
    Path,
    IndexedPath,
    Kind,
    Value,
    Number,
    FirstRecordId,
    LastRecordId
};

VirtualColumn columnOf(Fact fact, bool inEnvelope)
{
    const std::array<VirtualColumn, indexOf(Fact::LastRecordId) + 1> columns{{
        {"record_id", "INTEGER", Narrows::RecordId},
        {"record_key", "TEXT", Narrows::RecordKey},
        {"record_type", "TEXT", Narrows::RecordType},
        {"element", "TEXT"},
        {"parent_record_id", "INTEGER"},
        {"source", "TEXT"},
        {"line", "INTEGER"},
        {"path", "TEXT", inEnvelope ? Narrows::EnvelopePath : Narrows::Path},
        {"indexed_path", "TEXT"},
        {"kind", "TEXT"},
        {"value", "TEXT"},
        {"number", "REAL"},
        {"first_record_id", "INTEGER"},
        {"last_record_id", "INTEGER"},
    }};
    return columns[indexOf(fact)];
}

constexpr std::array recordFacts{Fact::RecordId, Fact::RecordKey, Fact::RecordType,    Fact::Element,
                                 Fact::Source,   Fact::Line,      Fact::ParentRecordId};
constexpr std::array pathValueFacts{Fact::RecordId,    Fact::RecordKey, Fact::RecordType, Fact::Path,
                                    Fact::IndexedPath, Fact::Kind,      Fact::Value,      Fact::Number};
constexpr std::array presenceFacts{Fact::RecordId,    Fact::RecordKey, Fact::RecordType, Fact::Path,
                                   Fact::IndexedPath, Fact::Kind,      Fact::Line};
constexpr std::array envelopeFacts{Fact::Source, Fact::Path,          Fact::IndexedPath, Fact::Kind,
                                   Fact::Value,  Fact::FirstRecordId, Fact::LastRecordId};

/// A cursor that stands on one node of the tape.
class NodeCursor : public TableCursor {
public:
    NodeCursor(const Profile& profile, std::span<const Fact> facts)
        : m_profile(profile), m_pathIndex(*profile.pathIndex), m_facts(facts)
    {
    }

    SqlValue cell(std::size_t column) override
    {
        switch (m_facts[column]) {
        case Fact::RecordId:
            return idOf(m_record);
        case Fact::RecordKey:
            return sqlValue(m_profile.keyOf(m_record));
        case Fact::RecordType:
            return std::string_view(m_profile.types[m_profile.typeOfRecord[m_record]].name);
        case Fact::Element:
            return m_pathIndex.element(m_record);
        case Fact::ParentRecordId:
            return idOf(m_pathIndex.parentRecord(m_record));
        case Fact::Source:
            return std::string_view(m_pathIndex.tape().sourceOf(m_node).name);
        case Fact::Line:
            return sqlInteger(m_pathIndex.tape().line(m_node));
        case Fact::Path:
            return std::string_view(m_pathIndex.paths()[m_path].text);
        case Fact::IndexedPath:
            return indexedPath();
        case Fact::Kind:
            return kindName(value().kind);
        case Fact::Value:
            return sqlValue(m_pathIndex.tape().writtenText(m_node, value()));
        case Fact::Number: {
            const PathStats* stats = m_profile.inventory.find(m_profile.typeOfRecord[m_record], m_path);
            const std::optional<double> number = numberOf(value(), stats->dataType);
            return number ? SqlValue(*number) : SqlValue();
        }
        default: {
            const PathIndex::RecordRange around = m_pathIndex.recordsAround(m_node);
            if (around.first == around.end)
                return {};
            return idOf(m_facts[column] == Fact::FirstRecordId ? around.first : around.end - 1);
        }
        }
    }

protected:
    [[nodiscard]] virtual std::string_view indexedPath() { return m_pathIndex.paths()[m_path].text; }
    [[nodiscard]] Value value() const { return m_pathIndex.value(m_path, m_node); }

    /// Takes the next of the selected records.
    bool nextRecord()
    {
        if (m_records.empty())
            return false;
        m_record = m_records.front();
        m_records = m_records.subspan(1);
        m_node = m_pathIndex.recordNode(m_record);
        return true;
    }

    const Profile& m_profile;
    const PathIndex& m_pathIndex;
    std::span<const RecordIndex> m_records;
    RecordIndex m_record = noRecord;
    NodeId m_node = 0;
    PathId m_path{};

private:
    static SqlValue idOf(RecordIndex record) { return record == noRecord ? SqlValue() : sqlInteger(record + 1); }

    std::span<const Fact> m_facts;
};

class RecordTableCursor final : public NodeCursor {
public:
    using NodeCursor::NodeCursor;

    void start(const Selection& selection) override { m_records = selection.records(m_profile); }
    bool next(const Job& /*job*/) override { return nextRecord(); }
    [[nodiscard]] std::uint64_t rowId() const override { return m_record + 1; }
};

/// Walks whole records or the whole envelope, or reads one path's nodes from the index.
class ValueCursor final : public NodeCursor {
public:
    enum class Over : std::uint8_t { RecordValues, RecordNodes, EnvelopeValues };

    ValueCursor(const Profile& profile, std::span<const Fact> facts, Over over)
        : NodeCursor(profile, facts), m_inEnvelope(over == Over::EnvelopeValues),
          m_takesGroups(over == Over::RecordNodes)
    {
    }

    void start(const Selection& selection) override
    {
        m_selection = selection;
        m_records = m_inEnvelope ? std::span<const RecordIndex>() : selection.records(m_profile);
        m_isWalking = m_inEnvelope && !selection.path;
        if (m_isWalking)
            walker().startEnvelope();
        if (selection.path) {
            m_path = *selection.path;
            m_nodes = m_inEnvelope ? m_pathIndex.nodes(m_path) : nodesInRecords();
        }
    }

    bool next(const Job& /*job*/) override { return m_selection.path ? nextOfPath() : nextInOrder(); }

    [[nodiscard]] std::uint64_t rowId() const override
    {
        return std::uint64_t{m_node} * 2 + (m_pathIndex.paths()[m_path].kind == StepKind::Key ? 1 : 0);
    }

private:
    /// SQLite opens a cursor for each run of a subquery, and most of those never need a walker.
    ValueWalker& walker() { return m_walker ? *m_walker : m_walker.emplace(m_pathIndex); }

    [[nodiscard]] std::span<const NodeId> nodesInRecords() const
    {
        if (m_records.empty())
            return {};
        const Tape& tape = m_pathIndex.tape();
        // An earlier record may enclose the last one, and go on after it.
        const bool mayNest = m_pathIndex.isRecursive() && m_records.size() > 1;
        const NodeId end = mayNest ? tape.size() : tape[m_pathIndex.recordNode(m_records.back())].end;
        const std::span<const NodeId> all = m_pathIndex.nodes(m_path);
        return {std::ranges::lower_bound(all, m_pathIndex.recordNode(m_records.front())),
                std::ranges::lower_bound(all, end)};
    }

    bool nextOfPath()
    {
        while (!m_nodes.empty()) {
            m_node = m_nodes.front();
            m_nodes = m_nodes.subspan(1);
            m_record = m_pathIndex.recordOf(m_node);
            if ((m_inEnvelope || m_profile.includes(m_record, m_selection.type)) &&
                (m_takesGroups || value().kind != Kind::Group))
                return true;
        }
        return false;
    }

    bool nextInOrder()
    {
        while (!m_isWalking || !(m_takesGroups ? walker().nextNode() : walker().next())) {
            m_isWalking = nextRecord();
            if (!m_isWalking)
                return false;
            walker().startRecord(m_record);
        }
        m_node = walker().node();
        m_path = walker().path();
        return true;
    }

    std::string_view indexedPath() override
    {
        if (m_selection.path) {
            if (!m_pathIndex.paths().innermostList(m_path))
                return NodeCursor::indexedPath();
            if (walker().node() != m_node || walker().path() != m_path)
                walker().moveTo(m_path, m_node);
        }
        return walker().indexedPath();
    }

    bool m_inEnvelope;
    bool m_takesGroups;
    Selection m_selection;
    std::span<const NodeId> m_nodes;
    std::optional<ValueWalker> m_walker;
    bool m_isWalking = false;
};

std::vector<VirtualColumn> columnsOf(std::span<const Fact> facts, bool inEnvelope)
{
    std::vector<VirtualColumn> columns;
    for (const Fact fact : facts)
        columns.push_back(columnOf(fact, inEnvelope));
    return columns;
}

} // namespace

std::vector<Table> valueTables(const Profile& profile)
{
    std::uint64_t inRecords = 0;
    std::uint64_t inEnvelope = 0;
    for (const Path& path : profile.paths())
        (path.inEnvelope ? inEnvelope : inRecords) += path.nodeCount;
    return {{"record", columnsOf(recordFacts, false), profile.records().size(),
             [&] { return std::make_unique<RecordTableCursor>(profile, recordFacts); }, true},
            {"path_value", columnsOf(pathValueFacts, false), inRecords,
             [&] { return std::make_unique<ValueCursor>(profile, pathValueFacts, ValueCursor::Over::RecordValues); },
             !profile.pathIndex->isRecursive()},
            {"presence", columnsOf(presenceFacts, false), inRecords,
             [&] { return std::make_unique<ValueCursor>(profile, presenceFacts, ValueCursor::Over::RecordNodes); },
             !profile.pathIndex->isRecursive()},
            {"envelope_value", columnsOf(envelopeFacts, true), inEnvelope,
             [&] { return std::make_unique<ValueCursor>(profile, envelopeFacts, ValueCursor::Over::EnvelopeValues); }}};
}

} // namespace pathlens

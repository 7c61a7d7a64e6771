#include "core/export/nested/json_lines.h"

#include "core/base/json_text.h"
#include "core/base/text.h"
#include "core/model/row_walker.h"
#include "core/profile/paths/value_walker.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>

namespace pathlens {
namespace {

constexpr std::size_t nodesPerLineBatch = 20'000;
constexpr std::size_t batchesPerThread = 8;
constexpr std::size_t digitsInADouble = 15;

/// A field, with all that its lines need worked out once.
struct FieldWriter {
    FieldWriter(const Sql& sql, const NestedField& of, const NestedChecks& checks,
                IdVector<PathId, std::uint32_t>& places)
        : field(&of), checked(checks.placeOf(of)), isText(of.type.type == DataType::Text || sql.demotes(of.type))
    {
        appendJsonString(key, sql.dialect().quirks.hasUpperCaseNames ? absl::AsciiStrToUpper(of.name) : of.name);
        key += ':';
        for (const NestedField& child : of.fields) {
            const auto place = static_cast<std::uint32_t>(children.size());
            if (child.kind == FieldKind::OwnValue || child.kind == FieldKind::Key) {
                ownPlaces.push_back(place);
            } else if (child.kind == FieldKind::Added) {
                addedPlaces.push_back(place);
            } else if (child.isSuperseded) {
                for (const PathId path : child.paths)
                    supersededPlaces.emplace(path, place);
            } else {
                for (const PathId path : child.paths)
                    places[path] = place;
            }
            children.emplace_back(sql, child, checks, places);
        }
    }

    const NestedField* field;
    NestedChecks::Place checked;
    bool isText;
    std::string key;
    std::vector<FieldWriter> children;
    std::vector<std::uint32_t> ownPlaces; ///< The children that the struct's own node fills.
    std::vector<std::uint32_t> addedPlaces;
    std::multimap<PathId, std::uint32_t> supersededPlaces;
};

/// One thread's means to spell rows. Every value is followed by a comma, which a closing bracket replaces.
class LineEncoder {
public:
    LineEncoder(const Sql& sql, const Profile& profile, const FieldWriter& row, const NestedChecks& checks,
                const IdVector<PathId, std::uint32_t>& places)
        : m_sql(&sql), m_nested(&nestedDialectOf(sql.dialect())), m_profile(&profile),
          m_pathIndex(profile.pathIndex.get()), m_tape(&m_pathIndex->tape()), m_row(&row), m_places(&places),
          m_summer(checks)
    {
    }

    void addRecords(const View& added, std::span<const RecordIndex> records)
    {
        RowWalker rows(*m_profile, added);
        for (rows.start(records); rows.next();) {
            m_summer.startRow(rows.record());
            m_out += '{';
            for (const std::uint32_t place : m_row->addedPlaces) {
                const std::optional<std::size_t> cell = m_row->children[place].field->cell;
                if (!cell)
                    addCell(place, std::nullopt);
                else if (*cell < added.columns.size())
                    addCell(place, rows.cell(*cell));
                else if (*cell == added.columns.size())
                    addCell(place, m_pathIndex->element(rows.record()));
                else
                    addCell(place, m_tape->sourceOf(rows.node()).name);
            }
            addMembers(*m_row, rows.node());
            endLine();
        }
    }

    void addEnvelopeValue(ValueWalker& walker)
    {
        const Value value = walker.value();
        const PathIndex::RecordRange around = m_pathIndex->recordsAround(walker.node());
        const auto idText = [&](RecordIndex id) {
            return around.first == around.end ? std::nullopt : std::optional(std::to_string(id));
        };
        m_out += '{';
        addCell(0, m_tape->sourceOf(walker.node()).name);
        addCell(1, m_pathIndex->paths()[walker.path()].text);
        addCell(2, walker.indexedPath());
        addCell(3, kindName(value.kind));
        addCell(4, m_tape->writtenText(walker.node(), value));
        addCell(5, idText(around.first + 1));
        addCell(6, idText(around.end));
        endLine();
    }

    void flush(FolderFile& file)
    {
        file.write(m_out);
        m_out.clear();
    }

private:
    /// A node, after the place of its field.
    using Child = std::pair<std::uint32_t, NodeId>;

    void close(char bracket)
    {
        if (m_out.back() == ',')
            m_out.pop_back();
        m_out += bracket;
        m_out += ',';
    }

    void endLine()
    {
        close('}');
        m_out.back() = '\n';
        m_summer.endRow(m_row->checked);
    }

    void addCell(std::size_t column, std::optional<std::string_view> text)
    {
        m_out += m_row->children[column].key;
        addStandardText(m_row->children[column], text);
    }

    /// Decimals are strings, because JSON readers take a bare one through a double.
    void addStandardText(const FieldWriter& writer, std::optional<std::string_view> text)
    {
        const ColumnType& type = writer.field->type;
        const DataType form = writer.isText ? DataType::Text : type.type;
        if (text)
            m_summer.add(writer.checked, *text);
        if (!text) {
            m_out += "null";
        } else if (form == DataType::Boolean ||
                   (form == DataType::Integer && (text->size() <= digitsInADouble || !m_nested->quotesLongIntegers))) {
            m_out += *text;
        } else if (const auto number =
                       form == DataType::Double ? numberOf({Kind::Text, *text}, {form}) : std::nullopt) {
            fmt::format_to(std::back_inserter(m_out), "{}", *number);
        } else {
            appendJsonString(m_out, writer.isText ? *text : m_sql->castable(text, type, m_buffer).value_or(*text));
        }
        m_out += ',';
    }

    void addItem(const FieldWriter& writer, NodeId node, bool isInArray)
    {
        const NestedField& field = *writer.field;
        if (writer.children.empty()) {
            const PathId path = field.kind == FieldKind::Key ? field.paths.front() : m_pathIndex->pathOf(node);
            const Value value = m_profile->placeholders.realValue(path, m_pathIndex->value(path, node));
            addStandardText(writer, standardText(value, field.type, m_buffer));
            return;
        }
        const Node& held = (*m_tape)[node];
        const bool mayBeNull = field.kind != FieldKind::Entry && (!isInArray || m_nested->allowsNullItems);
        if (held.kind() == Kind::Null && held.end == node + 1 && mayBeNull) {
            m_out += "null,";
        } else if (field.isBareMap()) {
            m_out += '[';
            std::size_t index = 0;
            for (NodeId child = node + 1; child < held.end; child = (*m_tape)[child].end) {
                if (isStep(child) &&
                    (!field.isSuperseded || writer.supersededPlaces.contains(m_pathIndex->pathOf(child))))
                    addArrayItem(writer.children.front(), child, index++);
            }
            close(']');
        } else {
            m_out += '{';
            addMembers(writer, node);
            close('}');
        }
    }

    void addArrayItem(const FieldWriter& writer, NodeId node, std::size_t index)
    {
        m_summer.startItem(index);
        addItem(writer, node, true);
        m_summer.endItem(writer.checked);
    }

    /// Whether a node has a field. A record inside a record has a row instead.
    [[nodiscard]] bool isStep(NodeId node) const
    {
        const PathId path = m_pathIndex->pathOf(node);
        return path != PathIndex::noPath && path != Paths::record;
    }

    /// The nodes are those from `first` up to `end` in `m_children`.
    void addArray(const FieldWriter& writer, std::size_t first, std::size_t end)
    {
        const NodeId node = m_children[first].second;
        const Node& held = (*m_tape)[node];
        const bool isWhole = end == first + 1 && !held.has(Node::inArray) && writer.field->kind == FieldKind::Named;
        if (isWhole && held.kind() == Kind::Null && m_tape->isQuoted(node)) {
            m_out += "null,";
            return;
        }
        m_out += '[';
        for (std::size_t at = first; at < end && !(isWhole && held.kind() == Kind::EmptyList); ++at)
            addArrayItem(writer, m_children[at].second, at - first);
        close(']');
    }

    void addMembers(const FieldWriter& writer, NodeId node)
    {
        const Node& held = (*m_tape)[node];
        const std::size_t first = m_children.size();
        for (NodeId child = node + 1; child < held.end; child = (*m_tape)[child].end) {
            if (!isStep(child))
                continue;
            const PathId path = m_pathIndex->pathOf(child);
            if (!writer.field->isSuperseded)
                m_children.emplace_back((*m_places)[path], child);
            for (auto [old, last] = writer.supersededPlaces.equal_range(path); old != last; ++old)
                m_children.emplace_back(old->second, child);
        }
        for (const std::uint32_t place : writer.ownPlaces) {
            if (held.kind() != Kind::Group || writer.children[place].field->kind == FieldKind::Key)
                m_children.emplace_back(place, node);
        }
        if (const std::span<Child> own = std::span(m_children).subspan(first); !std::ranges::is_sorted(own))
            std::ranges::sort(own);

        // Absent fields cost time only where they are written.
        const bool visitsAll = m_nested->needsEveryField || held.kind() == Kind::EmptyList;
        const std::size_t end = m_children.size();
        std::size_t place = 0;
        for (std::size_t at = first; at < end;) {
            for (; visitsAll && place < m_children[at].first; ++place)
                addAbsent(writer.children[place], held);
            place = m_children[at].first;
            const std::size_t start = at;
            while (at < end && m_children[at].first == place)
                ++at;
            const FieldWriter& child = writer.children[place++];
            m_out += child.key;
            if (child.field->isArray)
                addArray(child, start, at);
            else
                addItem(child, m_children[start].second, false);
        }
        for (; visitsAll && place < writer.children.size(); ++place)
            addAbsent(writer.children[place], held);
        m_children.resize(first);
    }

    void addAbsent(const FieldWriter& writer, const Node& parent)
    {
        if (writer.field->kind == FieldKind::Added)
            return;
        const bool isEmptyArray = writer.field->kind == FieldKind::Item && parent.kind() == Kind::EmptyList;
        m_out.append(writer.key).append(isEmptyArray ? "[]," : "null,");
    }

    const Sql* m_sql;
    const NestedDialect* m_nested;
    const Profile* m_profile;
    const PathIndex* m_pathIndex;
    const Tape* m_tape;
    const FieldWriter* m_row;
    const IdVector<PathId, std::uint32_t>* m_places; ///< Where each path's field stands in its struct.
    std::vector<Child> m_children;                   ///< Those of each open struct, outermost first.
    NestedChecks::Summer m_summer;
    std::string m_out;
    std::string m_buffer;
};

NestedField addedField(std::string name, DataType type = DataType::Text)
{
    return {.name = std::move(name), .kind = FieldKind::Added, .type = {type}};
}

} // namespace

std::vector<NestedField> addedFields(const View& added)
{
    std::vector<NestedField> fields;
    for (const Column& column : added.columns) {
        fields.push_back(addedField(column.name));
        fields.back().type = column.type;
        if (column.role == ColumnRole::Envelope) {
            fields.back().path = column.indexedPath;
            fields.back().paths = {column.path};
        }
    }
    fields.push_back(addedField("record_element"));
    fields.push_back(addedField("record_source"));
    for (std::size_t at = 0; at < fields.size(); ++at)
        fields[at].cell = at;
    return fields;
}

void writeRecordLines(const Sql& sql, const Profile& profile, const NestedTable& table, const View& added,
                      const NestedChecks& checks, FolderFile& file, const Job& job)
{
    IdVector<PathId, std::uint32_t> places(profile.paths().size());
    const FieldWriter row(sql, table.row, checks, places);
    std::vector<LineEncoder> encoders;
    while (encoders.size() < job.threadCount() * batchesPerThread)
        encoders.emplace_back(sql, profile, row, checks, places);
    const PathIndex& pathIndex = *profile.pathIndex;
    const std::size_t nodes = std::max<std::size_t>(1, pathIndex.tape().size());
    const std::size_t batchSize = 1 + pathIndex.recordCount() * nodesPerLineBatch / nodes;
    for (std::span<const RecordIndex> rest = profile.records(); !rest.empty();) {
        job.report(Stage::Writing, profile.records().size() - rest.size(), profile.records().size());
        job.throwIfCancelled();
        const std::size_t batches = std::min(encoders.size(), (rest.size() + batchSize - 1) / batchSize);
        parallelFor(job, batches, [&](std::size_t batch, unsigned) {
            const std::span<const RecordIndex> from = rest.subspan(batch * batchSize);
            encoders[batch].addRecords(added, from.first(std::min(batchSize, from.size())));
        });
        for (LineEncoder& encoder : encoders)
            encoder.flush(file);
        rest = rest.subspan(std::min(rest.size(), batches * batchSize));
    }
}

NestedField envelopeRow()
{
    return {.fields = {addedField("source"), addedField("path"), addedField("indexed_path"), addedField("kind"),
                       addedField("value"), addedField("first_record_id", DataType::Integer),
                       addedField("last_record_id", DataType::Integer)}};
}

void writeEnvelopeLines(const Sql& sql, const Profile& profile, const NestedTable& table, const NestedChecks& checks,
                        FolderFile& file, const Job& job)
{
    IdVector<PathId, std::uint32_t> places;
    const FieldWriter row(sql, table.row, checks, places);
    LineEncoder encoder(sql, profile, row, checks, places);
    ValueWalker walker(*profile.pathIndex);
    for (walker.startEnvelope(); walker.next();) {
        job.throwIfCancelled();
        encoder.addEnvelopeValue(walker);
        encoder.flush(file);
    }
}

} // namespace pathlens

#include "core/export/raw/data.h"

#include "core/base/text.h"
#include "core/export/folder/data_files.h"
#include "core/model/row_walker.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/paths/value_walker.h"
#include "core/tape/serialize.h"

#include <atomic>

namespace pathlens {
namespace {

constexpr std::size_t documentsPerBatch = 64;

/// JSON text with `nulSymbol` for each escaped U+0000.
std::string withoutNulEscapes(std::string_view json)
{
    constexpr std::string_view escape = "\\u0000";
    std::string out;
    for (std::size_t at = json.find('\\'); at != std::string_view::npos; at = json.find('\\')) {
        const bool isNul = json.substr(at).starts_with(escape);
        out.append(json.substr(0, at)).append(isNul ? nulSymbol : json.substr(at, 2));
        json.remove_prefix(at + (isNul ? escape.size() : 2));
    }
    return out.append(json);
}

/// XML with a character reference at the start of each text that is only white space.
std::string withBlankTextEscaped(std::string_view xml)
{
    std::string out;
    for (std::size_t at = xml.find('>'); at != std::string_view::npos; at = xml.find('>')) {
        out.append(xml.substr(0, at + 1));
        xml.remove_prefix(at + 1);
        if (!xml.empty() && isSpace(xml.front()) && trimmed(xml).starts_with('<')) {
            out += fmt::format("&#{};", int{xml.front()});
            xml.remove_prefix(1);
        }
    }
    return out.append(xml);
}

/// One thread's means to turn documents into rows.
class DocumentEncoder {
public:
    DocumentEncoder(const RawLayout& layout, DataFiles& files, std::span<const std::shared_ptr<Tally>> tallies)
        : m_layout(&layout), m_profile(layout.model->profile.get()), m_pathIndex(m_profile->pathIndex.get()),
          m_files(&files), m_encoders(files.encoders(tallies))
    {
        // Besides records, what damage has spoilt has no path.
        m_options.leavesOut = [pathIndex = m_pathIndex](NodeId node) {
            const PathId path = pathIndex->pathOf(node);
            return path == Paths::record ||
                   (path == PathIndex::noPath && pathIndex->tape()[node].name() != Names::text);
        };
    }

    void encodeRecords(std::size_t batch, std::span<const RecordIndex> records)
    {
        for (const RecordIndex record : records) {
            const TypeId type = m_profile->typeOfRecord[record];
            const RecordIndex parent = m_pathIndex->parentRecord(record);
            RowEncoder& out = row(RawTable::Record).number(std::uint64_t{record} + 1).text(m_profile->keyOf(record));
            out.text(m_profile->types[type].name).number(indexOf(type));
            out.numberOrNull(parent == noRecord ? std::nullopt : std::optional(std::uint64_t{parent} + 1));
            const NodeId node = m_pathIndex->recordNode(record);
            addDocument(
                out.text(m_pathIndex->paths()[Paths::record].keyPath ? nameOf(node) : m_pathIndex->element(record)),
                node);
        }
        if (const View& view = m_layout->envelopeColumns; !view.columns.empty()) {
            RowWalker rows(*m_profile, view);
            for (rows.start(records); rows.next();)
                encodeCells(0, std::uint64_t{rows.record()} + 1, rows);
        }
        if (!m_layout->names.isEmpty())
            encodeNames(records);
        m_files->finishBatch(batch, m_encoders);
    }

    void encodeEnvelope(std::size_t batch, const Job& job)
    {
        std::uint64_t id = 0;
        for (const NodeId node : envelopeDocuments(*m_pathIndex))
            addDocument(row(RawTable::Envelope).number(++id).text(nameOf(node)), node);
        for (std::size_t viewId = 1; viewId < m_layout->storedViews.size(); ++viewId) {
            RowWalker rows(*m_profile, *m_layout->storedViews[viewId]);
            for (id = 1; rows.next(); ++id) {
                job.throwIfCancelled();
                encodeCells(viewId, id, rows);
                m_files->spill(batch, m_encoders);
            }
        }
        m_files->finishBatch(batch, m_encoders);
    }

    [[nodiscard]] std::uint64_t changedCount() const { return m_changedCount; }

private:
    RowEncoder& row(RawTable table) { return m_encoders[indexOf(table)].row(); }

    [[nodiscard]] std::string_view nameOf(NodeId node) const
    {
        return m_pathIndex->tape().names()[m_pathIndex->tape()[node].name()].local;
    }

    void checkLength(std::string_view text, NodeId node) const
    {
        const Dialect& dialect = m_layout->sql->dialect();
        if (text.size() > dialect.quirks.longestText) {
            throw Error(fmt::format("this part of the input has {}, and {} holds {} in one text",
                                    formatCount(text.size(), "byte"), dialect.target.title,
                                    formatCount(dialect.quirks.longestText)),
                        "Use the route values",
                        {m_pathIndex->tape().sourceOf(node).name, m_pathIndex->tape().line(node)});
        }
    }

    void addDocument(RowEncoder& out, NodeId node)
    {
        out.text(m_pathIndex->tape().sourceOf(node).name).number(m_pathIndex->tape().line(node));
        m_buffer.clear();
        const bool isXml = m_layout->syntax->format == Format::Xml;
        (isXml ? appendXml : appendJson)(m_buffer, m_pathIndex->tape(), node, m_options);
        if (!m_layout->sql->dialect().quirks.largeText)
            checkLength(m_buffer, node);
        if (m_layout->syntax->escapesBlankText)
            m_buffer = withBlankTextEscaped(m_buffer);
        if (isXml || (!m_pathIndex->tape().hasNonFinite() && m_buffer.find("\\u0000") == std::string::npos)) {
            out.text(m_buffer).null().end();
            return;
        }
        const std::string loadable = withoutNulEscapes(m_buffer);
        m_changedCount += loadable != m_buffer ? 1 : 0;
        if (m_pathIndex->tape().sourceOf(node).format == Format::Json) {
            m_buffer.clear();
            appendAsRead(m_buffer, m_pathIndex->tape(), node, m_options);
        }
        out.text(loadable).text(loadable == m_buffer ? std::nullopt : std::optional<std::string_view>(m_buffer)).end();
    }

    void encodeNames(std::span<const RecordIndex> records)
    {
        const StoredNames& names = m_layout->names;
        ValueWalker values(*m_pathIndex);
        for (const RecordIndex record : records) {
            for (values.startRecord(record); values.next();) {
                const std::string_view name = names.at(values.path(), values.value());
                if (name.empty())
                    continue;
                RowEncoder& out = row(RawTable::EnvelopeCell).number(names.viewIdOf(values.path()));
                out.number(std::uint64_t{record} + 1).number(names.placeOf(values.path(), values.ordinals()));
                out.text(m_layout->sql->castable(name, {DataType::Text}, m_buffer)).end();
            }
        }
    }

    void encodeCells(std::size_t viewId, std::uint64_t rowId, RowWalker& rows)
    {
        const std::vector<Column>& columns = m_layout->storedViews[viewId]->columns;
        for (std::size_t at = 0; at < columns.size(); ++at) {
            RowEncoder& out = row(RawTable::EnvelopeCell).number(viewId).number(rowId).number(at);
            checkLength(rows.cell(at).value_or(""), rows.node());
            if (columns[at].role == ColumnRole::Source)
                out.text(m_pathIndex->tape().sourceOf(rows.node()).name).end();
            else
                out.text(m_layout->sql->castable(rows.cell(at), columns[at].type, m_buffer)).end();
        }
    }

    const RawLayout* m_layout;
    const Profile* m_profile;
    const PathIndex* m_pathIndex;
    DataFiles* m_files;
    std::vector<RowEncoder> m_encoders;
    SerializeOptions m_options;
    std::string m_buffer;
    std::uint64_t m_changedCount = 0;
};

} // namespace

std::vector<NodeId> envelopeDocuments(const PathIndex& pathIndex)
{
    std::vector<NodeId> documents;
    for (NodeId top = 0; top < pathIndex.tape().size(); top = pathIndex.tape()[top].end) {
        if (pathIndex.pathOf(top) != Paths::record && pathIndex.pathOf(top) != PathIndex::noPath)
            documents.push_back(top);
    }
    return documents;
}

std::vector<std::string> writeRawData(const RawLayout& layout, std::span<const std::shared_ptr<Tally>> tallies,
                                      ExportFolder& folder, const Job& job)
{
    if (!layout.loads())
        return {};
    const std::span<const RecordIndex> records = layout.model->profile->records();
    const std::size_t batches = (records.size() + documentsPerBatch - 1) / documentsPerBatch;
    DataFiles files(*layout.sql, layout.tables, folder);
    std::atomic<std::uint64_t> changed = 0;
    parallelFor(job, batches + 1, [&](std::size_t batch, unsigned worker) {
        if (worker == 0)
            job.report(Stage::Writing, batch, batches + 1);
        DocumentEncoder encoder(layout, files, tallies);
        const std::size_t first = batch * documentsPerBatch;
        if (batch < batches)
            encoder.encodeRecords(batch, records.subspan(first, std::min(documentsPerBatch, records.size() - first)));
        else
            encoder.encodeEnvelope(batch, job);
        changed += encoder.changedCount();
    });
    files.close();
    if (changed == 0)
        return {};
    return {fmt::format("{} the character U+0000, which databases cannot be trusted with. The views show {} for it, "
                        "and the column `original` keeps the document as written.",
                        formatCount(changed, "document holds", "documents hold"), nulSymbol)};
}

} // namespace pathlens

#include "core/export/cluster/shredder.h"

#include "core/base/json_text.h"
#include "core/base/text.h"
#include "core/export/frozen/frozen_views.h"
#include "core/export/values/value_rows.h"
#include "core/profile/settled_settings.h"
#include "core/schema/data_types.h"

#include <QCryptographicHash>
#include <QtEndian>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

namespace pathlens {
namespace {

constexpr std::size_t bytesPerLine = 64 * std::size_t{1024};

/// An id for what the sample lacks, on which all executors agree, and which is above all of the sample's.
std::uint64_t idFromText(std::string_view text)
{
    const QByteArray digest = QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Sha256);
    return (qFromBigEndian<std::uint64_t>(digest.data()) >> 2U) | (std::uint64_t{1} << 62U);
}

/// Reads one file as the sample was read. The views cannot change, so what does not fit them is counted instead.
class Shredder {
public:
    Shredder(const SettledReading& reading, const Sink& sink, const Job& job)
        : m_sample(reading.model), m_sink(sink), m_job(job), m_sql(sparkDialect(), {})
    {
    }

    void run(const Profile& read)
    {
        Schema schema = m_sample.schema;
        SchemaFit fit(schema, read);
        m_profile = shaped(read, schema, fit);
        Model model = heldViews(m_sample.views, fit, schema, m_profile);
        model.ids = idsOf(fit, schema);
        const ValuesLayout layout(m_sql, model);
        const ShownTypes types(model);
        countSurprises(types, model.ids);

        const ValueRows::Spill spill = [&](std::span<RowEncoder> encoders) {
            m_job.throwIfCancelled();
            for (std::size_t table = 0; table < encoders.size(); ++table) {
                const std::string_view lines = encoders[table].take();
                for (const absl::string_view cells :
                     absl::StrSplit(absl::string_view(lines.data(), lines.size()), '\n', absl::SkipEmpty()))
                    addRow(layout.tables[table].name, {cells.data(), cells.size()});
            }
        };
        ValueRows rows(layout, types, {}, spill, [&](NodeId node, std::string_view text, const ColumnType& type) {
            return !m_surplus.contains(node) && holds(type, sizeOf(text, type));
        });
        rows.addRecords(m_profile->records());
        rows.addRest();
        spill(rows.encoders());
        addOwnRows(model.ids);
        endLine();
    }

private:
    [[nodiscard]] bool isInSample(SchemaId node) const { return indexOf(node) < m_sample.schema.nodes().size(); }

    /// With the sample's lists and spellings, and without the paths that it left out.
    std::shared_ptr<const Profile> shaped(const Profile& read, const Schema& schema, SchemaFit& fit)
    {
        const Paths& paths = read.paths();
        KnownShape shape = fit.shape(read);
        std::vector<PathId> leftOut;
        for (const PathId id : paths.ids()) {
            const SchemaId node = fit.nodeOf(id);
            // Whether a new step repeats depends on the file, so each counts as a list.
            if (!isInSample(node) && !paths[id].isAttribute)
                shape.lists.push_back(id);
            else if (paths[id].isList && !paths[id].inEnvelope && isInSample(node) && !m_sample.schema[node].isList)
                shape.singles.push_back(id);
            if (isInSample(node) && !schema[node].isExported && schema[schema[node].parent].isExported)
                leftOut.push_back(id);
        }
        const std::shared_ptr<const Profile> profile = withShape(read, shape, m_job);
        for (const PathId path : shape.singles)
            findSurplus(*profile, path);
        return leftOut.empty() ? profile : withoutPaths(*profile, profile->records(), leftOut, m_job);
    }

    /// Notes the repeats of what the views show once, and all that lies in them.
    void findSurplus(const Profile& profile, PathId path)
    {
        const PathIndex& pathIndex = *profile.pathIndex;
        const Tape& tape = pathIndex.tape();
        for (const NodeId parent : pathIndex.nodes(profile.paths()[path].parent)) {
            bool isFirst = true;
            for (NodeId child = parent + 1; child < tape[parent].end; child = tape[child].end) {
                if (pathIndex.pathOf(child) != path || std::exchange(isFirst, false))
                    continue;
                ++m_surprises[{"new repeat", std::string(profile.paths()[path].text)}];
                for (NodeId node = child; node < tape[child].end; ++node)
                    m_surplus.insert(node);
            }
        }
    }

    [[nodiscard]] StoredIds idsOf(const SchemaFit& fit, const Schema& schema) const
    {
        StoredIds ids;
        for (const PathId path : m_profile->paths().ids()) {
            const SchemaId node = fit.nodeOf(path);
            ids.paths.add(isInSample(node) ? indexOf(node) : idFromText(schema.keyOf(node).text()));
        }
        const std::vector<std::string>& known = m_sample.schema.recordTypes;
        for (const RecordType& type : m_profile->types) {
            const auto place = std::ranges::find(known, type.name);
            ids.types.add(place != known.end() ? static_cast<std::uint64_t>(place - known.begin())
                                               : idFromText(type.name));
        }
        return ids;
    }

    void countSurprises(const ShownTypes& types, const StoredIds& ids)
    {
        const Profile& profile = *m_profile;
        const auto isNewType = [&](TypeId type) { return ids.of(type) >= m_sample.schema.recordTypes.size(); };
        for (const TypeId type : profile.typeIds()) {
            if (isNewType(type))
                m_surprises[{"new type", profile.types[type].name}] += profile.types[type].records;
        }
        std::string buffer;
        for (const PathId id : profile.paths().inTreeOrder()) {
            const Path& path = profile.paths()[id];
            const bool isNew = ids.of(id) >= m_sample.schema.nodes().size();
            for (const NodeId node : profile.pathIndex->nodes(id)) {
                const TypeId type = profile.typeOfRecord[profile.pathIndex->recordOf(node)];
                const Value value = profile.placeholders.realValue(id, profile.pathIndex->value(id, node));
                const ColumnType* own = types.own(type, id);
                const ColumnType* shown = own != nullptr ? own : types.shared(id);
                const auto count = [&](std::string_view kind) { ++m_surprises[{kind, std::string(path.text)}]; };
                if (isNew && value.kind != Kind::Group)
                    count("new path");
                if (isNew || isNewType(type) || trimmed(value.text).empty() || m_surplus.contains(node))
                    continue;
                const auto text = shown != nullptr ? standardText(value, *shown, buffer) : std::nullopt;
                if (shown == nullptr && !path.namesPair)
                    count("no column");
                else if (shown != nullptr && !(text && holds(*shown, sizeOf(*text, *shown))))
                    count("other data type");
            }
        }
    }

    void addOwnRows(const StoredIds& ids)
    {
        const PathIndex& pathIndex = *m_profile->pathIndex;
        for (const PathId path : pathIndex.paths().inTreeOrder()) {
            for (const NodeId node : pathIndex.nodes(path)) {
                if (pathIndex.value(path, node).kind == Kind::Group)
                    addRow("path_group", fmt::format("{},{}", pathIndex.recordOf(node) + 1, ids.of(path)));
            }
        }
        for (const auto& [what, count] : m_surprises) {
            std::string subject;
            appendJsonString(subject, what.second);
            addRow("surprise", fmt::format("\"{}\",{},{}", what.first, subject, count));
        }
    }

    /// A row of one of Spark's data files is the inside of a JSON array.
    void addRow(std::string_view table, std::string_view cells)
    {
        m_line.append(m_line.empty() ? "[[\"" : ",[\"").append(table).append("\",").append(cells) += ']';
        if (m_line.size() > bytesPerLine)
            endLine();
    }

    void endLine()
    {
        if (!m_line.empty())
            m_sink(m_line += "]\n");
        m_line.clear();
    }

    const FrozenModel& m_sample;
    const Sink& m_sink;
    const Job& m_job;
    Sql m_sql;
    std::shared_ptr<const Profile> m_profile;
    absl::flat_hash_set<NodeId> m_surplus;
    std::map<std::pair<std::string_view, std::string>, std::uint64_t> m_surprises;
    std::string m_line;
};

} // namespace

void shred(const std::shared_ptr<const Tape>& tape, const SettledReading& reading, const Sink& sink, const Job& job)
{
    std::shared_ptr<const Profile> profile = profileWithWhatFits(tape, reading.settings, job);
    if (profile->settings.type != reading.settings.type)
        profile = withOneType(*profile, "(none)");
    Shredder(reading, sink, job).run(*profile);
}

} // namespace pathlens

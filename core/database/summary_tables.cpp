#include "core/database/table.h"
#include "core/model/column_captions.h"
#include "core/profile/counts/frequency.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/references/reference.h"

namespace pathlens {
namespace {

/// A column of a table whose rows are a plain list.
template <typename Row>
struct ListedColumn {
    VirtualColumn column;
    SqlValue (*read)(const Row& row);
};

struct StatsRow {
    const Profile* profile;
    const PathStats* stats;

    [[nodiscard]] std::uint64_t id() const
    {
        return std::uint64_t{indexOf(stats->type)} * profile->paths().size() + indexOf(stats->path);
    }
    [[nodiscard]] SqlValue type() const { return std::string_view(profile->types[stats->type].name); }
    [[nodiscard]] const Path& path() const { return profile->paths()[stats->path]; }
};

struct MappingRow {
    const View* view;
    const Column* column;
    std::uint64_t position;

    [[nodiscard]] std::uint64_t id() const { return position; }
};

struct ReferenceRow {
    const Paths* paths;
    const Reference* reference;
    ReferenceCounts counts;

    [[nodiscard]] std::uint64_t id() const { return indexOf(reference->path); }
    [[nodiscard]] SqlValue text(PathId path) const { return (*paths)[path].text; }
};

struct RejectedRow {
    std::string_view source;
    std::uint64_t line;
    std::string_view reason;
    std::uint64_t position;

    [[nodiscard]] std::uint64_t id() const { return position; }
};

template <typename Row>
using RowLister = std::function<std::vector<Row>(const Selection&)>;

template <typename Row>
class ListedCursor final : public TableCursor {
public:
    ListedCursor(std::span<const ListedColumn<Row>> columns, RowLister<Row> list)
        : m_columns(columns), m_list(std::move(list))
    {
    }

    void start(const Selection& selection) override
    {
        m_rows = m_list(selection);
        m_taken = 0;
    }
    bool next(const Job& /*job*/) override { return m_taken++ < m_rows.size(); }
    SqlValue cell(std::size_t column) override { return m_columns[column].read(m_rows[m_taken - 1]); }
    [[nodiscard]] std::uint64_t rowId() const override { return m_rows[m_taken - 1].id(); }

private:
    std::span<const ListedColumn<Row>> m_columns;
    RowLister<Row> m_list;
    std::vector<Row> m_rows;
    std::size_t m_taken = 0;
};

template <typename Row>
Table listedTable(std::string_view name, std::span<const ListedColumn<Row>> columns, std::uint64_t rowCount,
                  const RowLister<Row>& list)
{
    Table table{name, {}, rowCount, [=] { return std::make_unique<ListedCursor<Row>>(columns, list); }};
    for (const ListedColumn<Row>& listed : columns)
        table.columns.push_back(listed.column);
    return table;
}

template <std::uint32_t PathStats::*Count>
SqlValue countCell(const StatsRow& row)
{
    return sqlInteger(row.stats->*Count);
}

constexpr auto inventoryColumns = std::to_array<ListedColumn<StatsRow>>({
    {{"record_type", "TEXT", Narrows::RecordType}, [](const StatsRow& row) { return row.type(); }},
    {{"path", "TEXT", Narrows::Path}, [](const StatsRow& row) { return sqlTextOrNull(row.path().text); }},
    {{"class", "TEXT"}, [](const StatsRow& row) { return sqlTextOrNull(className(row.stats->pathClass)); }},
    {{"condition", "TEXT"}, [](const StatsRow& row) { return sqlTextOrNull(row.profile->condition(*row.stats)); }},
    {{"records", "INTEGER"}, countCell<&PathStats::holders>},
    {{"coverage", "REAL"}, [](const StatsRow& row) { return SqlValue(row.stats->coverage()); }},
    {{"filled", "REAL"}, [](const StatsRow& row) { return SqlValue(row.stats->filledShare()); }},
    {{"value_count", "INTEGER"}, countCell<&PathStats::valueCount>},
    {{"null_count", "INTEGER"}, countCell<&PathStats::nullCount>},
    {{"empty_count", "INTEGER"}, countCell<&PathStats::emptyCount>},
    {{"distinct_count", "INTEGER"}, countCell<&PathStats::distinctCount>},
    {{"max_repeat", "INTEGER"}, countCell<&PathStats::maxRepeat>},
    {{"data_type", "TEXT"}, [](const StatsRow& row) { return sqlTextOrNull(dataTypeName(row.stats->dataType.type)); }},
    {{"min", "TEXT"}, [](const StatsRow& row) { return sqlTextOrNull(row.stats->min); }},
    {{"max", "TEXT"}, [](const StatsRow& row) { return sqlTextOrNull(row.stats->max); }},
    {{"type_records", "INTEGER"}, countCell<&PathStats::records>},
    {{"filled_records", "INTEGER"}, countCell<&PathStats::filled>},
    {{"parent_records", "INTEGER"}, countCell<&PathStats::parentHolders>},
    {{"label", "TEXT"}, [](const StatsRow& row) { return sqlTextOrNull(labelOf(*row.profile, row.stats->path)); }},
});

constexpr auto mappingColumns = std::to_array<ListedColumn<MappingRow>>({
    {{"view_name", "TEXT"}, [](const MappingRow& row) { return sqlTextOrNull(row.view->name); }},
    {{"column_name", "TEXT"}, [](const MappingRow& row) { return sqlTextOrNull(row.column->name); }},
    {{"indexed_path", "TEXT"}, [](const MappingRow& row) { return sqlTextOrNull(row.column->indexedPath); }},
    {{"data_type", "TEXT"}, [](const MappingRow& row) { return sqlTextOrNull(dataTypeName(row.column->type.type)); }},
    {{"label", "TEXT"}, [](const MappingRow& row) { return sqlTextOrNull(row.column->label); }},
});

constexpr auto referenceColumns = std::to_array<ListedColumn<ReferenceRow>>({
    {{"path", "TEXT"}, [](const ReferenceRow& row) { return row.text(row.reference->path); }},
    {{"target_path", "TEXT"}, [](const ReferenceRow& row) { return row.text(row.reference->targets.front()); }},
    {{"matched", "INTEGER"}, [](const ReferenceRow& row) { return sqlInteger(row.counts.matched); }},
    {{"unmatched", "INTEGER"}, [](const ReferenceRow& row) { return sqlInteger(row.counts.unmatched); }},
});

constexpr auto rejectedColumns = std::to_array<ListedColumn<RejectedRow>>({
    {{"source", "TEXT"}, [](const RejectedRow& row) { return SqlValue(row.source); }},
    {{"line", "INTEGER"}, [](const RejectedRow& row) { return sqlInteger(row.line); }},
    {{"reason", "TEXT"}, [](const RejectedRow& row) { return SqlValue(row.reason); }},
});

/// By type, and in tree order within each. The record itself shows only where it has a value of its own.
std::vector<StatsRow> statsRows(const Profile& profile, const Selection& selection, bool isByType)
{
    std::vector<StatsRow> rows;
    const auto add = [&](const PathStats* stats) {
        if (stats != nullptr && (stats->path != Paths::record || stats->valueCount > 0))
            rows.push_back({&profile, stats});
    };
    for (const PathId path : selection.path ? std::span(&*selection.path, 1) : profile.paths().inTreeOrder()) {
        if (isByType && selection.type == allTypes) {
            for (const PathStats& stats : profile.inventory.byType(path))
                add(&stats);
        } else {
            add(profile.inventory.find(selection.type, path));
        }
    }
    std::ranges::stable_sort(rows, {}, [](const StatsRow& row) { return row.stats->type; });
    return rows;
}

std::vector<MappingRow> mappingRows(const Model& model)
{
    std::vector<MappingRow> rows;
    for (const View& view : model.views) {
        for (const Column& column : view.columns)
            rows.push_back({&view, &column, rows.size()});
    }
    return rows;
}

std::vector<ReferenceRow> referenceRows(const Profile& profile)
{
    std::vector<ReferenceRow> rows;
    for (const Reference& reference : referencesOf(profile))
        rows.push_back({&profile.paths(), &reference, countMatches(profile, reference)});
    return rows;
}

std::vector<RejectedRow> rejectedRows(const Tape& tape)
{
    std::vector<RejectedRow> rows;
    for (const auto& reject : tape.rejects())
        rows.push_back({reject.source, reject.line, reject.reason, rows.size()});
    return rows;
}

/// Counts one path's values at a time, as the query reaches it.
class FrequencyCursor final : public TableCursor {
public:
    explicit FrequencyCursor(const Profile& profile) : m_profile(profile) {}

    void start(const Selection& selection) override
    {
        m_paths = statsRows(m_profile, selection, true);
        std::erase_if(m_paths, [](const StatsRow& row) { return row.stats->valueCount == 0; });
        m_pathsTaken = 0;
        m_counts.clear();
    }

    bool next(const Job& job) override
    {
        for (++m_rank; m_rank >= m_counts.size(); m_rank = 0) {
            if (m_pathsTaken == m_paths.size())
                return false;
            const PathStats& stats = *m_paths[m_pathsTaken++].stats;
            m_counts = frequencies(m_profile, stats.type, stats.path, job);
        }
        return true;
    }

    SqlValue cell(std::size_t column) override
    {
        const StatsRow& row = m_paths[m_pathsTaken - 1];
        const Frequency& frequency = m_counts[m_rank];
        return std::array{row.type(), sqlTextOrNull(row.path().text), sqlValue(frequency.value),
                          sqlInteger(frequency.count)}[column];
    }

    [[nodiscard]] std::uint64_t rowId() const override
    {
        return m_paths[m_pathsTaken - 1].id() * m_profile.pathIndex->tape().size() + m_rank;
    }

private:
    const Profile& m_profile;
    std::vector<StatsRow> m_paths;
    std::size_t m_pathsTaken = 0;
    std::vector<Frequency> m_counts;
    std::size_t m_rank = 0;
};

} // namespace

std::vector<Table> summaryTables(const Model& model)
{
    const Profile& profile = *model.profile;
    const Tape& tape = profile.pathIndex->tape();
    const std::size_t paths = profile.paths().size();
    return {listedTable<StatsRow>("inventory", inventoryColumns, paths * profile.types.size(),
                                  [&](const Selection& selection) { return statsRows(profile, selection, true); }),
            listedTable<StatsRow>("inventory_all", std::span(inventoryColumns).subspan(1), paths,
                                  [&](const Selection& selection) { return statsRows(profile, selection, false); }),
            {"frequency",
             {inventoryColumns[0].column, inventoryColumns[1].column, {"value", "TEXT"}, {"count", "INTEGER"}},
             tape.size(),
             [&] { return std::make_unique<FrequencyCursor>(profile); }},
            listedTable<MappingRow>("mapping", mappingColumns, paths * profile.types.size(),
                                    [&](const Selection&) { return mappingRows(model); }),
            listedTable<ReferenceRow>("reference", referenceColumns, referencesOf(profile).size(),
                                      [&](const Selection&) { return referenceRows(profile); }),
            listedTable<RejectedRow>("rejected", rejectedColumns, tape.rejects().size(),
                                     [&](const Selection&) { return rejectedRows(tape); })};
}

} // namespace pathlens

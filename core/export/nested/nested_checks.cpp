#include "core/export/nested/nested_checks.h"

#include "core/profile/paths/path_index.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathlens {
namespace {

/// An item's position is that of what holds it times this, and its own index from 1.
constexpr std::uint64_t positionBase = 1'000'003;

/// In a tally of items, the position follows the record's key.
constexpr std::size_t positionColumn = 1;

/// The added columns that depend on the names and the order of the delivery's files.
constexpr std::array<std::string_view, 6> fieldsOfOneExport{"record_id", "parent_record_id", "record_source",
                                                            "source",    "first_record_id",  "last_record_id"};

/// The values of a path that are not NULL as a type. It comes from the profile, never from the writer of the data.
std::uint64_t shownCount(const Profile& profile, PathId path, const ColumnType& type)
{
    const PathStats* stats = profile.inventory.find(allTypes, path);
    if (stats == nullptr)
        return 0;
    // The inventory does not tell an empty text from an empty list, nor count the blanks among numbers.
    if (type.type == DataType::Text && stats->emptyCount == 0)
        return stats->valueCount - stats->nullCount - stats->placeholderCount;
    const PathIndex& pathIndex = *profile.pathIndex;
    std::string buffer;
    return std::ranges::count_if(pathIndex.nodes(path), [&](NodeId node) {
        return profile.includes(pathIndex.recordOf(node)) &&
               standardText(profile.placeholders.realValue(path, pathIndex.value(path, node)), type, buffer);
    });
}

std::uint64_t envelopeValueCount(const Profile& profile)
{
    std::uint64_t count = 0;
    for (const PathId path : profile.paths().inTreeOrder(Paths::envelope)) {
        if (const PathStats* stats = profile.inventory.find(allTypes, path))
            count += stats->valueCount;
    }
    return count;
}

std::size_t arrayCount(const NestedField& field)
{
    std::size_t count = field.isArray ? 1 : 0;
    for (const NestedField& child : field.fields)
        count += arrayCount(child);
    return count;
}

std::string itemPosition(const Sql& sql)
{
    return remainderOf(
        sql, fmt::format("{0}.pathlens_above__ * {1} + {0}.pathlens_index__ + 1", checkedAlias, positionBase));
}

} // namespace

NestedChecks::NestedChecks(const Sql& sql, const Profile& profile, const NestedTable& records,
                           const NestedTable& envelope, const Load& load)
    : m_sql(&sql), m_profile(&profile), m_loaded(sql, profile, load, 1 + arrayCount(records.row))
{
    const LoadedTable table{records.object.name, "record_id"};
    CheckedRows rows = m_loaded.tableRows(table);
    rows.rowCount = profile.records().size();
    Scope scope =
        open(records.row,
             fmt::format("SELECT {}.*, {}, {} AS pathlens_above__, -1 AS pathlens_index__ FROM {}", checkedAlias,
                         m_loaded.recordColumns(), sql.cast("0", {DataType::Integer}), m_loaded.from(table)),
             std::move(rows));
    addItem(records.row, sql.prefixed(table.name), {}, scope);
    close(std::move(scope));

    rows = m_loaded.tableRows({envelope.object.name});
    rows.rowCount = envelopeValueCount(profile);
    scope = open(envelope.row, {}, std::move(rows));
    addItem(envelope.row, sql.prefixed(envelope.object.name), {}, scope);
    close(std::move(scope));
}

NestedChecks::Scope NestedChecks::open(const NestedField& field, std::string query, CheckedRows rows)
{
    const auto tally = static_cast<std::uint32_t>(m_tallies.size());
    m_tallies.emplace_back();
    m_places[&field] = {tally};
    return {tally, std::move(query), std::move(rows)};
}

void NestedChecks::close(Scope scope)
{
    m_tallies[scope.tally] = std::make_shared<Tally>(*m_sql, std::move(scope.rows));
}

void NestedChecks::addItem(const NestedField& field, const std::string& name, const std::string& item, Scope& scope)
{
    for (const NestedField& child : field.fields) {
        const std::string member =
            item.empty() ? fmt::format("{}.{}", checkedAlias, m_sql->name(child.name))
                         : fillPattern(nestedDialectOf(m_sql->dialect()).member, item, m_sql->name(child.name));
        m_places[&child] = {scope.tally};
        if (const NestedField& shown = child.isBareMap() ? child.fields.front() : child; shown.isArray)
            addArray(shown, fmt::format("{}.{}[]", name, child.name), member, scope);
        else
            addItem(shown, fmt::format("{}.{}", name, child.name), member, scope);
    }
    if (!field.fields.empty())
        return;
    const bool isAdded = field.kind == FieldKind::Added;
    const bool isSummed = !isAdded || std::ranges::count(fieldsOfOneExport, field.name) == 0;
    m_places[&field] = {scope.tally, static_cast<std::uint32_t>(scope.rows.columns.size())};
    scope.rows.columns.push_back({name, item, isSummed ? CellForm(*m_sql, field.type).keepingNul() : CellForm()});
    if (!isAdded && !field.isSuperseded)
        m_valueFields.push_back(&field);
}

void NestedChecks::addArray(const NestedField& field, const std::string& name, const std::string& array,
                            const Scope& outer)
{
    const std::string carried = fmt::format("{0}.pathlens_key__, {0}.pathlens_id__, {1} AS pathlens_above__",
                                            checkedAlias, itemPosition(*m_sql));
    const std::string query =
        fmt::format(fmt::runtime(nestedDialectOf(m_sql->dialect()).items), fmt::arg("carried", carried),
                    fmt::arg("array", array), fmt::arg("from", fmt::format("({}) {}", outer.query, checkedAlias)));
    Scope scope = open(field, query, m_loaded.queryRows(name, query));
    scope.rows.columns.push_back({"the positions in " + name, itemPosition(*m_sql),
                                  m_loaded.knowsPositions() ? CellForm(*m_sql, {DataType::Integer}) : CellForm(),
                                  m_loaded.knowsPositions()});
    addItem(field, name, fmt::format("{}.v", checkedAlias), scope);
    close(std::move(scope));
}

RowSummer& NestedChecks::Summer::summerOf(Place place)
{
    std::optional<RowSummer>& summer = m_summers[place.tally];
    return summer ? *summer : summer.emplace(*m_checks->m_tallies[place.tally]);
}

void NestedChecks::Summer::startItem(std::size_t index)
{
    m_positions.push_back((m_positions.back() * positionBase + index + 1) % checksumModulus);
}

void NestedChecks::Summer::endItem(Place array)
{
    summerOf(array).addNumber(positionColumn, CellForm::number(m_positions.back()));
    m_positions.pop_back();
    endRow(array);
}

void NestedChecks::addTo(std::vector<Check>& checks) const
{
    m_loaded.addTo(checks);
    checks.insert(checks.end(), m_tallies.begin(), m_tallies.end());
}

void NestedChecks::finish(const Job& job) const
{
    parallelFor(job, m_valueFields.size(), [&](std::size_t at, unsigned) {
        const NestedField& field = *m_valueFields[at];
        std::uint64_t count = 0;
        for (const PathId path : field.paths)
            count += shownCount(*m_profile, path, field.type);
        const Place place = placeOf(field);
        m_tallies[place.tally]->expectCount(place.column, count);
    });
}

} // namespace pathlens

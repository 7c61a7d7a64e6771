#include "core/database/coverage_queries.h"

#include "core/filter/filter_values.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/references/reference.h"
#include "core/summary/matrix.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

constexpr std::string_view untypedName = "(none)";

std::string selectorValueSql(const Profile& profile, PathId path, bool dropsPrefix)
{
    const std::string value = "trim(value, char(32, 9, 10, 13))";
    const Name name = profile.pathIndex->tape().names()[profile.paths()[path].name];
    const bool isTypeName = name.local == "type" && name.uri == instanceNamespace;
    return isTypeName && dropsPrefix ? fmt::format("substr({0}, instr({0}, ':') + 1)", value) : value;
}

std::string pathListSql(const Profile& profile, std::span<const PathId> paths)
{
    std::vector<std::string_view> texts;
    for (const PathId path : paths)
        texts.emplace_back(profile.paths()[path].text);
    return fmt::format("({})", sqlLiterals(texts));
}

/// The condition that keeps the rows of the matrix.
std::string isMatrixPathSql(const Profile& profile, std::optional<std::span<const PathId>> listed = {})
{
    if (listed)
        return "path IN " + pathListSql(profile, *listed);
    std::vector<PathId> skipped;
    for (const PathId id : profile.paths().inTreeOrder()) {
        if (profile.paths()[id].namesPair || (id == Paths::record && !profile.paths()[id].hasValues))
            skipped.push_back(id);
    }
    return "path NOT IN " + pathListSql(profile, skipped);
}

std::string andOfTypeSql(const Profile& profile, TypeId type)
{
    return type == allTypes ? "" : " AND record_type = " + sqlLiteral(profile.types[type].name);
}

} // namespace

Filter selecting(const Profile& profile, PathId path, std::string_view text)
{
    const Path& step = profile.paths()[path];
    const std::string name = shortNameOf(profile, path);
    const Filter filter{fmt::format("{} = {}", name, shownValue(profile, path, text)),
                        fmt::format("SELECT record_id FROM path_value WHERE path = {} AND {} {} {}",
                                    sqlLiteral(step.text),
                                    selectorValueSql(profile, path, text.find(':') == std::string_view::npos),
                                    text.empty() ? "<>" : "=", sqlLiteral(text))};
    return text.empty() ? negated(filter, name + " has no value") : filter;
}

Filter inGroup(const Profile& grouped, TypeId group)
{
    if (group == allTypes)
        return ofType(grouped, allTypes);
    const std::string& name = grouped.types[group].name;
    if (!grouped.typePath)
        return withRecords(name, grouped.records(group));
    Filter filter = selecting(grouped, *grouped.typePath, writtenTypeName(grouped, group));
    if (name != untypedName)
        return filter;
    // A value that is spelled like the missing one shares its column.
    const Filter missing = selecting(grouped, *grouped.typePath, {});
    return {missing.label, missing.sql + "\nUNION " + filter.sql};
}

std::string matrixSql(const Profile& profile, bool differencesOnly, std::optional<std::span<const PathId>> paths)
{
    std::string sql =
        "SELECT path, record_type, class, records, type_records, coverage, filled\nFROM inventory\nWHERE " +
        isMatrixPathSql(profile, paths);
    if (differencesOnly) {
        sql += fmt::format("\n  AND path IN (SELECT path FROM inventory GROUP BY path\n"
                           "    HAVING count(*) < {0} OR min(class) <> max(class)\n"
                           "      OR max(coverage) - min(coverage) >= {1} OR max(filled) - min(filled) >= {1})",
                           profile.types.size(), notableSpread);
    }
    return sql + "\nORDER BY path, record_type";
}

std::string groupedMatrixSql(const Profile& grouped, std::optional<std::span<const PathId>> paths)
{
    if (!grouped.typePath)
        return {};
    const bool dropsPrefix = std::ranges::none_of(
        grouped.types, [](const RecordType& type) { return type.name.find(':') != std::string::npos; });
    return fmt::format("WITH grouped AS MATERIALIZED (\n"
                       "  SELECT record_id, nullif({}, '') AS name FROM path_value WHERE path = {})\n"
                       "SELECT path, coalesce(name, {}) AS value, count(DISTINCT record_id) AS records\n"
                       "FROM presence LEFT JOIN grouped USING (record_id)\nWHERE {}\nGROUP BY 1, 2",
                       selectorValueSql(grouped, *grouped.typePath, dropsPrefix),
                       sqlLiteral(grouped.paths()[*grouped.typePath].text), sqlLiteral(untypedName),
                       isMatrixPathSql(grouped, paths));
}

std::string variantsSql(const Profile& profile, TypeId type)
{
    return fmt::format("SELECT record_type, condition, path, records, type_records\nFROM inventory\n"
                       "WHERE class = 'variant'{}\nORDER BY 1, 2, 3",
                       andOfTypeSql(profile, type));
}

std::string distributionSql(const Profile& profile, TypeId type)
{
    return fmt::format("SELECT filled * 10 / {} * 10 AS from_percent, count(*) AS paths\n"
                       "FROM (SELECT sum(filled_records) AS filled FROM inventory\n  WHERE {}{} GROUP BY path)\n"
                       "GROUP BY 1 ORDER BY 1",
                       profile.records(type).size(), isMatrixPathSql(profile), andOfTypeSql(profile, type));
}

std::string completenessSql(const Profile& profile)
{
    return fmt::format("SELECT record_type, count(*) AS paths, sum(records) AS present, sum(filled_records) AS filled\n"
                       "FROM inventory\nWHERE value_count > 0 AND {}\nGROUP BY 1 ORDER BY max(type_records) DESC, 1",
                       isMatrixPathSql(profile));
}

} // namespace pathlens

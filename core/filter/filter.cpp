#include "core/filter/filter.h"

#include "core/base/sqlite_text.h"
#include "core/base/text.h"
#include "core/filter/filter_values.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/references/reference.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

/// On lines of its own, so that a comment at its end hides nothing.
std::string asSubquery(std::string_view sql)
{
    sql = trimmed(sql);
    sql.remove_suffix(sql.ends_with(';') ? 1 : 0);
    return sql.find("--") == std::string_view::npos ? fmt::format("({})", sql) : fmt::format("(\n{}\n)", sql);
}

} // namespace

std::string combinedSql(std::span<const Filter> filters)
{
    if (filters.size() == 1)
        return filters.front().sql;
    std::string sql = "SELECT record_id FROM record";
    for (const Filter& filter : filters)
        sql +=
            fmt::format("\n{} record_id IN {}", &filter == filters.data() ? "WHERE" : "  AND", asSubquery(filter.sql));
    return sql;
}

std::string recordCountText(const Profile& profile)
{
    const std::size_t kept = profile.records().size();
    const std::string all = formatCount(profile.pathIndex->recordCount(), "record");
    return kept == profile.pathIndex->recordCount() ? all : fmt::format("{} of {} (filtered)", formatCount(kept), all);
}

std::string sqlLiteral(std::string_view text)
{
    std::string literal;
    appendSqliteLiteral(literal, text);
    return literal;
}

Filter ofType(const Profile& profile, TypeId type)
{
    if (type == allTypes)
        return {"all types", "SELECT record_id FROM record"};
    const std::string& name = profile.types[type].name;
    return {"type " + name, "SELECT record_id FROM record WHERE record_type = " + sqlLiteral(name)};
}

Filter withRecords(std::string label, std::span<const RecordIndex> records)
{
    std::string ids;
    for (const RecordIndex record : records)
        ids += fmt::format("{}{}", ids.empty() ? "" : ", ", record + 1);
    return {std::move(label), fmt::format("SELECT record_id FROM record WHERE record_id IN ({})", ids), {}, true};
}

Filter havingPath(const Profile& profile, PathId path)
{
    const Path& step = profile.paths()[path];
    return {fmt::format("has {}", shortNameOf(profile, path)),
            "SELECT record_id FROM presence WHERE path = " + sqlLiteral(step.text)};
}

Filter lackingPath(const Profile& profile, PathId path)
{
    return negated(havingPath(profile, path), fmt::format("lacks {}", shortNameOf(profile, path)));
}

Filter whereValue(const Profile& profile, PathId path, std::string_view predicate, std::string_view condition)
{
    const std::string values = fmt::format("path = {} AND {}", sqlLiteral(profile.paths()[path].text), condition);
    return {fmt::format("{} {}", shortNameOf(profile, path), predicate),
            "SELECT record_id FROM path_value WHERE " + values, values};
}

Filter havingValue(const Profile& profile, PathId path, Value value)
{
    if (value.hasText())
        return whereValue(profile, path, fmt::format("= {}", shownValue(profile, path, value.text)),
                          "value = " + sqlLiteral(value.text));
    return whereValue(profile, path, fmt::format("is {}", kindName(value.kind)),
                      "kind = " + sqlLiteral(kindName(value.kind)));
}

Filter negated(const Filter& filter, std::string label)
{
    return {std::move(label),
            "SELECT record_id FROM record WHERE record_id NOT IN " + asSubquery(filter.sql),
            {},
            filter.listsRecordIds};
}

Filter narrowed(const Filter& filter, const Filter& further)
{
    return {filter.label, combinedSql(std::array{filter, further}), filter.values,
            filter.listsRecordIds || further.listsRecordIds};
}

} // namespace pathlens

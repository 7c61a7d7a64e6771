#include "core/export/folder/scripts.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathlens {
namespace {

/// SQLite allows 500 terms in a UNION.
constexpr std::size_t mostUnionTerms = 100;

std::string transaction(const Sql& sql, const Blueprint& blueprint, std::string_view heading, std::string_view body)
{
    std::vector<std::string> names = blueprint.otherNames;
    for (const auto* objects : {&blueprint.tables, &blueprint.views}) {
        for (const SqlObject& object : *objects)
            names.push_back(object.name);
    }
    return claimingScript(sql, names, heading, body);
}

std::string tablesScript(const Sql& sql, const Blueprint& blueprint)
{
    std::string body;
    for (const SqlObject& table : blueprint.tables)
        body += '\n' + sql.dialect().createTable(sql, table);
    return transaction(sql, blueprint, "Creates the tables that are missing.", body);
}

/// Views and data share a transaction because the views hold path ids, which mean something else in another export.
std::string viewsAndDataScript(const Sql& sql, const Blueprint& blueprint)
{
    if (!blueprint.ownLoad.empty())
        return transaction(sql, blueprint, "Loads the delivery into the tables.", blueprint.ownLoad);
    const Dialect& dialect = sql.dialect();
    std::string views =
        "\n-- Drop the outdated views of an earlier export.\n" + dialect.retireViews(sql, blueprint.views);
    for (const SqlObject& view : blueprint.views)
        views += '\n' + dialect.createView(sql, view);
    std::string data;
    for (const auto step : {dialect.stage, dialect.load}) {
        for (const SqlObject& table : blueprint.tables)
            data += step == nullptr ? "" : '\n' + step(sql, table, dataFileName(dialect, table));
    }
    if (dialect.loadsFirst)
        return transaction(sql, blueprint, "Replaces the data, then the views. If it fails, run it again.",
                           data + views + blueprint.afterLoad);
    return transaction(sql, blueprint, "Replaces the views and the data together, or changes nothing.",
                       views + data + blueprint.afterLoad);
}

std::string unionOf(std::span<const std::string> queries)
{
    if (queries.size() <= mostUnionTerms)
        return fmt::format("SELECT subject, expected, actual FROM (\n{}\n) counts",
                           fmt::join(queries, "\nUNION ALL\n"));
    std::vector<std::string> groups;
    for (std::size_t first = 0; first < queries.size(); first += mostUnionTerms)
        groups.push_back(unionOf(queries.subspan(first, std::min(mostUnionTerms, queries.size() - first))));
    return unionOf(groups);
}

std::string verifyScript(const Sql& sql, std::span<const std::string> counts, std::string_view with)
{
    const Quirks& quirks = sql.dialect().quirks;
    std::string statements;
    const std::size_t inStatement = quirks.verifiesOneByOne ? 1 : counts.size();
    for (std::size_t first = 0; first < counts.size(); first += inStatement) {
        const std::string query = unionOf(counts.subspan(first, inStatement));
        // The tables of the WITH clause have names that start so.
        const bool needsWith = query.find("pathlens_") != std::string::npos;
        statements += fmt::format("{}{}\nWHERE expected <> actual;\n", needsWith ? with : "", query);
    }
    return fmt::format("-- One row for each count that differs from what Pathlens saw. No rows: everything arrived.\n"
                       "{}{}{}{}",
                       quirks.verifyStart, statements, sql.dialect().batchEnd, quirks.verifyEnd);
}

} // namespace

std::string claimingScript(const Sql& sql, std::span<const std::string> names, std::string_view heading,
                           std::string_view body)
{
    const Dialect& dialect = sql.dialect();
    return fmt::format("-- {}\n-- Written by Pathlens for {}. Run it from this folder; README.md says how.\n{}\n"
                       "-- Stop if one of the names belongs to something that Pathlens did not make.\n{}{}\n{}",
                       heading, dialect.target.title, dialect.begin, dialect.claim(sql, names), body, dialect.commit);
}

std::vector<TextFile> writeScripts(const Sql& sql, const Blueprint& blueprint)
{
    return withCheck(sql,
                     {{"01_tables.sql", tablesScript(sql, blueprint)},
                      {"02_views_and_data.sql", viewsAndDataScript(sql, blueprint)}},
                     blueprint.counts, blueprint.countsWith);
}

std::vector<TextFile> withCheck(const Sql& sql, std::vector<TextFile> files, std::span<const std::string> counts,
                                std::string_view with)
{
    files.push_back({"checks/verify.sql", verifyScript(sql, counts, with)});
    if (const std::string_view runner = sql.dialect().quirks.runner; !runner.empty())
        files.push_back({"run.sh", std::string(runner)});
    return files;
}

} // namespace pathlens

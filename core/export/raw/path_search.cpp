#include "core/export/raw/path_search.h"

#include "core/export/folder/shown_paths.h"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>

namespace pathlens {
namespace {

/// How a recursive query goes from the node `w.node` to each of its children, `c`.
struct WalkSyntax {
    std::string_view target;
    Format format = Format::Json;
    std::string_view root; ///< The node of the column `{0}`.
    std::string_view children;
    std::string_view key; ///< NULL for an array's item or a run of text. In XML it is `{uri}name`, or `@{uri}name`.
    std::string_view isContainer;
    std::string_view node;
    std::string_view text;
    std::string_view asPath = "{0}"; ///< Gives the first path, and each later one, the same type.
    std::string_view with = "WITH RECURSIVE";
};

constexpr std::string_view sqlServerPath = "CAST({0} AS nvarchar(max)) COLLATE Latin1_General_BIN2";

constexpr std::array walkSyntaxes{
    WalkSyntax{.target = "sqlite",
               .root = "{0}",
               .children = "JOIN json_each(w.node) c",
               .key = "CASE typeof(c.key) WHEN 'text' THEN c.key END",
               .isContainer = "c.type IN ('array', 'object')",
               .node = "c.value",
               .text = "c.atom"},
    WalkSyntax{.target = "postgres",
               .root = "CAST({0} AS json)",
               .children = R"(CROSS JOIN LATERAL (
        SELECT key, value FROM json_each(CASE json_typeof(w.node) WHEN 'object' THEN w.node END)
        UNION ALL SELECT NULL, value FROM json_array_elements(CASE json_typeof(w.node) WHEN 'array' THEN w.node END)
    ) c)",
               .key = "c.key",
               .isContainer = "json_typeof(c.value) IN ('array', 'object')",
               .node = "c.value",
               .text = "c.value #>> '{}'"},
    WalkSyntax{.target = "postgres",
               .format = Format::Xml,
               .root = "CAST({0} AS xml)",
               .children = R"(CROSS JOIN XMLTABLE('/*/@* | /*/* | /*/text()[normalize-space()]' PASSING w.node COLUMNS
        name text PATH 'concat(substring("@", 1, not(self::* or self::text())), "{", namespace-uri(), "}", local-name())',
        node xml PATH 'self::*[* or @*]',
        value text PATH 'normalize-space(self::node()[not(*)])') c)",
               .key = "NULLIF(REPLACE(c.name, '{}', ''), '')",
               .isContainer = "c.node IS NOT NULL",
               .node = "c.node",
               .text = "c.value"},
    WalkSyntax{.target = "duckdb",
               .root = "CAST({0} AS JSON)",
               .children = "CROSS JOIN json_each(w.node) c",
               .key = "CASE WHEN NOT starts_with(c.fullkey, '$[') THEN c.key END",
               .isContainer = "c.type IN ('ARRAY', 'OBJECT')",
               .node = "c.value",
               .text = "json_extract_string(c.value, '$')"},
    WalkSyntax{.target = "mysql",
               .root = "JSON_EXTRACT({0}, '$')",
               .children = "JOIN JSON_TABLE(CASE JSON_TYPE(w.node) WHEN 'ARRAY' THEN w.node ELSE JSON_EXTRACT(w.node, "
                           "'$.*') END,\n        '$[*]' COLUMNS (n FOR ORDINALITY, v JSON PATH '$')) c",
               .key = "JSON_UNQUOTE(JSON_EXTRACT(JSON_KEYS(w.node), CONCAT('$[', c.n - 1, ']'))) COLLATE utf8mb4_bin",
               .isContainer = "JSON_TYPE(c.v) IN ('ARRAY', 'OBJECT')",
               .node = "c.v",
               .text = "CASE WHEN JSON_TYPE(c.v) <> 'NULL' THEN JSON_UNQUOTE(c.v) END",
               .asPath = "CAST({0} AS CHAR(100000))"},
    WalkSyntax{.target = "sqlserver",
               .root = "N'[' + CAST({0} AS nvarchar(max)) + N']'",
               .children = "CROSS APPLY OPENJSON(w.node) c",
               .key = "CASE LEFT(w.node, 1) WHEN N'{' THEN c.[key] END",
               .isContainer = "c.type IN (4, 5)",
               .node = "c.value",
               .text = "c.value",
               .asPath = sqlServerPath,
               .with = "WITH"},
    WalkSyntax{.target = "sqlserver",
               .format = Format::Xml,
               .root = "CAST({0} AS xml)",
               .children = R"(CROSS APPLY (
        SELECT x.v.value('concat("{", namespace-uri(.), "}", local-name(.))', 'nvarchar(max)') AS name,
            x.v.exist('(*, @*)') AS is_group, x.v.query('.') AS node, x.v.value('text()[1]', 'nvarchar(max)') AS text_value
        FROM w.node.nodes('/*/*') AS x (v)
        UNION ALL
        SELECT x.v.value('concat("@{", namespace-uri(.), "}", local-name(.))', 'nvarchar(max)'), 0, NULL,
            x.v.value('.', 'nvarchar(max)')
        FROM w.node.nodes('/*/@*') AS x (v)
        UNION ALL
        SELECT NULL, 0, NULL, x.v.value('.', 'nvarchar(max)') FROM w.node.nodes('/*/text()') AS x (v)
    ) c)",
               .key = "REPLACE(c.name, N'{}', N'')",
               .isContainer = "c.is_group = 1",
               .node = "c.node",
               .text = "REPLACE(REPLACE(REPLACE(c.text_value, NCHAR(9), N''), NCHAR(10), N''), NCHAR(13), N'')",
               .asPath = sqlServerPath,
               .with = "WITH"},
    WalkSyntax{.target = "snowflake",
               .root = "PARSE_JSON({0})",
               .children = ", LATERAL FLATTEN(INPUT => w.node) c",
               .key = "c.key",
               .isContainer = "TYPEOF(c.value) IN ('ARRAY', 'OBJECT')",
               .node = "c.value",
               .text = "CAST(c.value AS VARCHAR)",
               .asPath = "CAST({0} AS VARCHAR)"},
    WalkSyntax{.target = "bigquery",
               .root = "PARSE_JSON({0}, wide_number_mode => 'round')",
               .children = "LEFT JOIN UNNEST(JSON_KEYS(w.node, 1)) AS member\n"
                           "    LEFT JOIN UNNEST(JSON_QUERY_ARRAY(w.node)) AS item\n"
                           "    CROSS JOIN UNNEST([COALESCE(item, w.node[TRIM(member, '\"')])]) AS c",
               .key = "TRIM(member, '\"')",
               .isContainer = "JSON_TYPE(c) IN ('array', 'object')",
               .node = "c",
               .text = "JSON_VALUE(c)"},
};

/// The walk spells a path without its lists and pairs, and with `*` for any member of a map.
class PathSearcher {
public:
    PathSearcher(const RawLayout& layout, const WalkSyntax& syntax)
        : m_layout(&layout), m_sql(layout.sql), m_syntax(&syntax), m_spellings(layout.model->profile->paths().size())
    {
        const Paths& paths = layout.model->profile->paths();
        std::vector<PathId> ids(paths.inTreeOrder().begin(), paths.inTreeOrder().end());
        // The pairs of a fold share a spelling, so all maps of one depth must be known before the next.
        std::ranges::stable_sort(ids, {}, [&](PathId id) { return paths[id].depth; });
        for (const PathId id : ids) {
            if (id != Paths::record)
                m_spellings[id] = m_spellings[paths[id].parent] + stepTo(id, m_spellings[paths[id].parent]);
            if (std::ranges::any_of(paths[id].children,
                                    [&](PathId child) { return paths[child].kind == StepKind::Member; }))
                m_maps.insert(m_spellings[id]);
        }
    }

    [[nodiscard]] std::string withClause() const
    {
        return fmt::format(
            R"({0} pathlens_walk AS (
    SELECT {1} AS type_id, {2} AS walked, {3} AS node, 0 AS is_value FROM {4} r
    UNION ALL
    SELECT w.type_id,
        {5},
        CASE WHEN {6} THEN {7} END,
        CASE WHEN {6} THEN 0 WHEN {8} <> '' THEN 1 ELSE 0 END
    FROM pathlens_walk w
    {9}
    WHERE w.node IS NOT NULL
)
)",
            m_syntax->with, m_layout->loads() ? "r.type_id" : "0", filled(m_syntax->asPath, m_sql->text("")),
            filled(m_syntax->root, "r." + (m_layout->loads() ? "document" : m_sql->name(m_layout->existing.column))),
            m_layout->name(RawTable::Record), filled(m_syntax->asPath, joined("w.walked", stepSql())),
            m_syntax->isContainer, m_syntax->node, m_syntax->text, m_syntax->children);
    }

    [[nodiscard]] std::string query() const
    {
        std::string cases;
        for (const std::string& ending : endingsWithoutValue())
            cases += fmt::format("\n    WHEN walked LIKE {} THEN 1", m_sql->text("%/" + ending));
        for (const auto& [types, spellings] : spellingsByTypes()) {
            cases += fmt::format("\n    WHEN {}walked IN ({}) THEN 1",
                                 types.empty() ? "" : fmt::format("type_id IN ({}) AND ", fmt::join(types, ", ")),
                                 m_sql->texts(spellings));
        }
        return fmt::format(R"(SELECT {} AS subject, 0 AS expected, SUM(n) AS actual
FROM (SELECT type_id, walked, COUNT(*) AS n FROM pathlens_walk WHERE is_value = 1 GROUP BY type_id, walked) found
{}GROUP BY walked)",
                           joined(m_sql->text("values in no view at "), "COALESCE(NULLIF(walked, ''), '/')"),
                           cases.empty() ? "" : fmt::format("WHERE CASE{}\n    ELSE 0 END = 0\n", cases));
    }

private:
    [[nodiscard]] bool isXml() const { return m_syntax->format == Format::Xml; }

    [[nodiscard]] std::string joined(std::string_view first, std::string_view second) const
    {
        return fmt::format("{} {} {}", first, m_sql->dialect().concatenation, second);
    }

    /// What a path adds to its parent's spelling. It is `stepSql`, for the paths that Pathlens saw.
    [[nodiscard]] std::string stepTo(PathId id, const std::string& parent) const
    {
        const Shape& shape = m_layout->shapes[id];
        if (shape.isMember)
            return "/*";
        if (shape.isKey || shape.name.role == Role::Item || (m_layout->hasXmlNames && shape.key() == "#text"))
            return {};
        const std::string key =
            isXml() ? fmt::format("{}{}{}", shape.name.role == Role::Attribute ? "@" : "",
                                  shape.name.uri.empty() ? "" : fmt::format("{{{}}}", shape.name.uri), shape.name.local)
                    : absl::StrReplaceAll(shape.key(), {{"/", "//"}});
        return m_maps.contains(parent) && !(m_layout->hasXmlNames && key.starts_with('@')) ? "/*" : '/' + key;
    }

    [[nodiscard]] std::string stepSql() const
    {
        const std::string_view key = m_syntax->key;
        std::string cases = m_layout->hasXmlNames ? fmt::format("COALESCE({}, '#text') = '#text' THEN ''", key)
                                                  : fmt::format("{} IS NULL THEN ''", key);
        if (!m_maps.empty()) {
            cases += fmt::format("\n        WHEN w.walked IN ({}){} THEN '/*'",
                                 m_sql->texts(std::vector(m_maps.begin(), m_maps.end())),
                                 m_layout->hasXmlNames ? fmt::format(" AND {} NOT LIKE '@%'", key) : "");
        }
        return fmt::format("CASE WHEN {}\n        ELSE {} END", cases,
                           joined("'/'", isXml() ? std::string(key) : fmt::format("REPLACE({}, '/', '//')", key)));
    }

    /// Patterns for the attributes that only say how to read their element.
    [[nodiscard]] std::vector<std::string> endingsWithoutValue() const
    {
        if (isXml())
            return {fmt::format("@{{{}}}nil", instanceNamespace), "@{http://www.w3.org/XML/1998/namespace}space"};
        return m_layout->hasXmlNames ? std::vector<std::string>{"@xsi:nil", "@xmlns%"} : std::vector<std::string>();
    }

    /// The paths that views show, by the types for which they do. No type stands for all, as in an existing table,
    /// which has no column for the type.
    [[nodiscard]] std::map<std::set<std::uint32_t>, std::vector<std::string>> spellingsByTypes() const
    {
        std::map<std::string, std::set<std::uint32_t>> typesOf;
        for (const auto& [type, path] : shownPaths(*m_layout->model))
            typesOf[m_spellings[path]].insert(indexOf(m_layout->loads() ? type : allTypes));
        std::map<std::set<std::uint32_t>, std::vector<std::string>> groups;
        for (const auto& [spelling, types] : typesOf)
            groups[types.contains(indexOf(allTypes)) ? std::set<std::uint32_t>() : types].push_back(spelling);
        return groups;
    }

    const RawLayout* m_layout;
    const Sql* m_sql;
    const WalkSyntax* m_syntax;
    IdVector<PathId, std::string> m_spellings;
    std::set<std::string> m_maps;
};

} // namespace

std::optional<PathSearch> searchUnshownPaths(const RawLayout& layout)
{
    const auto* syntax = std::ranges::find_if(walkSyntaxes, [&](const WalkSyntax& each) {
        return each.target == layout.syntax->target && each.format == layout.syntax->format;
    });
    if (syntax == walkSyntaxes.end())
        return std::nullopt;
    const PathSearcher searcher(layout, *syntax);
    return PathSearch{searcher.withClause(), searcher.query()};
}

} // namespace pathlens

#include "core/export/targets/sqlserver_documents.h"

namespace pathlens {
namespace {

/// Of the type `xml`, and of the JSON that its functions parse.
constexpr std::size_t sqlServerLevels = 128;

constexpr std::string_view sqlServerPath = "CAST({0} AS nvarchar(max)) COLLATE Latin1_General_BIN2";

constexpr WalkSyntax sqlServerJsonWalk{.root = "N'[' + CAST({0} AS nvarchar(max)) + N']'",
                                       .children = "CROSS APPLY OPENJSON(w.node) c",
                                       .key = "CASE LEFT(w.node, 1) WHEN N'{' THEN c.[key] END",
                                       .isContainer = "c.type IN (4, 5)",
                                       .node = "c.value",
                                       .text = "c.value",
                                       .asPath = sqlServerPath,
                                       .with = "WITH"};

constexpr WalkSyntax sqlServerXmlWalk{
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
    .with = "WITH"};

constexpr TextPatterns sqlServerTexts{
    "TRIM(CONCAT(N' ', NCHAR(9), NCHAR(10), NCHAR(13)) FROM {0})",
    // TRY_CAST fails at a text past 4,000 characters.
    "TRY_CAST(LEFT({0}, 4000) AS float) IS NOT NULL AND LEN({0}) <= 4000 AND {0} "
    "LIKE N'%[0-9]' AND {0} NOT LIKE N'%[^-+.eE0-9]%' AND "
    "{0} NOT LIKE N'+%' AND {0} NOT LIKE N'0[0-9]%' AND {0} NOT LIKE N'-0[0-9]%'",
    "SUBSTRING({0}, {1}, {2})", "{0} COLLATE Latin1_General_BIN2", "CASE WHEN DATALENGTH({0}) > 0 THEN {0} END",
    "COALESCE(CAST(CAST(CASE WHEN {1} THEN {2} END AS int) AS nvarchar(max)), {0})",
    // LTRIM takes characters only from SQL Server 2022 on.
    "SUBSTRING({0}, PATINDEX(N'%[^' + {1} + N']%', ({0} + N'x') COLLATE Latin1_General_BIN2), 4000)",
    "LEFT({0}, LEN({0} + N'x') - PATINDEX(N'%[^' + {1} + N']%', (REVERSE({0}) + N'x') COLLATE Latin1_General_BIN2))"};

} // namespace

constexpr DocumentSyntax sqlServerXml{
    .format = Format::Xml,
    .columnType = "xml",
    .open = "CAST({0} AS xml)",
    .rows = "{1} {0}.nodes({2}) AS i (v)",
    .inner = "CROSS APPLY",
    .outer = "OUTER APPLY",
    .ordinal = "i.v.value({0}, 'bigint')",
    .texts = sqlServerTexts,
    .nodes = XPathPatterns{.self = "/*",
                           .text = "{0}.value({1}, 'nvarchar(max)')",
                           .row = "i.v.query('.')",
                           .isNotBlank = R"(. != " ")",
                           .isXQuery = true},
    .losses = {.keepsLayout = true},
    .deepest = sqlServerLevels,
    .escapesBlankText = true,
    .walk = &sqlServerXmlWalk,
};

// JSON_VALUE gives NULL past 4,000 characters, and JSON_QUERY for a scalar, so all goes through OPENJSON.
#define PATHLENS_OPENJSON_NODE(row)                                                                                    \
    "CASE " row ".type WHEN 0 THEN N'null' WHEN 1 THEN N'\"' + STRING_ESCAPE(" row ".value, 'json') + N'\"' ELSE " row \
    ".value END"

constexpr DocumentSyntax sqlServerJson{
    .open = "LTRIM({0})",
    .rows = "{1} OPENJSON({0}) i",
    .inner = "CROSS APPLY",
    .outer = "OUTER APPLY",
    .ordinal = "CAST(i.[key] AS bigint) + 1",
    .texts = sqlServerTexts,
    .nodes =
        TreePatterns{
            .step = quotedStep,
            .text = "(SELECT v FROM OPENJSON(N'[' + {0} + N']') WITH (v nvarchar(max) {1}))",
            .member = "(SELECT " PATHLENS_OPENJSON_NODE(
                "{2}") " FROM OPENJSON(N'[' + {0} + N']') WITH (o nvarchar(max) "
                       "'$' AS JSON) {2}o CROSS APPLY OPENJSON({2}o.o) {2} WHERE {2}.[key] = {1} "
                       "AND DATALENGTH({2}.[key]) = DATALENGTH({1}))",
            .isArray = "LEFT({0}, 1) = N'['",
            .isNull = "{0} = N'null'",
            .list = "(SELECT CASE LEFT(v, 1) WHEN N'[' THEN v ELSE N'[' + v + N']' END FROM (SELECT {0} AS v) {2})",
            .item = "(SELECT " PATHLENS_OPENJSON_NODE("{2}") " FROM OPENJSON({0}) {2} WHERE {2}.[key] = N'{1}')",
            .pick =
                "(SELECT " PATHLENS_OPENJSON_NODE("{2}") " FROM OPENJSON({0}) {2} WHERE {1} ORDER BY CAST({2}.[key] AS "
                                                         "int) OFFSET {3} ROWS FETCH NEXT 1 ROWS ONLY)",
            .tested = "CASE {0}.type WHEN 5 THEN {0}.value END",
            .entries = "(SELECT N'[' + STRING_AGG(N'{{\"k\":\"' + STRING_ESCAPE({2}.[key], 'json') COLLATE "
                       "DATABASE_DEFAULT + N'\",\"v\":' + " PATHLENS_OPENJSON_NODE(
                           "{2}") " + N'}}', N',') + N']' "
                                  "FROM OPENJSON(CASE LEFT({0}, 1) WHEN N'{{' THEN {0} END) {2})",
            .row = PATHLENS_OPENJSON_NODE("i"),
            .jsonNull = "N'null'",
            .textBatch = "OUTER APPLY OPENJSON(N'[' + {0} + N']') WITH (\n        {1}) {2}",
            .batchedText = "{0} nvarchar(max) {1}",
            .needsLiteralPaths = true},
    // The patterns put an array around a node.
    .deepest = sqlServerLevels - 1,
    .walk = &sqlServerJsonWalk,
};

#undef PATHLENS_OPENJSON_NODE

} // namespace pathlens

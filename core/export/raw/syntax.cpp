#include "core/export/raw/syntax.h"

#include <array>

namespace pathlens {
namespace {

// A macro, since only literals can be joined at compile time.
#define PATHLENS_NUMBER "'^-?((0|[1-9][0-9]*)([.][0-9]+)?|[.][0-9]+)([eE][-+]?[0-9]+)?$'"

constexpr std::uint32_t doubleDigits = 15;
constexpr std::uint32_t decimalDigits = 38;
constexpr std::string_view quotedStep = R"(."{0}")";

// `->` keeps a number as written, and `->>` would not. A key with a quote cannot stand in a path.
#define PATHLENS_SQLITE_NODE(row)                                                                                      \
    "CASE WHEN " row ".type IN ('true', 'false', 'null') THEN " row ".type WHEN " row                                  \
    ".type IN ('array', 'object') THEN " row ".value WHEN " row ".type = 'text' OR instr(" row                         \
    ".key, '\"') THEN json_quote(" row ".value) ELSE " row ".json -> " row ".fullkey END"

constexpr DocumentSyntax sqliteJson{
    .target = "sqlite",
    .open = "{0}",
    .rows = "{1} json_each({0}) i",
    .ordinal = "i.key + 1",
    .texts = {"trim({0}, char(32, 9, 10, 13))",
              "{0} NOT GLOB '*[^-+.eE0-9]*' AND json_valid(replace(replace(' ' || {0}, ' .', '0.'), ' -.', '-0.'))"},
    .nodes =
        TreePatterns{.step = quotedStep,
                     .get = "({0} -> {1})",
                     .text = "CASE WHEN json_type({0}, {1}) IN ('text', 'null') THEN {0} ->> {1} ELSE {0} -> {1} END",
                     .isScalar = "json_type({0}) NOT IN ('array', 'object')",
                     .isArray = "json_type({0}) = 'array'",
                     .list = "CASE json_type({0}) WHEN 'array' THEN {0} ELSE '[' || {0} || ']' END",
                     .item = "({0} -> {1})",
                     .first = "(SELECT " PATHLENS_SQLITE_NODE("{2}") " FROM json_each({0}) {2} WHERE {1})",
                     .tested = "CASE {0}.type WHEN 'object' THEN {0}.value END",
                     .entries = "(SELECT json_group_array(json_object('k', {2}.key, 'v', json(" PATHLENS_SQLITE_NODE(
                         "{2}") "))) FROM json_each({0}) {2} WHERE typeof({2}.key) = 'text')",
                     .row = PATHLENS_SQLITE_NODE("i"),
                     .jsonNull = "'null'",
                     .nestsSubqueries = false,
                     .barrier = "LIMIT -1 OFFSET 0"},
};

constexpr TextPatterns postgresTexts{R"(btrim({0}, E' \t\n\r'))", "{0} ~ " PATHLENS_NUMBER};

constexpr DocumentSyntax postgresXml{
    .target = "postgres",
    .format = Format::Xml,
    .columnType = "xml",
    .open = "CAST({0} AS xml)",
    .rows = "{1} XMLTABLE({3}{2} PASSING {0} COLUMNS n FOR ORDINALITY, v xml PATH '.') i ON TRUE",
    .ordinal = "i.n",
    .texts = postgresTexts,
    .nodes = XPathPatterns{.self = "/*",
                           .batch = "LEFT JOIN XMLTABLE({2}'/*' PASSING {0} COLUMNS{1}) x ON TRUE",
                           .row = "i.v"},
};

constexpr DocumentSyntax postgresJsonText{
    .target = "postgres",
    .open = "CAST({0} AS json)",
    .rows = "{1} json_array_elements({0}) WITH ORDINALITY i (v, n) ON TRUE",
    .ordinal = "i.n",
    .texts = postgresTexts,
    .nodes = TreePatterns{.text = "({0} #>> '{{}}')",
                          .member = "({0} -> {1})",
                          .isScalar = "json_typeof({0}) NOT IN ('array', 'object')",
                          .isArray = "json_typeof({0}) = 'array'",
                          .list = "(SELECT CASE json_typeof(v) WHEN 'array' THEN v ELSE json_build_array(v) END "
                                  "FROM (SELECT {0} AS v OFFSET 0) {2} WHERE v IS NOT NULL)",
                          .item = "({0} -> {1})",
                          .first = "(SELECT {2}.v FROM json_array_elements({0}) {2} (v) WHERE {1} LIMIT 1)",
                          .tested = "{0}.v",
                          .entries = "(SELECT json_agg(json_build_object('k', {2}.key, 'v', {2}.value)) "
                                     "FROM json_each(CASE json_typeof({0}) WHEN 'object' THEN {0} END) {2})",
                          .row = "i.v",
                          .jsonNull = "CAST('null' AS json)"},
};

// OFFSET keeps the planner from repeating the cast for each column.
constexpr DocumentSyntax postgresJson{
    .target = "postgres",
    .columnType = "json",
    .open = "d.node",
    .openJoin = "CROSS JOIN LATERAL (SELECT CAST({0} AS jsonb) AS node OFFSET 0) d",
    .rows = "{1} jsonb_array_elements({0}) WITH ORDINALITY i (v, n) ON TRUE",
    .ordinal = "i.n",
    .texts = postgresTexts,
    .nodes = TreePatterns{.text = "({0} #>> '{{}}')",
                          .member = "({0} -> {1})",
                          .isScalar = "jsonb_typeof({0}) NOT IN ('array', 'object')",
                          .isArray = "jsonb_typeof({0}) = 'array'",
                          .list = "jsonb_path_query_array({0}, '$[*]')",
                          .item = "({0} -> {1})",
                          .first = "(SELECT {2}.v FROM jsonb_array_elements({0}) {2} (v) WHERE {1} LIMIT 1)",
                          .tested = "{0}.v",
                          .row = "i.v"},
    .losses = {.exactDigits = 16'383, .sortsKeys = true},
    .exact = &postgresJsonText,
};

constexpr DocumentSyntax duckdbJson{
    .target = "duckdb",
    .open = "CAST({0} AS JSON)",
    .rows = "{1} unnest({0}) WITH ORDINALITY AS i (v, n) ON TRUE",
    .ordinal = "i.n",
    .texts = {R"(trim({0}, E' \t\n\r'))", "regexp_matches({0}, " PATHLENS_NUMBER ")"},
    .nodes = TreePatterns{.step = quotedStep,
                          .get = "json_extract({0}, {1})",
                          .text = "json_extract_string({0}, {1})",
                          .isScalar = "json_type({0}) NOT IN ('ARRAY', 'OBJECT')",
                          .isArray = "json_type({0}) = 'ARRAY'",
                          .list = "CASE WHEN json_type({0}) = 'ARRAY' THEN json_extract({0}, '$[*]') "
                                  "WHEN {0} IS NOT NULL THEN [{0}] END",
                          .item = "list_extract({0}, {1} + 1)",
                          .first = "list_filter({0}, lambda {2}: {1})[1]",
                          .tested = "{0}",
                          .entries = "list_transform(list_zip(json_keys({0}), json_extract({0}, '$.*')), "
                                     "lambda {2}: json_object('k', {2}[1], 'v', {2}[2]))",
                          .row = "i.v",
                          .jsonNull = "CAST('null' AS JSON)",
                          .batch = "json_extract({0}, [{1}])"},
    .losses = {.exactDigits = doubleDigits},
};

// The losses are MySQL's. MariaDB keeps JSON as text, and has none. MySQL's JSON_TABLE refuses a bare column of an
// earlier stage, but takes a function of it.
constexpr DocumentSyntax mysqlJson{
    .target = "mysql",
    .open = "{0}",
    .rows = "{1} JSON_TABLE(JSON_EXTRACT({0}, '$'), '$[*]' COLUMNS (n FOR ORDINALITY, v JSON PATH '$')) i ON TRUE",
    .ordinal = "i.n",
    .texts = {.trim = R"(REGEXP_REPLACE({0}, '^[ \t\n\r]+|[ \t\n\r]+$', ''))",
              .isNumber = "{0} REGEXP " PATHLENS_NUMBER,
              .comparable = "CAST({0} AS BINARY)",
              .unlessEmpty = "CASE WHEN LENGTH({0}) > 0 THEN {0} END"},
    .nodes =
        TreePatterns{
            .step = quotedStep,
            .get = "JSON_EXTRACT({0}, {1})",
            .text = "CASE WHEN JSON_TYPE(JSON_EXTRACT({0}, {1})) NOT IN ('NULL', 'ARRAY', 'OBJECT') "
                    "THEN JSON_UNQUOTE(JSON_EXTRACT({0}, {1})) END",
            .member = "(SELECT {2}.v FROM JSON_TABLE(JSON_EXTRACT({0}, '$'), '$.*' COLUMNS (n FOR ORDINALITY, "
                      "v JSON PATH '$')) {2} WHERE CAST(JSON_UNQUOTE(JSON_EXTRACT(JSON_KEYS({0}), "
                      "CONCAT('$[', {2}.n - 1, ']'))) AS BINARY) = {1} LIMIT 1)",
            .isArray = "JSON_TYPE({0}) = 'ARRAY'",
            .list = "JSON_MERGE_PRESERVE('[]', {0})",
            .item = "JSON_EXTRACT({0}, '$[{1}]')",
            .first = "(SELECT {2}.v FROM JSON_TABLE(JSON_EXTRACT({0}, '$'), '$[*]' COLUMNS (v JSON PATH '$')) {2} "
                     "WHERE {1} LIMIT 1)",
            .tested = "{0}.v",
            .entries =
                "(SELECT JSON_ARRAYAGG(JSON_OBJECT('k', JSON_EXTRACT(JSON_KEYS({0}), CONCAT('$[', {2}.n - 1, ']')), "
                "'v', JSON_EXTRACT({2}.v, '$'))) FROM JSON_TABLE(JSON_EXTRACT({0}, '$'), '$.*' "
                "COLUMNS (n FOR ORDINALITY, v JSON PATH '$')) {2})",
            .row = "i.v",
            .jsonNull = "JSON_EXTRACT('null', '$')",
            .nestsSubqueries = false},
    .losses = {.exactDigits = doubleDigits, .sortsKeys = true},
};

constexpr DocumentSyntax sparkJson{
    .target = "spark",
    .open = "parse_json({0})",
    .rows = "LATERAL VIEW {1} posexplode({0}) i AS n, v",
    .inner = "",
    .outer = "OUTER",
    .ordinal = "i.n + 1",
    .texts = {R"(btrim({0}, ' \t\n\r'))", "{0} RLIKE " PATHLENS_NUMBER},
    .nodes = TreePatterns{.step = R"(["{0}"])",
                          .get = "variant_get({0}, {1})",
                          .text = "variant_get({0}, {1}, 'string')",
                          .member = "try_element_at(try_cast({0} AS MAP<STRING, VARIANT>), {1})",
                          .isScalar = "schema_of_variant({0}) NOT RLIKE '^(ARRAY|OBJECT)'",
                          .isArray = "startswith(schema_of_variant({0}), 'ARRAY')",
                          .list = "coalesce(try_cast({0} AS ARRAY<VARIANT>), array_compact(array({0})))",
                          .item = "get({0}, {1})",
                          .first = "get(filter({0}, {2} -> {1}), 0)",
                          .tested = "{0}",
                          .entries = "transform(map_entries(try_cast({0} AS MAP<STRING, VARIANT>)), "
                                     "{2} -> to_variant_object(named_struct('k', {2}.key, 'v', {2}.value)))",
                          .row = "i.v",
                          .jsonNull = "parse_json('null')"},
    .losses = {.exactDigits = decimalDigits, .sortsKeys = true},
};

// With every leaf declared a string, from_xml converts nothing. Its result is then read like xmltodict's JSON.
constexpr DocumentSyntax sparkXml = [] {
    DocumentSyntax syntax = sparkJson;
    syntax.format = Format::Xml;
    syntax.open = "parse_json(to_json(from_xml({0}, {1}, map('attributePrefix', '@', 'valueTag', '#text', "
                  "'ignoreSurroundingSpaces', 'false', 'mode', 'FAILFAST'))))";
    syntax.losses = {};
    return syntax;
}();

constexpr TextPatterns sqlServerTexts{
    "TRIM(CONCAT(N' ', NCHAR(9), NCHAR(10), NCHAR(13)) FROM {0})",
    "TRY_CAST({0} AS float) IS NOT NULL AND {0} LIKE N'%[0-9]' AND {0} NOT LIKE N'%[^-+.eE0-9]%' AND "
    "{0} NOT LIKE N'+%' AND {0} NOT LIKE N'0[0-9]%' AND {0} NOT LIKE N'-0[0-9]%'",
    "SUBSTRING({0}, {1}, {2})", "{0} COLLATE Latin1_General_BIN2", "CASE WHEN DATALENGTH({0}) > 0 THEN {0} END"};

constexpr DocumentSyntax sqlServerXml{
    .target = "sqlserver",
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
    .escapesBlankText = true,
};

// JSON_VALUE gives NULL past 4,000 characters, and JSON_QUERY for a scalar, so all goes through OPENJSON.
#define PATHLENS_OPENJSON_NODE(row)                                                                                    \
    "CASE " row ".type WHEN 0 THEN N'null' WHEN 1 THEN N'\"' + STRING_ESCAPE(" row ".value, 'json') + N'\"' ELSE " row \
    ".value END"

constexpr DocumentSyntax sqlServerJson{
    .target = "sqlserver",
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
            .list = "(SELECT CASE LEFT(v, 1) WHEN N'[' THEN v ELSE N'[' + v + N']' END FROM (SELECT {0} AS v) {2})",
            .item = "(SELECT " PATHLENS_OPENJSON_NODE("{2}") " FROM OPENJSON({0}) {2} WHERE {2}.[key] = N'{1}')",
            .first = "(SELECT TOP (1) " PATHLENS_OPENJSON_NODE("{2}") " FROM OPENJSON({0}) {2} WHERE {1})",
            .tested = "CASE {0}.type WHEN 5 THEN {0}.value END",
            .entries = "(SELECT N'[' + STRING_AGG(N'{{\"k\":\"' + STRING_ESCAPE({2}.[key], 'json') COLLATE "
                       "DATABASE_DEFAULT + N'\",\"v\":' + " PATHLENS_OPENJSON_NODE(
                           "{2}") " + N'}}', N',') + N']' "
                                  "FROM OPENJSON(CASE LEFT({0}, 1) WHEN N'{{' THEN {0} END) {2})",
            .row = PATHLENS_OPENJSON_NODE("i"),
            .jsonNull = "N'null'",
            .needsLiteralPaths = true},
};

constexpr DocumentSyntax snowflakeJson{
    .target = "snowflake",
    .open = "PARSE_JSON({0})",
    .rows = ", LATERAL FLATTEN(INPUT => {0}, OUTER => {1}) i",
    .inner = "FALSE",
    .outer = "TRUE",
    .ordinal = "i.index + 1",
    .texts = {R"(TRIM({0}, ' \t\n\r'))", "REGEXP_LIKE({0}, " PATHLENS_NUMBER ")"},
    .nodes = TreePatterns{.text = "CAST({0} AS VARCHAR)",
                          .member = "GET({0}, {1})",
                          .isScalar = "TYPEOF({0}) NOT IN ('ARRAY', 'OBJECT', 'XML')",
                          .isArray = "IS_ARRAY({0})",
                          .list = "CASE WHEN IS_ARRAY({0}) THEN AS_ARRAY({0}) WHEN {0} IS NOT NULL THEN "
                                  "ARRAY_CONSTRUCT({0}) END",
                          .item = "GET({0}, {1})",
                          .first = "GET(FILTER({0}, {2} -> {1}), 0)",
                          .tested = "{0}",
                          .entries = "TRANSFORM(OBJECT_KEYS(AS_OBJECT({0})), {2} -> OBJECT_CONSTRUCT_KEEP_NULL('k', "
                                     "{2}, 'v', GET({0}, CAST({2} AS VARCHAR))))",
                          .row = "i.value",
                          .jsonNull = "PARSE_JSON('null')"},
    .losses = {.exactDigits = decimalDigits, .sortsKeys = true},
};

// PARSE_XML's second argument keeps it from converting numbers.
constexpr DocumentSyntax snowflakeXml = [] {
    DocumentSyntax syntax = snowflakeJson;
    syntax.format = Format::Xml;
    syntax.open = "PARSE_XML({0}, TRUE)";
    auto& nodes = std::get<TreePatterns>(syntax.nodes);
    nodes.element = "XMLGET({0}, {1})";
    nodes.elements = "FILTER(TO_ARRAY(GET({0}, '$')), {2} -> CAST(GET({2}, '@') AS VARCHAR) = {1})";
    nodes.textKey = "$";
    syntax.losses = {.trimsText = true};
    return syntax;
}();

constexpr DocumentSyntax bigQueryJson{
    .target = "bigquery",
    .open = "PARSE_JSON({0}, wide_number_mode => 'round')",
    .rows = "{1} UNNEST({0}) AS i WITH OFFSET AS i_offset",
    .inner = "CROSS JOIN",
    .ordinal = "i_offset + 1",
    .texts = {R"(TRIM({0}, ' \t\n\r'))", "REGEXP_CONTAINS({0}, " PATHLENS_NUMBER ")"},
    .nodes = TreePatterns{.step = quotedStep,
                          .get = "JSON_QUERY({0}, {1})",
                          .text = "JSON_VALUE({0}, {1})",
                          .member = "({0})[{1}]",
                          .isArray = "JSON_TYPE({0}) = 'array'",
                          .list = "COALESCE(JSON_QUERY_ARRAY({0}), IF({0} IS NULL, NULL, [{0}]))",
                          .item = "({0})[SAFE_OFFSET({1})]",
                          .first = "(SELECT {2} FROM UNNEST({0}) AS {2} WHERE {1} LIMIT 1)",
                          .tested = "{0}",
                          .entries = "ARRAY(SELECT JSON_OBJECT('k', TRIM({2}, '\"'), 'v', ({0})[TRIM({2}, '\"')]) "
                                     "FROM UNNEST(JSON_KEYS({0}, 1)) AS {2} ORDER BY {2})",
                          .row = "i",
                          .jsonNull = "PARSE_JSON('null')"},
    .losses = {.exactDigits = doubleDigits, .sortsKeys = true},
};

#define PATHLENS_SUPER_NODE(row) "NULLIF(JSON_EXTRACT_ARRAY_ELEMENT_TEXT(JSON_SERIALIZE(ARRAY(" row ")), 0, TRUE), '')"

// SUPER can be navigated only from a column, so a node is JSON text, in which a string has lost its quotes.
constexpr DocumentSyntax redshiftJson{
    .target = "redshift",
    .open = "{0}",
    .rows = "{1} {0} AS i AT i_offset ON TRUE",
    .ordinal = "i_offset + 1",
    .texts = {"BTRIM({0}, ' ' || CHR(9) || CHR(10) || CHR(13))", "{0} ~ " PATHLENS_NUMBER, "SUBSTRING({0}, {1}, {2})"},
    .nodes = TreePatterns{.text = "{0}",
                          .member = "NULLIF(JSON_EXTRACT_PATH_TEXT({0}, {1}, TRUE), '')",
                          .isScalar = "NOT IS_VALID_JSON({0}) AND NOT IS_VALID_JSON_ARRAY({0})",
                          .isArray = "IS_VALID_JSON_ARRAY({0})",
                          .list = "CASE WHEN IS_VALID_JSON_ARRAY({0}) THEN JSON_PARSE({0}) WHEN {0} IS NOT NULL THEN "
                                  "ARRAY({0}) END",
                          .item = "NULLIF(JSON_EXTRACT_ARRAY_ELEMENT_TEXT(JSON_SERIALIZE({0}), {1}, TRUE), '')",
                          .first = "(SELECT MAX(" PATHLENS_SUPER_NODE("{2}") ") FROM {0} AS {2} WHERE {1})",
                          .tested = PATHLENS_SUPER_NODE("{0}"),
                          .row = PATHLENS_SUPER_NODE("i"),
                          .jsonNull = "'[null]'",
                          .searchesColumns = true,
                          .object = "CASE WHEN IS_VALID_JSON({0}) THEN JSON_PARSE({0}) END",
                          .memberRows = ", UNPIVOT {0} AS i AT i_key"},
    .losses = {.exactDigits = doubleDigits, .sortsKeys = true, .dropsEmptyText = true},
};

// Oracle's paths are lax, so any node already reads as a list. The JSON type needs 21c.
constexpr DocumentSyntax oracleJson{
    .target = "oracle",
    .open = "JSON({0})",
    .rows = "{1} JSON_TABLE({0}, '$[*]' COLUMNS (n FOR ORDINALITY, v JSON PATH '$')) i",
    .inner = "CROSS APPLY",
    .outer = "OUTER APPLY",
    .ordinal = "i.n",
    .texts = {"LTRIM(RTRIM({0}, ' ' || CHR(9) || CHR(10) || CHR(13)), ' ' || CHR(9) || CHR(10) || CHR(13))",
              "REGEXP_LIKE({0}, " PATHLENS_NUMBER ")"},
    .nodes = TreePatterns{.step = quotedStep,
                          .get = "JSON_QUERY({0}, {1} RETURNING JSON)",
                          .text = "JSON_VALUE({0}, {1})",
                          .isArray = "JSON_VALUE({0}, '$.type()') = 'array'",
                          .list = "{0}",
                          .item = "JSON_QUERY({0}, '$[{1}]' RETURNING JSON)",
                          .first = "(SELECT {2}.v FROM JSON_TABLE({0}, '$[*]' COLUMNS (v JSON PATH '$')) {2} "
                                   "WHERE {1} AND ROWNUM = 1)",
                          .tested = "{0}.v",
                          .row = "i.v",
                          .needsLiteralPaths = true},
    .losses = {.exactDigits = decimalDigits, .dropsEmptyText = true, .longestText = 4000},
};

#undef PATHLENS_NUMBER
#undef PATHLENS_SQLITE_NODE
#undef PATHLENS_OPENJSON_NODE
#undef PATHLENS_SUPER_NODE

} // namespace

const DocumentSyntax* findSyntax(std::string_view target, Format format)
{
    static constexpr std::array all{&sqliteJson,   &postgresXml,  &postgresJson, &duckdbJson,    &mysqlJson,
                                    &sparkJson,    &sparkXml,     &sqlServerXml, &sqlServerJson, &snowflakeJson,
                                    &snowflakeXml, &bigQueryJson, &redshiftJson, &oracleJson};
    for (const DocumentSyntax* syntax : all) {
        if (syntax->target == (target == "databricks" ? "spark" : target) && syntax->format == format)
            return syntax;
    }
    return nullptr;
}

} // namespace pathlens

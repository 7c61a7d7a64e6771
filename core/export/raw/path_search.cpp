#include "core/export/raw/path_search.h"

#include "core/export/folder/shown_paths.h"
#include "core/export/raw/document_reader.h"

#include <absl/strings/str_replace.h>

#include <algorithm>

namespace pathlens {
namespace {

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
        DocumentQuery query(*m_layout,
                            m_layout->syntax->exact != nullptr ? *m_layout->syntax->exact : *m_layout->syntax);
        const std::string type = m_layout->loads() ? query.stages.keep("r.type_id", "type_id") : "0";
        query.openRecords({});
        return fmt::format(
            R"({0}, pathlens_walk{10} AS (
    SELECT {1} AS type_id, {2} AS walked, {3} AS node, 0 AS is_value FROM {4}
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
            query.stages.prefix(m_syntax->with), type, filled(m_syntax->asPath, m_sql->text("")),
            filled(m_syntax->root, "p.node"), query.stages.source(),
            filled(m_syntax->asPath, joined("w.walked", stepSql())), m_syntax->isContainer, m_syntax->node,
            m_syntax->text, m_syntax->children, m_syntax->namesColumns ? " (type_id, walked, node, is_value)" : "");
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
    [[nodiscard]] bool isXml() const { return m_layout->syntax->format == Format::Xml; }

    [[nodiscard]] std::string joined(std::string_view first, std::string_view second) const
    {
        return fmt::format("{} {} {}", first, m_sql->dialect().concatenation, second);
    }

    /// What a path adds to its parent's spelling. It is `stepSql`, for the paths that Pathlens saw.
    [[nodiscard]] std::string stepTo(PathId id, const std::string& parent) const
    {
        const RawShape& shape = m_layout->shapes[id];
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
    if (layout.syntax->walk == nullptr)
        return std::nullopt;
    const PathSearcher searcher(layout, *layout.syntax->walk);
    return PathSearch{searcher.withClause(), searcher.query()};
}

} // namespace pathlens

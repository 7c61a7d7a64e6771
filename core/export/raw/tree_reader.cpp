#include "core/export/raw/record_way.h"
#include "core/export/raw/tree_nodes.h"

#include <algorithm>

namespace pathlens {
namespace {

constexpr std::uint64_t longList = 20;

class TreeReader : public DocumentReader {
public:
    TreeReader(const Sql& sql, const DocumentSyntax& syntax, Stages& stages, bool hasXmlNames)
        : m_sql(&sql), m_syntax(&syntax), m_patterns(&std::get<TreePatterns>(syntax.nodes)), m_stages(&stages),
          m_nodes(sql, syntax, stages, hasXmlNames), m_hasXmlNames(hasXmlNames)
    {
    }

    std::string readText(const RawShape& from, std::span<const RawStep> steps) override
    {
        return keepText(from, m_nodes.textAt(m_row, from, steps));
    }

    std::string readPairName(const RawShape& pairs) override
    {
        return keepText(pairs, m_nodes.pairNameOf(m_row, pairs));
    }

    void finishTexts(bool keepsNode) override
    {
        m_nodes.finishStage(keepsNode ? std::vector{m_row.base.text} : std::vector<std::string>());
    }

    ListColumns joinList(std::span<const RawStep> steps, const std::vector<std::string>& rowIds, bool isOuter) override
    {
        const RawStep& step = steps.back();
        // A barrier also keeps a query's conditions from the table, so only long lists get one.
        if (m_patterns->rereadsTexts && m_fewestTextHolders && step.shape->nodes >= longList * *m_fewestTextHolders) {
            m_nodes.finishStage({m_row.base.text}, m_patterns->barrier);
            m_fewestTextHolders.reset();
        }
        const Cursor parent = m_nodes.follow(m_row, steps.first(steps.size() - 1));
        if (step.shape->isMember)
            return joinMembers(parent, *step.shape, rowIds, isOuter);
        const std::string test = step.test != nullptr ? m_nodes.passes(m_nodes.joined(), step) : "";
        const std::string ordinal =
            joinItems(m_nodes.listOf(parent, *step.shape),
                      step.test != nullptr ? ordinalAmong(rowIds) : std::string(m_syntax->ordinal), isOuter, test);
        // An empty array inside an array counts as an item, but makes no row.
        if (step.shape->has(Kind::EmptyList))
            dropRows(isEmptyArray());
        return {ordinal};
    }

    RecordColumns joinRecords(const RecordWay& way, const std::string& id) override
    {
        std::vector<std::string> rowIds{id};
        if (way.startsWithArray)
            rowIds.push_back(joinItems(m_nodes.call(m_patterns->list, m_row.base), std::string(m_syntax->ordinal)));
        std::string bareRecords;
        if (way.allowsBareRecords) {
            m_nodes.finishStage(
                {m_row.base.text, fmt::format("CASE WHEN {} THEN 1 ELSE 0 END AS is_bare", isBare(way))});
            bareRecords = fmt::format("\n    UNION ALL\n    SELECT {}, 1, {}, p.node FROM {} WHERE p.is_bare = 1", id,
                                      nullText, m_stages->source());
            keepRows("p.is_bare = 0");
        }
        std::string name = nullText;
        for (const RecordWay::Level& level : way.levels) {
            const ListColumns columns = joinList(Steps{{&level.shape}}, rowIds, false);
            rowIds.push_back(columns.ordinal);
            name = level.shape.isMember ? columns.key : nullText;
            if (!level.keys.empty())
                keepRows(fmt::format("{} IN ({})", filled(m_syntax->texts.comparable, name),
                                     literalList(*m_sql, level.keys)));
        }
        if (!way.hasNullRecords)
            dropRows(fmt::format("{} IS NULL OR {}", m_row.base.text, filled(m_patterns->isNull, m_row.base.text)));
        RecordColumns columns{id, "p.record_ordinal", "p.record_name"};
        m_stages->restart(
            fmt::format("SELECT {0}, ROW_NUMBER() OVER (PARTITION BY {0} ORDER BY {1}) AS record_ordinal, "
                        "{2} AS record_name, p.node\n    FROM {3}{4}",
                        id, fmt::join(std::span(rowIds).subspan(1), ", "), name, m_stages->source(), bareRecords),
            {columns.id, columns.ordinal, columns.name});
        return columns;
    }

private:
    std::string keepText(const RawShape& from, const std::string& text)
    {
        m_fewestTextHolders = std::min(m_fewestTextHolders.value_or(from.nodes), from.nodes);
        return m_stages->keep(text);
    }

    void keepRows(std::string_view condition)
    {
        m_stages->finish({m_row.base.text}, fmt::format("WHERE {}", condition));
    }

    /// A row for which the condition is NULL stays.
    void dropRows(std::string_view condition)
    {
        keepRows(fmt::format("CASE WHEN {} THEN 1 ELSE 0 END = 0", condition));
    }

    std::string isBare(const RecordWay& way)
    {
        std::vector<std::string> tests;
        if (way.onlyInDocuments != nullptr)
            tests.push_back(fmt::format("NOT ({})", m_nodes.has(m_row, *way.onlyInDocuments)));
        if (way.onlyInRecords != nullptr)
            tests.push_back(m_nodes.has(m_row, *way.onlyInRecords));
        return fmt::to_string(fmt::join(tests, " AND "));
    }

    void joinRows(const std::string& node, bool isOuter, std::string_view condition)
    {
        m_stages->finish({node + " AS node"},
                         filled(m_syntax->rows, "p.items", isOuter ? m_syntax->outer : m_syntax->inner) +
                             (condition.empty() ? "" : fmt::format("\n    WHERE {}", condition)));
    }

    [[nodiscard]] std::string ordinalAmong(const std::vector<std::string>& rowIds, std::string_view before = {}) const
    {
        return fmt::format("CASE WHEN {0} IS NOT NULL THEN ROW_NUMBER() OVER (PARTITION BY {1} ORDER BY {2}{0}) END",
                           m_syntax->ordinal, fmt::join(rowIds, ", "), before);
    }

    /// Returns the column of the ordinal.
    std::string joinItems(const NodeExpression& list, const std::string& ordinal, bool isOuter = false,
                          std::string_view condition = {})
    {
        m_nodes.finishStage({list.text + " AS items"});
        std::string column = m_stages->keep(ordinal);
        joinRows(std::string(m_patterns->row), isOuter, condition);
        return column;
    }

    ListColumns joinEntries(const Cursor& map, const std::vector<std::string>& rowIds, bool isOuter)
    {
        m_nodes.finishStage({m_nodes.entriesOf(map).text + " AS items"});
        const std::string key = m_nodes.textOf(m_nodes.memberOf(m_nodes.joined(), "k"));
        ListColumns columns{m_stages->keep(m_hasXmlNames ? ordinalAmong(rowIds) : std::string(m_syntax->ordinal)),
                            m_stages->keep(key)};
        joinRows(m_nodes.nodeOf(m_nodes.memberOf(m_nodes.joined(), "v")).text, isOuter,
                 m_hasXmlNames ? m_nodes.isElementKey(key) : "");
        return columns;
    }

    /// The members come in no order, so their keys number them.
    ListColumns joinMemberRows(const Cursor& map, const std::vector<std::string>& rowIds)
    {
        m_nodes.finishStage({m_nodes.call(m_patterns->object, m_nodes.nodeOf(map)).text + " AS items"});
        ListColumns columns{
            m_stages->keep(fmt::format("ROW_NUMBER() OVER (PARTITION BY {} ORDER BY i_key)", fmt::join(rowIds, ", "))),
            m_stages->keep("i_key")};
        m_stages->finish({fmt::format("{} AS node", m_patterns->row)},
                         filled(m_patterns->memberRows, "p.items") +
                             (m_hasXmlNames ? "\n    WHERE " + m_nodes.isElementKey("i_key") : ""));
        return columns;
    }

    /// A member whose value is an array makes a row for each item, and one for an empty array.
    ListColumns joinMembers(const Cursor& map, const RawShape& shape, const std::vector<std::string>& rowIds,
                            bool isOuter)
    {
        ListColumns columns =
            m_patterns->memberRows.empty() || isOuter ? joinEntries(map, rowIds, isOuter) : joinMemberRows(map, rowIds);
        if (!shape.hasArrays && !(m_hasXmlNames && shape.repeats))
            return columns;
        const NodeExpression items{
            fmt::format("CASE WHEN {} THEN {} ELSE {} END", isEmptyArray(), m_patterns->jsonNull, m_row.base.text)};
        columns.ordinal =
            joinItems(m_nodes.call(m_patterns->list, items), ordinalAmong(rowIds, columns.ordinal + ", "), isOuter);
        return columns;
    }

    std::string isEmptyArray()
    {
        return fmt::format("{} AND {} IS NULL", filled(m_patterns->isArray, m_row.base.text),
                           m_nodes.call(m_patterns->item, m_nodes.call(m_patterns->list, m_row.base), "0").text);
    }

    const Sql* m_sql;
    const DocumentSyntax* m_syntax;
    const TreePatterns* m_patterns;
    Stages* m_stages;
    TreeNodes m_nodes;
    Cursor m_row = TreeNodes::row();
    bool m_hasXmlNames;
    std::optional<std::uint64_t> m_fewestTextHolders; ///< Nodes, of the shapes read from since the last barrier.
};

} // namespace

std::unique_ptr<DocumentReader> newTreeReader(const Sql& sql, const DocumentSyntax& syntax, Stages& stages,
                                              bool hasXmlNames)
{
    return std::make_unique<TreeReader>(sql, syntax, stages, hasXmlNames);
}

} // namespace pathlens

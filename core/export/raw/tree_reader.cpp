#include "core/export/raw/document_reader.h"

#include "core/base/text.h"

#include <QScopedValueRollback>

#include <algorithm>

namespace pathlens {
namespace {

constexpr std::string_view rowNode = "p.node";
constexpr std::uint64_t longList = 20;

/// Whether every target's path syntax, and every client, takes the key as it stands between double quotes.
bool isPlainKey(std::string_view key)
{
    return !key.empty() && std::ranges::none_of(key, isControl) && key.find_first_of(R"("\*$&)") == std::string::npos;
}

/// A node, as the keys that lead to it from an expression. One call then takes them all.
struct Cursor {
    std::string base;
    std::vector<std::optional<std::string>> keys; ///< None stands for an array's first item.
};

class TreeReader : public DocumentReader {
public:
    TreeReader(const Sql& sql, const DocumentSyntax& syntax, Stages& stages, bool hasXmlNames)
        : m_sql(&sql), m_syntax(&syntax), m_patterns(&std::get<TreePatterns>(syntax.nodes)), m_stages(&stages),
          m_hasXmlNames(hasXmlNames)
    {
    }

    std::string readText(const Shape& from, std::span<const Step> steps) override
    {
        m_fewestTextHolders = std::min(m_fewestTextHolders.value_or(from.nodes), from.nodes);
        return m_stages->keep(textAt({std::string(rowNode)}, from, steps));
    }

    void finishTexts(bool keepsNode) override
    {
        finishStage(keepsNode ? std::vector{std::string(rowNode)} : std::vector<std::string>());
    }

    ListColumns joinList(std::span<const Step> steps, const std::vector<std::string>& rowIds, bool isOuter) override
    {
        const Step& step = steps.back();
        // A barrier also keeps a query's conditions from the table, so only long lists get one.
        if (!m_patterns->barrier.empty() && m_fewestTextHolders &&
            step.shape->nodes >= longList * *m_fewestTextHolders) {
            finishStage({std::string(rowNode)}, m_patterns->barrier);
            m_fewestTextHolders.reset();
        }
        const Cursor parent = follow({std::string(rowNode)}, steps.first(steps.size() - 1));
        ListColumns columns = step.shape->isMember ? joinMembers(parent, *step.shape, rowIds, isOuter)
                                                   : joinItems(parent, step, rowIds, isOuter);
        // An empty array inside an array counts as an item, but makes no row.
        if (step.shape->has(Kind::EmptyList) && !step.shape->isMember)
            m_stages->finish({std::string(rowNode)}, fmt::format("WHERE CASE WHEN {} THEN 1 ELSE 0 END = 0",
                                                                 isEmptyArray(std::string(rowNode))));
        return columns;
    }

private:
    std::string call(std::string_view pattern, std::string_view node, std::string_view argument = {})
    {
        return filled(pattern, node, argument, pattern.find("{2}") == std::string_view::npos ? "" : newName());
    }

    std::string newName() { return fmt::format("e{}", ++m_nameCount); }

    [[noreturn]] void refuse(std::string_view task, std::string remedy) const
    {
        throw Error(fmt::format("the JSON functions of {} cannot {}", m_sql->dialect().target.title, task),
                    std::move(remedy));
    }

    /// Gives the row a column for an expression, unless it has one. Columns that need none of each other share a stage,
    /// since targets allow only some sixty of those.
    std::string asColumn(const std::string& expression)
    {
        const auto [column, isNew] = m_columnOf.try_emplace(expression);
        if (isNew) {
            std::size_t layer = m_layers.size();
            while (layer > 0 && expression.find(fmt::format("p.c{}_", layer - 1)) == std::string::npos)
                --layer;
            m_layers.resize(std::max(m_layers.size(), layer + 1));
            column->second = fmt::format("c{}_{}", layer, ++m_nameCount);
            m_layers[layer].push_back(fmt::format("{} AS {}", expression, column->second));
        }
        return "p." + column->second;
    }

    /// A node or a list as a search can take it. Within a condition on an item, the row has no column for it.
    std::string unnested(const std::string& expression)
    {
        const bool isNested = !m_patterns->nestsSubqueries && expression.find("(SELECT ") != std::string::npos;
        return isNested && !m_isInCondition ? asColumn(expression) : expression;
    }

    void finishStage(const std::vector<std::string>& passing, std::string_view rest = {})
    {
        for (const std::vector<std::string>& columns : std::exchange(m_layers, {}))
            m_stages->insert(fmt::to_string(fmt::join(columns, ",\n        ")));
        if (!m_batch.empty()) {
            m_stages->insert(filled(m_patterns->batch, rowNode, fmt::to_string(fmt::join(m_batch, ",\n        "))) +
                             " AS cells");
        }
        m_batch.clear();
        m_placeInBatch.clear();
        m_columnOf.clear();
        m_stages->finish(passing, rest);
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

    ListColumns joinItems(const Cursor& parent, const Step& step, const std::vector<std::string>& rowIds, bool isOuter)
    {
        finishStage({listOf(parent, *step.shape) + " AS items"});
        const std::string item(m_patterns->row);
        ListColumns columns{m_stages->keep(step.test ? ordinalAmong(rowIds) : std::string(m_syntax->ordinal))};
        joinRows(item, isOuter, step.test ? passes(item, step) : "");
        return columns;
    }

    ListColumns joinEntries(const Cursor& map, const std::vector<std::string>& rowIds, bool isOuter)
    {
        finishStage({entriesOf(map) + " AS items"});
        const Cursor entry{std::string(m_patterns->row)};
        const std::string key = textOf(memberOf(entry, "k"));
        ListColumns columns{m_stages->keep(m_hasXmlNames ? ordinalAmong(rowIds) : std::string(m_syntax->ordinal)),
                            m_stages->keep(key)};
        joinRows(nodeOf(memberOf(entry, "v")), isOuter, m_hasXmlNames ? isElementKey(key) : "");
        return columns;
    }

    /// The members come in no order, so their keys number them.
    ListColumns joinMemberRows(const Cursor& map, const std::vector<std::string>& rowIds)
    {
        finishStage({call(m_patterns->object, nodeOf(map)) + " AS items"});
        ListColumns columns{
            m_stages->keep(fmt::format("ROW_NUMBER() OVER (PARTITION BY {} ORDER BY i_key)", fmt::join(rowIds, ", "))),
            m_stages->keep("i_key")};
        m_stages->finish({fmt::format("{} AS node", m_patterns->row)},
                         filled(m_patterns->memberRows, "p.items") +
                             (m_hasXmlNames ? "\n    WHERE " + isElementKey("i_key") : ""));
        return columns;
    }

    /// A member whose value is an array makes a row for each item, and one for an empty array.
    ListColumns joinMembers(const Cursor& map, const Shape& shape, const std::vector<std::string>& rowIds, bool isOuter)
    {
        ListColumns columns =
            m_patterns->memberRows.empty() || isOuter ? joinEntries(map, rowIds, isOuter) : joinMemberRows(map, rowIds);
        if (!shape.hasArrays && !(m_hasXmlNames && shape.repeats))
            return columns;
        const std::string node(rowNode);
        finishStage({call(m_patterns->list, fmt::format("CASE WHEN {} THEN {} ELSE {} END", isEmptyArray(node),
                                                        m_patterns->jsonNull, node)) +
                     " AS items"});
        columns.ordinal = m_stages->keep(ordinalAmong(rowIds, columns.ordinal + ", "));
        joinRows(std::string(m_patterns->row), isOuter, {});
        return columns;
    }

    std::string isEmptyArray(const std::string& node)
    {
        return fmt::format("{} AND {} IS NULL", call(m_patterns->isArray, node),
                           call(m_patterns->item, call(m_patterns->list, node), "0"));
    }

    /// In xmltodict's notation, a map's attributes and text lie among its members.
    [[nodiscard]] std::string isElementKey(std::string_view key) const
    {
        return fmt::format("COALESCE({}, ' ') NOT IN ('@', '#')", filled(m_syntax->texts.substring, key, 1, 1));
    }

    std::string entriesOf(const Cursor& object)
    {
        if (m_patterns->entries.empty()) {
            refuse(m_patterns->memberRows.empty()
                       ? "list the keys of a map"
                       : "read a map that never has two members, or one among the repeated values of a pair",
                   "Use the route values, or leave the map unfolded");
        }
        return call(m_patterns->entries, unnested(nodeOf(object)));
    }

    template <typename Condition>
    Cursor firstOf(const std::string& list, const Condition& condition)
    {
        const std::string searched = m_patterns->searchesColumns ? asColumn(list) : unnested(list);
        const std::string name = newName();
        return {filled(m_patterns->first, searched, condition(filled(m_patterns->tested, name)), name)};
    }

    std::string passes(const std::string& item, const Step& step)
    {
        const QScopedValueRollback inCondition(m_isInCondition, true);
        const std::string name = textAt({item}, *step.shape, step.shape->toName);
        std::vector<std::string> tests;
        if (!step.test->spellings.empty())
            tests.push_back(fmt::format("{} IN ({})", filled(m_syntax->texts.comparable, name),
                                        literalList(*m_sql, step.test->spellings)));
        if (step.test->allowsAbsent)
            tests.push_back(name + " IS NULL");
        return fmt::format("({})", fmt::join(tests, " OR "));
    }

    Cursor memberOf(Cursor object, const std::string& key)
    {
        if (!m_patterns->step.empty() && isPlainKey(key) && (!m_patterns->needsLiteralPaths || isAscii(key))) {
            object.keys.emplace_back(key);
            return object;
        }
        if (!m_patterns->member.empty())
            return {call(m_patterns->member, unnested(nodeOf(object)), m_sql->text(key))};
        if (m_patterns->entries.empty()) {
            refuse(fmt::format("be given the name '{}'", key),
                   R"(Use the route values, or keep to names of printable ASCII without " \ * $ &)");
        }
        return memberOf(firstOf(entriesOf(object),
                                [&](const std::string& entry) {
                                    return fmt::format("{} = {}",
                                                       filled(m_syntax->texts.comparable, textOf({entry, {"k"}})),
                                                       m_sql->text(key));
                                }),
                        "v");
    }

    [[nodiscard]] std::string pathOf(const Cursor& cursor) const
    {
        std::string path = "$";
        for (const std::optional<std::string>& key : cursor.keys)
            path += key ? filled(m_patterns->step, *key) : "[0]";
        if (!m_patterns->needsLiteralPaths)
            return m_sql->text(path);
        std::string literal;
        appendQuoted(literal, path, '\'', '\'');
        return literal;
    }

    [[nodiscard]] bool isBatched(const Cursor& cursor) const
    {
        return !m_patterns->batch.empty() && cursor.base == rowNode && !cursor.keys.empty();
    }

    std::string nodeOf(const Cursor& cursor)
    {
        if (isBatched(cursor)) {
            const auto [place, isNew] = m_placeInBatch.try_emplace(pathOf(cursor), m_batch.size() + 1);
            if (isNew)
                m_batch.push_back(place->first);
            return fmt::format("p.cells[{}]", place->second);
        }
        if (!cursor.keys.empty() && !m_patterns->get.empty())
            return call(m_patterns->get, cursor.base, pathOf(cursor));
        std::string node = cursor.base;
        for (const std::optional<std::string>& key : cursor.keys)
            node = call(m_patterns->member, node, m_sql->text(key.value_or("")));
        return node;
    }

    std::string textOf(const Cursor& cursor)
    {
        if (isBatched(cursor))
            return textOf({nodeOf(cursor)});
        return call(m_patterns->text, cursor.base, pathOf(cursor));
    }

    std::string scalarTextOf(const Cursor& cursor)
    {
        if (m_patterns->isScalar.empty())
            return textOf(cursor);
        return fmt::format("CASE WHEN {} THEN {} END", call(m_patterns->isScalar, nodeOf(cursor)), textOf(cursor));
    }

    std::string listOf(const Cursor& parent, const Shape& shape)
    {
        if (shape.name.role == Role::Item) {
            const std::string node = nodeOf(parent);
            return call(m_patterns->list,
                        fmt::format("CASE WHEN {} THEN {} END", call(m_patterns->isArray, node), node));
        }
        if (!m_patterns->elements.empty())
            return call(m_patterns->elements, nodeOf(parent), m_sql->text(shape.key()));
        return call(m_patterns->list, nodeOf(memberOf(parent, shape.key())));
    }

    Cursor firstEntry(const Cursor& map)
    {
        return firstOf(entriesOf(map), [&](const std::string& entry) {
            return m_hasXmlNames ? isElementKey(textOf(memberOf({entry}, "k"))) : "1 = 1";
        });
    }

    Cursor take(const Cursor& parent, const Step& step)
    {
        const Shape& shape = *step.shape;
        if (shape.isMember) {
            const Cursor value = memberOf(firstEntry(parent), "v");
            return shape.hasArrays ? Cursor{call(m_patterns->item, call(m_patterns->list, nodeOf(value)), "0")} : value;
        }
        if (step.test != nullptr)
            return firstOf(listOf(parent, shape), [&](const std::string& item) { return passes(item, step); });
        const bool isSingle = !shape.repeats && shape.name.role != Role::Item;
        if (isSingle && !m_patterns->element.empty() && shape.name.role == Role::Child)
            return {call(m_patterns->element, nodeOf(parent), m_sql->text(shape.key()))};
        if (isSingle && !shape.hasArrays)
            return memberOf(parent, shape.key());
        if (isSingle && !shape.hasLoneNodes && !m_patterns->get.empty()) {
            Cursor array = memberOf(parent, shape.key());
            array.keys.emplace_back();
            return array;
        }
        return {call(m_patterns->item, listOf(parent, shape), std::to_string(step.ordinal - 1))};
    }

    Cursor follow(Cursor cursor, std::span<const Step> steps)
    {
        for (const Step& step : steps)
            cursor = take(cursor, step);
        return cursor;
    }

    std::string textAt(const Cursor& start, const Shape& from, std::span<const Step> steps)
    {
        const Shape& shape = steps.empty() ? from : *steps.back().shape;
        if (shape.isKey)
            return textOf(memberOf(firstEntry(follow(start, steps.first(steps.size() - 2))), "k"));
        const Cursor cursor = follow(start, steps);
        const bool isXmlElement = m_syntax->format == Format::Xml && (shape.isRoot || shape.name.role == Role::Child);
        const auto innerText = [&] { return memberOf(cursor, std::string(m_patterns->textKey)); };
        if (isXmlElement && (shape.isRoot || !shape.children.empty() || !m_patterns->elements.empty())) {
            const std::string text = scalarTextOf(innerText());
            return shape.hasContainers() || shape.has(Kind::Null) ? fmt::format("NULLIF({}, '')", text) : text;
        }
        if (shape.hasInnerText || (m_hasXmlNames && shape.has(Kind::Null)))
            return fmt::format("COALESCE({}, {})", textOf(innerText()), scalarTextOf(cursor));
        return shape.hasContainers() ? scalarTextOf(cursor) : textOf(cursor);
    }

    const Sql* m_sql;
    const DocumentSyntax* m_syntax;
    const TreePatterns* m_patterns;
    Stages* m_stages;
    bool m_hasXmlNames;
    bool m_isInCondition = false;
    std::optional<std::uint64_t> m_fewestTextHolders; ///< Nodes, of the shapes read from since the last barrier.
    std::size_t m_nameCount = 0;
    std::vector<std::string> m_batch;
    std::map<std::string, std::size_t> m_placeInBatch;
    std::map<std::string, std::string> m_columnOf;
    std::vector<std::vector<std::string>> m_layers; ///< Of the columns that `asColumn` has yet to insert.
};

} // namespace

std::unique_ptr<DocumentReader> newTreeReader(const Sql& sql, const DocumentSyntax& syntax, Stages& stages,
                                              bool hasXmlNames)
{
    return std::make_unique<TreeReader>(sql, syntax, stages, hasXmlNames);
}

} // namespace pathlens

#include "core/export/raw/tree_nodes.h"

#include "core/base/text.h"

#include <algorithm>

namespace pathlens {
namespace {

/// Patterns that repeat their operand would grow exponentially. This many copies still let a pair lie in a pair.
constexpr std::size_t mostCopiesToRepeat = 4;

/// SQL Server allows 32 levels of subqueries.
constexpr std::size_t deepestNesting = 24;

/// A query makes only the calls that have its columns, but each parses the document anew.
constexpr std::size_t nodesPerCall = 100;

/// Well within the 1,024 columns of a table.
constexpr std::size_t textsPerBatch = 500;

/// Whether every target's path syntax, and every client, takes the key as it stands between double quotes.
bool isPlainKey(std::string_view key)
{
    return !key.empty() && std::ranges::none_of(key, isControl) && key.find_first_of(R"("\*$&)") == std::string::npos;
}

std::size_t operandUses(std::string_view pattern)
{
    return static_cast<std::size_t>(QByteArrayView(pattern).count("{0}"));
}

/// What a pattern around the operand may call its own item. No pattern within the operand has that name.
std::string aliasAround(const NodeExpression& operand)
{
    return fmt::format("e{}", operand.nesting + 1);
}

NodeExpression around(NodeExpression operand, std::string text, std::size_t uses)
{
    operand.text = std::move(text);
    operand.copies *= uses;
    ++operand.nesting;
    return operand;
}

} // namespace

TreeNodes::TreeNodes(const Sql& sql, const DocumentSyntax& syntax, Stages& stages, bool hasXmlNames)
    : m_sql(&sql), m_syntax(&syntax), m_patterns(&std::get<TreePatterns>(syntax.nodes)), m_stages(&stages),
      m_hasXmlNames(hasXmlNames)
{
}

void TreeNodes::refuse(std::string_view task, std::string remedy) const
{
    throw Error(fmt::format("the JSON functions of {} cannot {}", m_sql->dialect().target.title, task),
                std::move(remedy));
}

void TreeNodes::finishStage(const std::vector<std::string>& passing, std::string_view rest)
{
    std::vector<std::string> batches;
    for (std::span<const std::string> left = m_batch; !left.empty();) {
        const std::span<const std::string> paths = left.first(std::min(left.size(), nodesPerCall));
        batches.push_back(
            fmt::format("{} AS cells{}",
                        filled(m_patterns->batch, row().base.text, fmt::to_string(fmt::join(paths, ",\n        "))),
                        batches.size()));
        left = left.subspan(paths.size());
    }
    if (!batches.empty())
        m_stages->insert(batches);
    insertTextBatches();
    for (const Layer& layer : m_layers)
        m_stages->insert(layer.columns, layer.hasBarrier ? m_patterns->barrier : "");
    m_layers.clear();
    m_batch.clear();
    m_placeInBatch.clear();
    m_columnOf.clear();
    m_stages->finish(passing, rest);
}

void TreeNodes::insertTextBatches()
{
    std::vector<std::string> columns;
    std::vector<std::string> joins;
    for (std::span<const std::string> rest = m_texts; !rest.empty();) {
        const std::span<const std::string> texts = rest.first(std::min(rest.size(), textsPerBatch));
        const std::string alias = fmt::format("b{}", joins.size());
        joins.push_back(
            filled(m_patterns->textBatch, row().base.text, fmt::to_string(fmt::join(texts, ",\n        ")), alias));
        columns.push_back(alias + ".*");
        rest = rest.subspan(texts.size());
    }
    if (!joins.empty())
        m_stages->insert(columns, fmt::to_string(fmt::join(joins, "\n    ")));
    m_texts.clear();
    m_columnOfText.clear();
}

/// Gives the row a column for an expression, unless it has one.
NodeExpression TreeNodes::asColumn(const NodeExpression& expression)
{
    const auto [column, isNew] = m_columnOf.try_emplace(expression.text, fmt::format("c{}", m_columnOf.size()));
    if (isNew) {
        m_layers.resize(std::max(m_layers.size(), expression.layer + 1));
        m_layers[expression.layer].columns.push_back(fmt::format("{} AS {}", expression.text, column->second));
    }
    return {.text = "p." + column->second, .layer = expression.layer + 1, .copies = expression.copies};
}

/// The node as a pattern can take it that has it so many times. Without the barrier, the target would put a column's
/// expression back in each place.
NodeExpression TreeNodes::bounded(NodeExpression node, std::size_t uses)
{
    if (node.isOfItem || ((uses == 1 || node.copies <= mostCopiesToRepeat) && node.nesting < deepestNesting))
        return node;
    NodeExpression column = asColumn(node);
    m_layers[node.layer].hasBarrier = true;
    column.copies = 1;
    return column;
}

NodeExpression TreeNodes::call(std::string_view pattern, NodeExpression node, std::string_view argument)
{
    const std::size_t uses = operandUses(pattern);
    node = bounded(std::move(node), uses);
    std::string text = filled(pattern, node.text, argument, aliasAround(node));
    return around(std::move(node), std::move(text), uses);
}

NodeExpression TreeNodes::searchable(NodeExpression expression)
{
    const bool isNested = m_patterns->searches == SearchOperand::WithoutSubquery && expression.hasSubquery;
    return isNested && !expression.isOfItem ? asColumn(expression) : expression;
}

NodeExpression TreeNodes::search(std::string_view pattern, NodeExpression node, std::string_view argument)
{
    NodeExpression found = call(pattern, searchable(std::move(node)), argument);
    found.hasSubquery = true;
    return found;
}

Cursor TreeNodes::pick(NodeExpression list, const std::function<std::string(const Cursor&)>& condition,
                       std::uint32_t ordinal)
{
    const std::size_t uses = operandUses(m_patterns->pick);
    list = m_patterns->searches == SearchOperand::Column ? asColumn(list) : bounded(searchable(std::move(list)), uses);
    const std::string alias = aliasAround(list);
    const Cursor item{{.text = filled(m_patterns->tested, alias), .isOfItem = true, .nesting = list.nesting + 1}};
    std::string text = filled(m_patterns->pick, list.text, condition(item), alias, ordinal - 1);
    list.hasSubquery = true;
    return {around(std::move(list), std::move(text), uses)};
}

/// In xmltodict's notation, a map's attributes and text lie among its members.
std::string TreeNodes::isElementKey(std::string_view key) const
{
    return fmt::format("COALESCE({}, ' ') NOT IN ('@', '#')", filled(m_syntax->texts.substring, key, 1, 1));
}

NodeExpression TreeNodes::entriesOf(const Cursor& object)
{
    if (m_patterns->entries.empty()) {
        refuse(m_patterns->memberRows.empty()
                   ? "list the keys of a map"
                   : "read a map that never has two members, or one among the repeated values of a pair",
               "Use the route values, or leave the map unfolded");
    }
    return search(m_patterns->entries, nodeOf(object));
}

/// The text that the target's parser makes of a name that is a JSON number, if that may be another. Only the parser
/// knows which.
std::optional<std::string> TreeNodes::respelled(const RawShape& pairs, const std::string& name)
{
    if (m_syntax->losses.exactDigits == 0 || m_syntax->exact != nullptr || !pairs.numberNames.contains(name))
        return std::nullopt;
    if (const auto& twins = pairs.twinNames)
        refuse(fmt::format("tell the pair names {} and {} apart", twins->first, twins->second), "Use the route values");
    const std::string document = filled(m_syntax->open, m_sql->text(fmt::format(R"({{"n":{}}})", name)), "");
    return textOf(memberOf({{document, true}}, "n"));
}

std::string TreeNodes::pairNameOf(const Cursor& item, const RawShape& shape)
{
    const std::string name = textAt(item, shape, shape.toName);
    std::string cases;
    for (const std::string& number : shape.numberNames) {
        if (const std::optional<std::string> read = respelled(shape, number))
            cases += fmt::format("\n        WHEN {} THEN {}", *read, m_sql->text(number));
    }
    return cases.empty() ? name
                         : fmt::format("CASE {}{} ELSE {} END", filled(m_syntax->texts.comparable, name), cases, name);
}

std::string TreeNodes::passes(const Cursor& item, const RawStep& step)
{
    const std::string name = textAt(item, *step.shape, step.shape->toName);
    const std::string compared = filled(m_syntax->texts.comparable, name);
    std::vector<std::string> tests;
    if (!step.test->spellings.empty())
        tests.push_back(fmt::format("{} IN ({})", compared, literalList(*m_sql, step.test->spellings)));
    for (const std::string& spelling : step.test->spellings) {
        if (const std::optional<std::string> read = respelled(*step.shape, spelling))
            tests.push_back(fmt::format("{} = {}", compared, *read));
    }
    if (step.test->allowsAbsent)
        tests.push_back(name + " IS NULL");
    return fmt::format("({})", fmt::join(tests, " OR "));
}

std::string TreeNodes::has(const Cursor& parent, const RawShape& child)
{
    const bool isElement = !m_patterns->element.empty() && child.name.role == Role::Child;
    const NodeExpression node = isElement ? call(m_patterns->element, nodeOf(parent), m_sql->text(child.key()))
                                          : nodeOf(memberOf(parent, child.key()));
    return node.text + " IS NOT NULL";
}

Cursor TreeNodes::memberOf(Cursor object, const std::string& key)
{
    if (!m_patterns->step.empty() && isPlainKey(key) && (!m_patterns->needsLiteralPaths || isAscii(key))) {
        object.keys.emplace_back(key);
        return object;
    }
    if (!m_patterns->member.empty())
        return {search(m_patterns->member, nodeOf(object), m_sql->text(key))};
    if (m_patterns->entries.empty()) {
        refuse(fmt::format("be given the name '{}'", key),
               R"(Use the route values, or keep to names of printable ASCII without " \ * $ &)");
    }
    const auto hasKey = [&](const Cursor& entry) {
        return fmt::format("{} = {}", filled(m_syntax->texts.comparable, textOf(memberOf(entry, "k"))),
                           m_sql->text(key));
    };
    return memberOf(pick(entriesOf(object), hasKey), "v");
}

std::string TreeNodes::pathOf(const Cursor& cursor) const
{
    std::string path = "$";
    for (const auto& key : cursor.keys) {
        const std::string* name = std::get_if<std::string>(&key);
        path += name != nullptr ? filled(m_patterns->step, *name) : fmt::format("[{}]", std::get<std::uint32_t>(key));
    }
    if (!m_patterns->needsLiteralPaths)
        return m_sql->text(path);
    std::string literal;
    appendQuoted(literal, path, '\'', '\'');
    return literal;
}

bool TreeNodes::isBatched(const Cursor& cursor, std::string_view pattern)
{
    const bool startsAtRow = !cursor.base.isOfItem && cursor.base.layer == 0 && cursor.base.nesting == 0;
    return !pattern.empty() && startsAtRow && !cursor.keys.empty();
}

NodeExpression TreeNodes::nodeOf(const Cursor& cursor)
{
    if (isBatched(cursor, m_patterns->batch)) {
        const auto [place, isNew] = m_placeInBatch.try_emplace(pathOf(cursor), m_batch.size());
        if (isNew)
            m_batch.push_back(place->first);
        return around(cursor.base,
                      fmt::format("p.cells{}[{}]", place->second / nodesPerCall, place->second % nodesPerCall + 1), 1);
    }
    if (!cursor.keys.empty() && !m_patterns->get.empty())
        return call(m_patterns->get, cursor.base, pathOf(cursor));
    NodeExpression node = cursor.base;
    for (const auto& key : cursor.keys)
        node = call(m_patterns->member, std::move(node), m_sql->text(std::get<std::string>(key)));
    return node;
}

std::string TreeNodes::textOf(const Cursor& cursor)
{
    if (isBatched(cursor, m_patterns->batch))
        return textOf({nodeOf(cursor)});
    if (isBatched(cursor, m_patterns->textBatch)) {
        const auto [column, isNew] = m_columnOfText.try_emplace(pathOf(cursor), fmt::format("s{}", m_texts.size()));
        if (isNew)
            m_texts.push_back(filled(m_patterns->batchedText, column->second, column->first));
        return "p." + column->second;
    }
    return filled(m_patterns->text, cursor.base.text, pathOf(cursor));
}

std::string TreeNodes::scalarTextOf(const Cursor& cursor)
{
    if (m_patterns->isScalar.empty())
        return textOf(cursor);
    return fmt::format("CASE WHEN {} THEN {} END", filled(m_patterns->isScalar, nodeOf(cursor).text), textOf(cursor));
}

NodeExpression TreeNodes::listOf(Cursor parent, const RawShape& shape)
{
    if (shape.name.role == Role::Item) {
        const std::string onlyArray = fmt::format("CASE WHEN {} THEN {{0}} END", m_patterns->isArray);
        return call(m_patterns->list, shape.isInArrays ? nodeOf(parent) : call(onlyArray, nodeOf(parent)));
    }
    if (!m_patterns->elements.empty())
        return call(m_patterns->elements, nodeOf(parent), m_sql->text(shape.key()));
    return call(m_patterns->list, nodeOf(memberOf(std::move(parent), shape.key())));
}

Cursor TreeNodes::firstEntry(const Cursor& map)
{
    return pick(entriesOf(map), [&](const Cursor& entry) {
        return m_hasXmlNames ? isElementKey(textOf(memberOf(entry, "k"))) : "1 = 1";
    });
}

Cursor TreeNodes::take(Cursor parent, const RawStep& step)
{
    const RawShape& shape = *step.shape;
    const auto itemOf = [&](NodeExpression list) {
        return Cursor{call(m_patterns->item, std::move(list), std::to_string(step.ordinal - 1))};
    };
    if (shape.isMember) {
        const Cursor value = memberOf(firstEntry(parent), "v");
        return shape.hasArrays ? itemOf(call(m_patterns->list, nodeOf(value))) : value;
    }
    if (step.test != nullptr) {
        const auto isWanted = [&](const Cursor& item) { return passes(item, step); };
        return pick(listOf(std::move(parent), shape), isWanted, step.ordinal);
    }
    const bool hasPaths = !m_patterns->get.empty();
    if (shape.name.role == Role::Item) {
        if (!shape.isInArrays)
            return itemOf(listOf(std::move(parent), shape));
        if (!hasPaths) {
            return {call(m_patterns->arrayItem.empty() ? m_patterns->item : m_patterns->arrayItem, nodeOf(parent),
                         std::to_string(step.ordinal - 1))};
        }
        parent.keys.emplace_back(step.ordinal - 1);
        return parent;
    }
    const bool isSingle = !shape.repeats && step.ordinal == 1;
    if (isSingle && !m_patterns->element.empty() && shape.name.role == Role::Child)
        return {call(m_patterns->element, nodeOf(parent), m_sql->text(shape.key()))};
    if (isSingle && !shape.hasArrays)
        return memberOf(std::move(parent), shape.key());
    if (!isSingle || shape.hasLoneNodes || !hasPaths)
        return itemOf(listOf(std::move(parent), shape));
    Cursor array = memberOf(std::move(parent), shape.key());
    array.keys.emplace_back(0U);
    return array;
}

Cursor TreeNodes::follow(Cursor cursor, std::span<const RawStep> steps)
{
    for (const RawStep& step : steps) {
        if (step.test != nullptr && step.ordinal > 1 && !m_patterns->picksInOrder)
            refuse("number the items without a name in a list of pairs", "Use the route values, or unfold the list");
        cursor = take(std::move(cursor), step);
    }
    return cursor;
}

std::string TreeNodes::valueOf(const Cursor& cursor, const RawShape& shape)
{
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

std::string TreeNodes::textAt(Cursor start, const RawShape& from, std::span<const RawStep> steps)
{
    const RawShape& shape = steps.empty() ? from : *steps.back().shape;
    if (shape.isKey)
        return textOf(memberOf(firstEntry(follow(std::move(start), steps.first(steps.size() - 2))), "k"));
    std::string_view failure;
    std::vector<std::string> seconds;
    for (const RawStep& step : steps) {
        if (!step.whenSeveral.empty()) {
            failure = step.whenSeveral;
            seconds.push_back(nodeOf(take(start, {step.shape, step.test, 2})).text + " IS NOT NULL");
        }
        start = follow(std::move(start), {&step, 1});
    }
    const std::string value = valueOf(start, shape);
    return seconds.empty() ? value
                           : filled(m_syntax->texts.unlessFailing, value,
                                    fmt::to_string(fmt::join(seconds, "\n        OR ")), m_sql->text(failure));
}

} // namespace pathlens

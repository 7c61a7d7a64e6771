#include "core/model/row_walker.h"

#include "core/model/derived_columns.h"
#include "core/profile/paths/interpretation.h"
#include "core/profile/paths/path_index.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

/// The place of the first node from `first` on. It is usually at `hint`, or shortly after.
std::size_t placeFrom(std::span<const NodeId> nodes, NodeId first, std::size_t hint)
{
    std::size_t low = hint > 0 && nodes[hint - 1] >= first ? 0 : hint;
    std::size_t high = low < hint ? hint : low;
    for (std::size_t stride = 1; high < nodes.size() && nodes[high] < first; stride *= 2) {
        low = high + 1;
        high = std::min(high + stride, nodes.size());
    }
    return std::lower_bound(nodes.data() + low, nodes.data() + high, first) - nodes.data();
}

} // namespace

RowWalker::RowWalker(const Profile& profile, const View& view)
    : m_profile(&profile), m_pathIndex(profile.pathIndex.get()), m_view(&view), m_levels(1),
      m_hints(view.columns.size())
{
    for (const PathId step : profile.paths().steps(view.rowPath))
        m_levels.push_back({step});
    start();
}

void RowWalker::start()
{
    start(m_profile->records(m_view->type));
    m_nextDocument = 0;
}

void RowWalker::start(std::span<const RecordIndex> records)
{
    m_records = records;
    m_nextDocument = m_pathIndex->tape().size();
    m_depth = 0;
}

bool RowWalker::nextRoot()
{
    const Tape& tape = m_pathIndex->tape();
    if (m_view->kind == ViewKind::Envelope) {
        while (m_nextDocument < tape.size()) {
            const NodeId top = std::exchange(m_nextDocument, tape[m_nextDocument].end);
            m_levels[0].node = top;
            if (m_pathIndex->pathOf(top) != Paths::record && tape[top].kind() != Kind::EmptyList)
                return true;
        }
        return false;
    }
    while (!m_records.empty()) {
        m_record = m_records.front();
        m_records = m_records.subspan(1);
        if (m_record < m_pathIndex->recordCount() && m_profile->includes(m_record, m_view->type)) {
            m_levels[0].node = m_pathIndex->recordNode(m_record);
            return true;
        }
    }
    return false;
}

bool RowWalker::matches(NodeId node, PathId step) const
{
    const PathId path = m_pathIndex->pathOf(node);
    if (path == step)
        return true;
    if (m_view->kind != ViewKind::Pairs || path == PathIndex::noPath || path == Paths::record)
        return false;
    const Path& found = m_pathIndex->paths()[path];
    const Path& wanted = m_pathIndex->paths()[step];
    return found.name == wanted.name && (found.kind == StepKind::Member) == (wanted.kind == StepKind::Member);
}

void RowWalker::enter(std::size_t depth)
{
    const NodeId parent = m_levels[depth - 1].node;
    // An XML document has no node of its own: its root element stands for it, and is also its one child.
    const bool isRootElement = depth == 1 && m_pathIndex->paths()[m_pathIndex->pathOf(parent)].depth == 1;
    m_levels[depth] = {m_levels[depth].path, 0, isRootElement ? parent : parent + 1, m_pathIndex->tape()[parent].end};
}

bool RowWalker::nextSibling(Level& level) const
{
    const Tape& tape = m_pathIndex->tape();
    while (level.next < level.end) {
        const NodeId node = std::exchange(level.next, tape[level.next].end);
        if (!matches(node, level.path))
            continue;
        ++level.ordinal;
        if (makesRow(m_pathIndex->paths()[level.path], tape[node].kind())) {
            level.node = node;
            return true;
        }
    }
    return false;
}

bool RowWalker::next()
{
    const std::size_t rowDepth = m_levels.size() - 1;
    bool isInBareItem = false;
    for (;;) {
        if (m_depth == 0 ? nextRoot() : nextSibling(m_levels[m_depth])) {
            if (m_depth == rowDepth)
                return true;
            isInBareItem = isInBareItem || m_depth == m_view->itemDepth;
            enter(++m_depth);
        } else if (m_depth == 0) {
            return false;
        } else if (--m_depth == m_view->itemDepth && isInBareItem) {
            return true;
        }
    }
}

void RowWalker::appendBookmark(std::vector<std::uint32_t>& words) const
{
    words.insert(words.end(), {m_record, static_cast<std::uint32_t>(m_depth), m_levels[0].node});
    for (const Level& level : std::span(m_levels).subspan(1))
        words.insert(words.end(), {level.node, level.ordinal});
}

void RowWalker::returnTo(std::span<const std::uint32_t> bookmark)
{
    m_record = bookmark[0];
    m_depth = bookmark[1];
    m_levels[0].node = bookmark[2];
    for (std::size_t depth = 1; depth < m_levels.size(); ++depth) {
        m_levels[depth].node = bookmark[2 * depth + 1];
        m_levels[depth].ordinal = bookmark[2 * depth + 2];
    }
}

std::optional<NodeId> RowWalker::find(PathId path, NodeId first, NodeId end, std::uint32_t& hint) const
{
    const std::span<const NodeId> nodes = m_pathIndex->nodes(path);
    for (;;) {
        hint = static_cast<std::uint32_t>(placeFrom(nodes, first, hint));
        if (hint == nodes.size() || nodes[hint] >= end)
            return std::nullopt;
        const RecordIndex holder = m_pathIndex->isRecursive() ? m_pathIndex->recordOf(nodes[hint]) : m_record;
        if (holder == m_record || holder == noRecord)
            return nodes[hint];
        RecordIndex inner = holder;
        while (m_pathIndex->parentRecord(inner) != m_record)
            inner = m_pathIndex->parentRecord(inner);
        first = m_pathIndex->tape()[m_pathIndex->recordNode(inner)].end;
    }
}

std::optional<NodeId> RowWalker::valueNode(const Column& column, std::uint32_t& hint) const
{
    const Tape& tape = m_pathIndex->tape();
    NodeId within = node();
    if (column.ordinal) {
        const PathId list = m_pathIndex->paths().innermostList(column.path).value_or(column.path);
        std::uint32_t listHint = 0;
        NodeId from = within;
        for (std::uint32_t count = 0; count < *column.ordinal; ++count) {
            const std::optional<NodeId> item = find(list, from, tape[node()].end, listHint);
            if (!item)
                return std::nullopt;
            within = *item;
            from = tape[within].end;
        }
    }
    return find(column.path, within, tape[within].end, hint);
}

std::optional<NodeId> RowWalker::envelopeNode(const Column& column, std::uint32_t& hint) const
{
    const Paths& paths = m_pathIndex->paths();
    PathId ancestor = column.path;
    while (ancestor != Paths::envelope && !std::ranges::binary_search(m_pathIndex->recordAncestors(), ancestor))
        ancestor = paths[ancestor].parent;
    const std::span<const NodeId> instances = m_pathIndex->nodes(ancestor);
    const auto after = std::ranges::upper_bound(instances, node());
    if (after == instances.begin() || m_pathIndex->tape()[after[-1]].end <= node())
        return std::nullopt;
    return find(column.path, after[-1], m_pathIndex->tape()[after[-1]].end, hint);
}

Value RowWalker::realValueAt(NodeId node) const
{
    return m_profile->placeholders.realValue(m_pathIndex->pathOf(node), m_pathIndex->tape().value(node));
}

std::optional<NodeId> RowWalker::fieldNode(const Column& column) const
{
    std::optional<NodeId> first;
    for (const FieldRoute& route : column.routes) {
        if (route.depth > m_depth)
            continue;
        const std::optional<NodeId> found = descend(m_pathIndex->tape(), m_levels[route.depth].node, route.names);
        if (found && m_pathIndex->pathOf(*found) == PathIndex::noPath)
            continue;
        if (found && realValueAt(*found).hasText())
            return found;
        first = first ? first : found;
    }
    return first;
}

std::optional<NodeId> RowWalker::nodeOf(std::size_t column)
{
    const Column& wanted = m_view->columns[column];
    switch (wanted.role) {
    case ColumnRole::Value:
        return valueNode(wanted, m_hints[column]);
    case ColumnRole::Envelope:
        return envelopeNode(wanted, m_hints[column]);
    case ColumnRole::Field:
    case ColumnRole::FieldNumber:
        return fieldNode(wanted);
    default:
        return std::nullopt;
    }
}

std::optional<std::string_view> RowWalker::cell(std::size_t column)
{
    const Column& wanted = m_view->columns[column];
    const std::optional<NodeId> found = nodeOf(column);
    if (!found)
        return derivedCell(wanted);
    if (wanted.routes.empty())
        return shownText(*m_profile, wanted,
                         m_profile->placeholders.realValue(wanted.path, m_pathIndex->value(wanted.path, *found)),
                         m_buffer);

    const Value value = realValueAt(*found);
    if (wanted.role == ColumnRole::Field)
        return standardText(value, wanted.type, m_buffer);
    const PathStats* stats = m_profile->inventory.find(m_profile->typeOfRecord[m_record], m_pathIndex->pathOf(*found));
    if (wanted.derivation == Derivation::Unit)
        return stats->columnType.hasUnit ? shownText(*m_profile, wanted, value, m_buffer) : std::nullopt;
    const std::optional<double> number = numberOf(value, stats->columnType);
    if (!number)
        return std::nullopt;
    return m_buffer = fmt::to_string(*number);
}

std::optional<std::string_view> RowWalker::derivedCell(const Column& column)
{
    if (column.depth > m_depth)
        return std::nullopt;
    const Level& level = m_levels[column.depth];
    switch (column.role) {
    case ColumnRole::RecordId:
        return spell(std::uint64_t{m_record} + 1);
    case ColumnRole::RecordKey:
        return m_profile->keyOf(m_record);
    case ColumnRole::RecordType:
        return m_profile->types[m_profile->typeOfRecord[m_record]].name;
    case ColumnRole::ParentRecordId: {
        const RecordIndex parent = m_pathIndex->parentRecord(m_record);
        return parent == noRecord ? std::nullopt : std::optional(spell(std::uint64_t{parent} + 1));
    }
    case ColumnRole::Ordinal:
        return spell(level.ordinal);
    case ColumnRole::Source:
        return m_pathIndex->tape().sourceOf(node()).name;
    case ColumnRole::FirstRecordId:
    case ColumnRole::LastRecordId: {
        const PathIndex::RecordRange around = m_pathIndex->recordsAround(node());
        if (around.first == around.end)
            return std::nullopt;
        return spell(column.role == ColumnRole::FirstRecordId ? around.first + 1 : around.end);
    }
    case ColumnRole::PairName:
    case ColumnRole::PairLabel: {
        const Path& pair = m_pathIndex->paths()[m_pathIndex->pathOf(level.node)];
        const std::string_view text = column.role == ColumnRole::PairName ? pair.pairName : pair.label;
        return text.empty() ? std::nullopt : std::optional(text);
    }
    case ColumnRole::MapKey:
        return m_pathIndex->tape().names()[m_pathIndex->tape()[level.node].name()].local;
    default:
        return std::nullopt;
    }
}

std::string_view RowWalker::spell(std::uint64_t number)
{
    const fmt::format_int digits(number);
    return m_buffer.assign(digits.data(), digits.size());
}

} // namespace pathlens

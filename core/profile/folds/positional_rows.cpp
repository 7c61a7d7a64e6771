#include "core/profile/folds/positional_rows.h"

#include "core/base/text.h"
#include "core/profile/paths/name_hints.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

namespace pathlens {
namespace {

/// The widest sheet. A larger index or span is a value like any other.
constexpr std::uint32_t mostSheetColumns = 16'384;

bool isSurelyCells(std::string_view name)
{
    return endsInWord(name, {"cell", "cells", "td", "th"}) || name == "row" ||
           (endsInWord(name, {"values"}) && !hintsOf(name).isPlain);
}

bool mayBeCells(std::string_view name)
{
    return endsInWord(name, {"c", "f", "v", "d", "value", "values", "val", "data", "datum", "field", "fields", "entry",
                             "col", "column", "item"});
}

bool isRowName(std::string_view name)
{
    return endsInWord(name, {"set",     "row",    "rows",     "tr",     "r",      "record",  "records",
                             "line",    "lines",  "data",     "values", "result", "results", "table",
                             "dataset", "rowset", "datarows", "items",  "array",  "body"});
}

/// The children of a path that are its cells, for each kind of cell that it has.
std::vector<std::vector<PathId>> cellPathsOf(const FoldScan& scan, PathId row)
{
    const Paths& paths = scan.paths();
    std::vector<std::vector<PathId>> kinds;
    const auto isAttribute = [&](PathId child) { return paths[child].isAttribute; };
    const auto isHeaderCell = [&](PathId child) {
        return scan.nameOf(child) == "th" || scan.nameOf(child).starts_with("covered-");
    };
    for (const PathId id : paths[row].children) {
        const Path& cell = paths[id];
        if (cell.kind != StepKind::Named || !(cell.isList || cell.isInArray || scan.nameOf(id) == "td"))
            continue;
        if (cell.name == Names::item)
            return {{id}};
        const std::string_view name = scan.nameOf(id);
        const auto isOther = [&](PathId child) { return child != id && !isAttribute(child); };
        const bool isAlone = std::ranges::none_of(paths[row].children, isOther);
        if (!(isAlone && mayBeCells(name) && isRowName(scan.nameOf(row))) && !isSurelyCells(name))
            continue;
        // A cell that carries its own name is a pair, and a `row` is a list of cells only if it has bare values.
        const auto namesIt = [&](PathId child) { return hintsOf(scan.nameOf(child)).namesAttribute; };
        const bool isRow = name == "row" && !(cell.hasValues && cell.isInArray);
        if (isRow || (name != "row" && std::ranges::any_of(cell.children, namesIt)) || (isHeaderCell(id) && !isAlone))
            continue;
        kinds.push_back({id});
        std::ranges::copy_if(paths[row].children, std::back_inserter(kinds.back()),
                             [&](PathId child) { return child != id && isHeaderCell(child); });
    }
    return kinds;
}

/// The column of an address such as `C7`, from 1.
std::optional<std::uint32_t> columnOfAddress(std::string_view address)
{
    const std::size_t letters = address.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (letters == 0 || letters > 3 || !std::ranges::all_of(address.substr(letters), isDigit))
        return std::nullopt;
    std::uint32_t column = 0;
    for (const char letter : address.substr(0, letters))
        column = column * 26 + static_cast<std::uint32_t>(letter - 'A' + 1);
    return column;
}

/// Whether a cell's stated type says no more than its value shows.
bool isEvidentType(std::string_view type, const Value& value)
{
    const auto isOneOf = [&](std::string_view one, std::string_view other) { return type == one || type == other; };
    switch (lookOfCell(value)) {
    case CellLook::Blank:
    case CellLook::Word:
        return isOneOf("String", "string");
    case CellLook::Year:
    case CellLook::Number:
        return isOneOf("Number", "number") || type == "float";
    case CellLook::Moment:
        return isOneOf("DateTime", "date");
    default:
        return false;
    }
}

} // namespace

std::vector<std::shared_ptr<const PositionalRows>> PositionalRows::find(const FoldScan& scan)
{
    std::vector<std::shared_ptr<const PositionalRows>> found;
    for (const PathId id : scan.paths().inTreeOrder(Paths::envelope)) {
        for (std::vector<PathId>& cells : cellPathsOf(scan, id)) {
            const bool isHeading = scan.nameOf(id) == keptHeaderName || scan.nameOf(scan.paths()[id].parent) == "thead";
            if (!isHeading)
                found.push_back(std::make_shared<PositionalRows>(scan, id, std::move(cells)));
        }
    }
    return found;
}

PositionalRows::PositionalRows(const FoldScan& scan, PathId rows, std::vector<PathId> cells)
    : m_scan(&scan), m_rows(rows), m_cells(std::move(cells))
{
}

bool PositionalRows::areNamedAsRows() const
{
    return isRowName(m_scan->nameOf(m_rows));
}

std::uint32_t PositionalRows::tableCount() const
{
    return m_rows == Paths::envelope ? static_cast<std::uint32_t>(m_scan->tape().sources().size())
                                     : m_scan->paths()[m_rows].parentCount;
}

PositionalRows::Part PositionalRows::partOf(NameId name) const
{
    static const std::map<std::string, Part, std::less<>> known{
        {"type", Part::Type},           {"valuetype", Part::Type},
        {"index", Part::Index},         {"col", Part::Index},
        {"column", Part::Index},        {"colindex", Part::Index},
        {"columnindex", Part::Index},   {"r", Part::Address},
        {"ref", Part::Address},         {"address", Part::Address},
        {"colspan", Part::Width},       {"mergeacross", Part::MoreWidth},
        {"rowspan", Part::Height},      {"mergedown", Part::MoreHeight},
        {"morerows", Part::MoreHeight}, {"numbercolumnsrepeated", Part::Copies},
        {"v", Part::PlainValue},        {"value", Part::PlainValue},
        {"data", Part::PlainValue},     {"text", Part::PlainValue},
        {"p", Part::PlainValue},        {"para", Part::PlainValue}};
    const auto [entry, isNew] = m_parts.try_emplace(name, Part::Detail);
    if (isNew) {
        const std::string_view local = m_scan->tape().names()[name].local;
        if (const auto part = known.find(fmt::format("{}", fmt::join(wordsOf(local), ""))); part != known.end())
            entry->second = part->second;
        else if (hintsOf(local).isValue)
            entry->second = Part::TypedValue;
    }
    return entry->second;
}

/// The number by which a child places its cell, if it does.
std::optional<std::uint32_t> PositionalRows::placingOf(NodeId child) const
{
    const Part part = partOf(m_scan->tape()[child].name());
    if (part < Part::Index || part > Part::Copies)
        return std::nullopt;
    const std::string_view text = m_scan->tape().value(child).text;
    if (part == Part::Address)
        return columnOfAddress(text);
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool isNumber = error == std::errc() && end == text.data() + text.size();
    return isNumber && number <= mostSheetColumns ? std::optional(number) : std::nullopt;
}

/// Columns count from 1, unless some cell states 0.
std::uint32_t PositionalRows::firstIndex() const
{
    if (!m_firstIndex) {
        const auto hasZero = [&](PathId child) {
            return partOf(m_scan->paths()[child].name) == Part::Index &&
                   std::ranges::any_of(m_scan->nodes(child), [&](NodeId node) { return placingOf(node) == 0U; });
        };
        m_firstIndex = std::ranges::any_of(m_scan->paths()[m_cells.front()].children, hasZero) ? 0 : 1;
    }
    return *m_firstIndex;
}

bool PositionalRows::isCell(NodeId node) const
{
    return std::ranges::find(m_cells, m_scan->pathOf(node)) != m_cells.end();
}

std::uint32_t PositionalRows::widthOf(NodeId cell) const
{
    const Tape& tape = m_scan->tape();
    for (NodeId child = cell + 1; child < tape[cell].end; child = tape[child].end) {
        const Part part = partOf(tape[child].name());
        if (part == Part::Width || part == Part::MoreWidth)
            return std::max(1U, placingOf(child).value_or(0) + (part == Part::MoreWidth ? 1 : 0));
    }
    return 1;
}

void PositionalRows::read(NodeId row, std::vector<PlacedCell>& cells) const
{
    const Tape& tape = m_scan->tape();
    std::erase_if(cells, [](const PlacedCell& cell) { return cell.rowsBelow == 0; });
    for (PlacedCell& cell : cells)
        --cell.rowsBelow;
    const std::size_t fromAbove = cells.size();
    const bool isBare = areArrays();
    std::uint32_t next = 0;
    for (NodeId node = row + 1; node < tape[row].end; node = tape[node].end) {
        if (!isCell(node) || (!isBare && tape[node].kind() == Kind::EmptyList))
            continue;
        for (const PlacedCell& above : std::span(cells).first(fromAbove))
            next = next >= above.column && next < above.column + above.width ? above.column + above.width : next;
        PlacedCell cell{node, next, isBare ? 1 : widthOf(node)};
        std::uint32_t copies = 1;
        for (NodeId child = node + 1; !isBare && child < tape[node].end; child = tape[child].end) {
            const std::optional<std::uint32_t> number = placingOf(child);
            if (!number)
                continue;
            const Part part = partOf(tape[child].name());
            if (part == Part::Index || part == Part::Address)
                cell.column = *number - std::min(*number, part == Part::Index ? firstIndex() : 1);
            else if (part == Part::Height || part == Part::MoreHeight)
                cell.rowsBelow = *number - std::min(*number, part == Part::Height ? 1U : 0U);
            else if (part == Part::Copies)
                copies = std::max(1U, *number);
        }
        next = cell.column + cell.width * copies;
        // A sheet pads its rows with one empty cell that stands for a thousand.
        if (copies > 1 && !valueOf(node).hasText())
            copies = 1;
        for (; copies > 0; --copies, cell.column += cell.width)
            cells.push_back(cell);
    }
    if (!std::ranges::is_sorted(cells, {}, &PlacedCell::column))
        std::ranges::stable_sort(cells, {}, &PlacedCell::column);
}

/// The first child that holds a cell's value in its stead.
std::optional<NodeId> PositionalRows::slotOf(NodeId cell) const
{
    const Tape& tape = m_scan->tape();
    if (tape[cell].kind() != Kind::Group || areArrays())
        return std::nullopt;
    std::optional<NodeId> best;
    int bestRank = 0;
    for (NodeId child = cell + 1; child < tape[cell].end; child = tape[child].end) {
        const Part part = partOf(tape[child].name());
        const bool isElement = tape.names().roleOf(tape[child].name()) == Role::Child;
        // Markup around a text, as in <td><b>7</b></td>, is a cell's only element.
        const bool isMarkup = isElement && !tape.isQuoted(child) && tape[child].end == tape[cell].end &&
                              (child == cell + 1 || tape.names().roleOf(tape[child - 1].name()) == Role::Attribute);
        const int rank = part == Part::PlainValue                                                ? (isElement ? 4 : 3)
                         : part == Part::TypedValue && tape[child].kind() != Kind::Group         ? 2
                         : isMarkup && tape[child].kind() != Kind::Group && part == Part::Detail ? 1
                                                                                                 : 0;
        if (rank > bestRank) {
            best = child;
            bestRank = rank;
        }
    }
    return best;
}

Value PositionalRows::valueOf(NodeId cell) const
{
    if (const std::optional<NodeId> slot = slotOf(cell))
        return valueOf(*slot);
    const Tape& tape = m_scan->tape();
    const NodeId last = tape[cell].end - 1;
    bool hasOnlyAttributes = tape[cell].kind() == Kind::Group;
    for (NodeId child = cell + 1; hasOnlyAttributes && child <= last; ++child)
        hasOnlyAttributes = tape.names().roleOf(tape[child].name()) == Role::Attribute;
    if (hasOnlyAttributes)
        return {Kind::Empty};
    return tape[cell].kind() == Kind::EmptyGroup && !areArrays() ? Value{Kind::Null} : tape.value(cell);
}

/// Whether a child that is not its cell's value tells something that the folded row would not.
bool PositionalRows::isDetail(NodeId child, const Value& value) const
{
    const Tape& tape = m_scan->tape();
    const Part part = partOf(tape[child].name());
    if (tape[child].name() == Names::text || (part == Part::Type && isEvidentType(tape.value(child).text, value)))
        return false;
    return !placingOf(child);
}

bool PositionalRows::holdsDetails(NodeId cell) const
{
    const Tape& tape = m_scan->tape();
    const std::optional<NodeId> slot = slotOf(cell);
    for (NodeId child = cell + 1; child < tape[cell].end; child = tape[child].end) {
        if (child == slot ? holdsDetails(child) : isDetail(child, valueOf(cell)))
            return true;
    }
    return false;
}

bool PositionalRows::hasDetails(NodeId row, std::span<const PlacedCell> cells) const
{
    const Tape& tape = m_scan->tape();
    for (NodeId child = row + 1; child < tape[row].end; child = tape[child].end) {
        if (!isCell(child))
            return true;
    }
    return std::ranges::any_of(cells, [&](const PlacedCell& cell) { return holdsDetails(cell.node); });
}

bool PositionalRows::repeats(std::span<const PlacedCell> cells, std::span<const ColumnHeading> names) const
{
    return !cells.empty() && cells.back().column + cells.back().width == names.size() &&
           std::ranges::all_of(cells, [&](const PlacedCell& cell) {
               return cell.column < names.size() && valueOf(cell.node).text == names[cell.column].name;
           });
}

PositionalRows::Writer::Writer(const PositionalRows& rows, TapeWriter& out, std::span<const ColumnHeading> columns)
    : m_rows(rows), m_tape(rows.scan().tape()), m_out(out), m_columns(columns)
{
    if (!columns.empty())
        nameUpTo(columns.size() - 1);
}

void PositionalRows::Writer::nameUpTo(std::size_t column)
{
    while (m_names.size() <= column) {
        const std::size_t at = m_names.size();
        std::string name = m_namer.next(at < m_columns.size() ? m_columns[at].name : std::string());
        const NameId id = m_out.name(name);
        m_names.emplace_back(std::move(name), id);
    }
}

NameId PositionalRows::Writer::spareName(std::string_view name)
{
    return m_out.name(ColumnNamer(m_namer).next(name));
}

void PositionalRows::Writer::write(NodeId row, std::span<const PlacedCell> cells)
{
    const auto isAttribute = [&](NodeId node) { return m_tape.names().roleOf(m_tape[node].name()) == Role::Attribute; };
    NodeId child = row + 1;
    for (; child < m_tape[row].end && isAttribute(child); child = m_tape[child].end)
        m_out.copy(child);
    for (const PlacedCell& cell : cells) {
        if (cell.column >= m_columns.size() && lookOfCell(m_rows.valueOf(cell.node)) == CellLook::Blank &&
            !m_rows.holdsDetails(cell.node))
            continue;
        nameUpTo(cell.column);
        writeCell(cell.column, cell.node, TapeWriter::InArray::No);
    }
    for (; child < m_tape[row].end; child = m_tape[child].end) {
        if (m_tape[child].name() == Names::text)
            m_out.add(spareName("text"), {Kind::Text, m_tape.ownText(child)}, child);
        else if (!m_rows.isCell(child))
            m_out.copy(child);
    }
}

bool PositionalRows::Writer::writeInnerRow(std::size_t column, NodeId row, TapeWriter::InArray inArray)
{
    if (column >= m_columns.size() || m_columns[column].inner.empty() || m_tape[row].kind() != Kind::Group)
        return false;
    const SiblingRun cells = runFrom(m_rows.scan(), row + 1);
    if (m_tape[row + 1].name() != m_rows.scan().paths()[m_rows.cellPaths().front()].name ||
        cells.end != m_tape[row].end || cells.count != m_columns[column].inner.size())
        return false;
    Writer inner(m_rows, m_out, m_columns[column].inner);
    m_out.open(m_names[column].second, row, inArray);
    std::size_t at = 0;
    for (NodeId cell = cells.first; cell < cells.end; cell = m_tape[cell].end)
        inner.writeCell(at++, cell, TapeWriter::InArray::No);
    m_out.close();
    return true;
}

void PositionalRows::Writer::writeCell(std::size_t column, NodeId cell, TapeWriter::InArray inArray)
{
    const NameId name = m_names[column].second;
    if (writeInnerRow(column, cell, inArray))
        return;
    if (m_rows.areArrays() || isBareArray(m_tape, cell)) {
        copyToColumn(m_out, m_tape, name, cell);
        return;
    }
    const Value value = m_rows.valueOf(cell);
    const std::optional<NodeId> slot = m_rows.slotOf(cell);
    if (!slot && (value.kind == Kind::Group || m_tape[cell].has(Node::assembled))) {
        m_out.copyAs(name, cell, inArray);
        return;
    }
    if (!slot)
        m_out.add(name, value, cell, inArray);
    const auto isSlot = [&](NodeId child) { return slot && m_tape[child].name() == m_tape[*slot].name(); };
    for (NodeId child = cell + 1; child < m_tape[cell].end; child = m_tape[child].end) {
        if (isSlot(child))
            writeCell(column, child, m_tape[child].has(Node::inArray) ? TapeWriter::InArray::Yes : inArray);
    }
    for (NodeId child = cell + 1; child < m_tape[cell].end; child = m_tape[child].end) {
        if (!isSlot(child) && m_rows.isDetail(child, value))
            m_out.copyAs(
                m_out.name(fmt::format("{}_{}", m_names[column].first, m_tape.names()[m_tape[child].name()].local)),
                child, m_tape[child].has(Node::inArray) ? TapeWriter::InArray::Yes : inArray);
    }
}

} // namespace pathlens

#include "core/profile/paths/path_spelling.h"
#include "core/relational/table_draft.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>

namespace pathlens {
namespace {

constexpr std::size_t maxElevatedSteps = 32;

std::string sentences(std::initializer_list<std::string_view> parts)
{
    std::string text;
    for (const std::string_view part : parts) {
        if (!part.empty())
            text.append(text.empty() ? "" : text.ends_with('.') ? " " : ". ").append(part);
    }
    return text;
}

class TableLayout {
public:
    TableLayout(const ShapeGraph& graph, const RelationalOptions& options) : m_graph(graph), m_options(options) {}

    RelationalModel run()
    {
        m_model.source = *m_options.source;
        m_model.notes = m_graph.notes;
        addSpot({});
        for (const ShapeEdge& edge : m_graph.shapes[ShapeGraph::top].edges)
            link(addChild(RelationalModel::top, edge), edge, Way().along(edge));
        // The list grows meanwhile. Breadth first, a shared table is first met by its shortest path.
        for (std::size_t next = 0; next < m_drafts.size(); ++next) {
            const auto id = static_cast<TableId>(next);
            const SpotId root = addSpot({.table = id});
            m_model.tables[id].root = root;
            spellOut(root, m_graph.shapes[m_drafts[id].shape], nullptr,
                     {.isUndeclared = m_model.tables[id].isUndeclared});
        }
        finishTables(m_model, std::move(m_drafts), m_graph);
        return std::move(m_model);
    }

private:
    /// From a table's row down to a spot.
    struct Way {
        std::string path;
        std::vector<NameRequest::Word> words;
        bool isRequired = true;
        bool isUndeclared = false;
        std::string shown; ///< `path`, with prefixes.

        [[nodiscard]] Way along(const ShapeEdge& edge) const
        {
            const std::string step = edge.step.isMember() ? "*" : spellName(edge.step.name());
            Way next{path + '/' + step, words, isRequired && edge.isRequired, isUndeclared || edge.isUndeclared,
                     shown + '/' + (edge.shown.empty() ? step : std::string(edge.shown))};
            next.words.push_back({wordOfStep(edge.step)});
            return next;
        }
    };

    SpotId addSpot(NodePlacement spot) { return m_model.spots.add(std::move(spot)); }

    SpotId addChild(SpotId parent, const ShapeEdge& edge)
    {
        const SpotId child = addSpot({.step = edge.step, .table = m_model.spots[parent].table});
        m_model.spots[parent].children.push_back(child);
        return child;
    }

    TableId addTable(SpotId feed, const ShapeEdge& edge, const Way& way)
    {
        const TableId parent = m_model.spots[feed].table;
        const NodeShape& shape = m_graph.shapes[edge.target];
        const bool isUnnamed = edge.step.isMember() || edge.step.role == Role::Item;
        TableDraft draft{.shape = edge.target, .fewestWords = isUnnamed ? 2U : 1U};
        RelationalTable table{.isUndeclared = way.isUndeclared};
        if (m_graph.isTop(feed)) {
            table.path = isUnnamed ? "/" : way.path;
            draft.words = {{!isUnnamed ? wordOfStep(edge.step) : edge.isRecord ? "record" : "document"}};
        } else {
            table.path = wholePath(m_model.tables[parent], way.path);
            draft.words = m_drafts[parent].words;
            draft.words.insert(draft.words.end(), way.words.begin(), way.words.end());
            draft.words.erase(draft.words.begin(), draft.words.end() - static_cast<std::ptrdiff_t>(std::min(
                                                                           draft.words.size(), maxTableWords)));
        }
        draft.shownPath = m_graph.isTop(feed) ? (isUnnamed ? "" : way.shown) : m_drafts[parent].shownPath + way.shown;
        table.comment = sentences({table.path, edge.documentation, way.isUndeclared ? "Not in the XSD" : "",
                                   shape.hasWildcard ? "What its wildcard allows goes to the overflow table" : ""});
        m_drafts.add(std::move(draft));
        return m_model.tables.add(std::move(table));
    }

    void link(SpotId feed, const ShapeEdge& edge, const Way& way)
    {
        const NodeShape& shape = m_graph.shapes[edge.target];
        const auto known = m_tableOfShape.find(edge.target);
        const TableId target = known != m_tableOfShape.end() ? known->second : addTable(feed, edge, way);
        if (shape.isShared || (m_options.reuses && shape.isComplex))
            m_tableOfShape[edge.target] = target;
        NodePlacement& spot = m_model.spots[feed];
        spot.target = target;
        spot.repeats = edge.repeats;
        spot.origin = way.path;
        m_model.tables[target].feeds.push_back(feed);
        m_drafts[target].holdsRecords |= edge.isRecord;
        if (!m_graph.isTop(feed))
            m_drafts[spot.table].below.push_back(target);
    }

    std::uint32_t addColumn(SpotId spot, RelationalColumn column, const Way& way)
    {
        const TableId table = m_model.spots[spot].table;
        const KeyStep& step = m_model.spots[spot].step;
        TableDraft& draft = m_drafts[table];
        column.path = wholePath(m_model.tables[table], way.path);
        column.isUndeclared |= way.isUndeclared;
        if (const std::string shown = draft.shownPath + way.shown; !shown.empty() && shown != column.path)
            column.shownPath = shown;
        column.comment = sentences({column.shownPath.empty() ? column.path : column.shownPath, column.comment,
                                    column.isUndeclared ? "Not in the XSD" : ""});
        draft.requests.push_back(
            {.words = way.words,
             .identity = fmt::format("{} {}", way.path, step.uri),
             .isAttribute = step.role == Role::Attribute,
             .isVerbatim = !way.words.empty() && way.words.back().text == step.local && step.role != Role::Attribute});
        if (draft.spots.empty() || draft.spots.back() != spot)
            draft.spots.push_back(spot);
        m_model.tables[table].columns.push_back(std::move(column));
        return static_cast<std::uint32_t>(draft.requests.size() - 1);
    }

    void addKindColumn(SpotId spot, const Way& way)
    {
        m_model.spots[spot].kindColumn = addColumn(
            spot, wordsColumn({}, TableColumnRole::ValueKind, false, longestKeyword, "Its kind, where that is unusual"),
            way);
    }

    /// `edge` is null for a table's root.
    void spellOut(SpotId spot, const NodeShape& shape, const ShapeEdge* edge, const Way& way)
    {
        const auto isNillable = [&](SpotId feed) { return m_nillableFeeds.contains(feed); };
        if (shape.value) {
            RelationalColumn column = *shape.value;
            column.isRequired = way.isRequired;
            column.comment = sentences({edge != nullptr ? edge->documentation : "", column.comment});
            m_model.spots[spot].valueColumn = addColumn(spot, std::move(column), way);
        }
        const bool mayBeNil = edge != nullptr
                                  ? edge->mayBeNil
                                  : std::ranges::any_of(m_model.tables[m_model.spots[spot].table].feeds, isNillable);
        if (mayBeNil && edge == nullptr && shape.value)
            m_model.tables[m_model.spots[spot].table].columns.back().isRequired = false;
        if (shape.hasOtherKinds || mayBeNil)
            addKindColumn(spot, way);

        for (const ShapeEdge& next : shape.edges) {
            const NodeShape& target = m_graph.shapes[next.target];
            const SpotId child = addChild(spot, next);
            const Way onward = way.along(next);
            const bool standsApart = !m_options.elevates || onward.words.size() >= maxElevatedSteps;
            if (!next.repeats && !next.isRecord && !target.isShared && (!standsApart || target.edges.empty())) {
                spellOut(child, target, &next, onward);
                continue;
            }
            link(child, next, onward);
            // A nil element is a row, but JSON's null in place of a list is none.
            if (next.mayBeNil && m_options.source == ModelSource::Xsd)
                m_nillableFeeds.insert(child);
            else if (next.mayBeNil)
                addKindColumn(child, onward);
        }
    }

    const ShapeGraph& m_graph;
    const RelationalOptions& m_options;
    RelationalModel m_model;
    IdVector<TableId, TableDraft> m_drafts;
    absl::flat_hash_map<NodeShapeId, TableId> m_tableOfShape;
    absl::flat_hash_set<SpotId> m_nillableFeeds;
};

} // namespace

RelationalModel layOutTables(const ShapeGraph& graph, const RelationalOptions& options)
{
    return TableLayout(graph, options).run();
}

} // namespace pathlens

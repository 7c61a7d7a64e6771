#include "core/database/grid.h"
#include "core/database/table.h"
#include "core/filter/unit_filters.h"
#include "core/model/row_walker.h"
#include "core/profile/paths/path_index.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

/// Prices and weights read best with their points in line. Longer fractions are measurements, where zeros mislead.
constexpr std::uint32_t mostPaddedDecimals = 4;

GridColumn gridColumnOf(const Column& column)
{
    GridColumn described{.name = column.name, .isNumeric = column.type.isNumeric(), .type = column.type};
    if (column.isNamed)
        described.label = column.label;
    for (const std::string& line :
         {column.isNamed ? std::string() : column.label, column.description, column.indexedPath}) {
        if (!line.empty())
            described.description += (described.description.empty() ? "" : "\n") + line;
    }
    if (column.role == ColumnRole::Value || column.role == ColumnRole::Envelope)
        described.path = column.path;
    if (column.type.type == DataType::Decimal && column.type.fractionDigits <= mostPaddedDecimals)
        described.decimals = column.type.fractionDigits;
    return described;
}

GridCell viewCell(std::optional<std::string_view> text, const ColumnType& type)
{
    if (text && type.type == DataType::Boolean)
        return std::string(*text);
    const auto owned = []<typename T>(const T& value) -> GridCell {
        if constexpr (std::is_same_v<T, std::string_view>)
            return std::string(value);
        else
            return value;
    };
    return std::visit(owned, viewValue(text, type));
}

/// Walks the view once, and keeps a bookmark for each row.
class ViewGrid final : public Grid {
public:
    ViewGrid(std::shared_ptr<const Model> model, View view, ViewGridOptions options, const Job& job)
        : m_model(std::move(model)), m_view(std::move(view)), m_spotlight(std::move(options.spotlight))
    {
        name = m_view.name;
        pinnedColumns = options.pinnedColumns;
        std::ranges::transform(m_view.columns, std::back_inserter(columns), gridColumnOf);
        RowWalker walker(*m_model->profile, m_view);
        if (options.records)
            walker.start(*options.records);
        while (walker.next()) {
            job.throwIfCancelled();
            if (options.nodes && !std::ranges::binary_search(*options.nodes, walker.node()))
                continue;
            walker.appendBookmark(m_bookmarks);
            ++rowCount;
        }
    }

    void read(std::span<const std::uint32_t> rows, const GridIndexes& wanted, const RowVisitor& visit,
              const Job& job) const override
    {
        RowWalker walker(*m_model->profile, m_view);
        std::vector<GridCell> cells(wanted.size());
        for (const std::uint32_t row : rows) {
            job.throwIfCancelled();
            moveTo(walker, row);
            std::ranges::transform(wanted, cells.begin(), [&](std::uint32_t column) {
                return isSpotlight(column) ? GridCell(writtenValue(walker, column))
                                           : viewCell(walker.cell(column), m_view.columns[column].type);
            });
            visit(cells);
        }
    }

    [[nodiscard]] std::optional<NodeId> nodeAt(std::uint32_t row, std::uint32_t column) const override
    {
        RowWalker walker(*m_model->profile, m_view);
        moveTo(walker, row);
        return shownNode(walker, column).value_or(walker.node());
    }

    [[nodiscard]] std::optional<RecordIndex> recordAt(std::uint32_t row) const override
    {
        RowWalker walker(*m_model->profile, m_view);
        moveTo(walker, row);
        return walker.record() == noRecord ? std::nullopt : std::optional(walker.record());
    }

    [[nodiscard]] std::optional<Filter> filterFor(std::uint32_t row, std::uint32_t column) const override
    {
        const Profile& profile = *m_model->profile;
        const Column& wanted = m_view.columns[column];
        RowWalker walker(profile, m_view);
        moveTo(walker, row);
        const RecordIndex record = walker.record();
        if (record == noRecord || wanted.role == ColumnRole::Envelope)
            return std::nullopt;
        if (wanted.role == ColumnRole::RecordId)
            return withRecords(fmt::format("record {}", record + 1), std::array{record});
        if (wanted.role == ColumnRole::RecordType)
            return ofType(profile, profile.typeOfRecord[record]);
        if (const auto key = profile.keyOf(record); wanted.role == ColumnRole::RecordKey && key && profile.keyPath)
            return havingValue(profile, *profile.keyPath, {Kind::Text, *key});
        if (const std::optional<NodeId> node = shownNode(walker, column)) {
            const PathId path = profile.pathIndex->pathOf(*node);
            if (wanted.derivation == Derivation::Unit) {
                const PathStats& stats = *profile.inventory.find(m_view.type, path);
                if (stats.dataType.hasUnit)
                    return havingUnit(profile, stats, walker.cell(column).value_or(""));
            }
            return havingValue(profile, path, profile.pathIndex->value(path, *node));
        }
        // Elsewhere the record may have the path in another item.
        if (wanted.role == ColumnRole::Value && m_view.kind == ViewKind::Records && !wanted.ordinal)
            return lackingPath(profile, wanted.path);
        return std::nullopt;
    }

private:
    [[nodiscard]] bool isSpotlight(std::uint32_t column) const { return m_spotlight && m_spotlight->column == column; }

    [[nodiscard]] std::optional<NodeId> shownNode(RowWalker& walker, std::uint32_t column) const
    {
        if (!m_spotlight || m_spotlight->column != column)
            return walker.nodeOf(column);
        const PathIndex& pathIndex = *m_model->profile->pathIndex;
        const std::optional<NodeId> first = pathIndex.firstNode(m_view.columns[column].path, walker.record());
        if (!first)
            return std::nullopt;
        const std::vector<NodeId>& matches = m_spotlight->matches;
        const NodeId end = pathIndex.tape()[pathIndex.recordNode(walker.record())].end;
        for (auto match = std::ranges::lower_bound(matches, *first); match != matches.end() && *match < end; ++match) {
            if (pathIndex.recordOf(*match) == walker.record())
                return *match;
        }
        return first;
    }

    [[nodiscard]] std::string writtenValue(RowWalker& walker, std::uint32_t column) const
    {
        const std::optional<NodeId> node = shownNode(walker, column);
        if (!node)
            return "(absent)";
        const Value value = m_model->profile->pathIndex->value(m_view.columns[column].path, *node);
        return value.hasText() ? std::string(value.text) : fmt::format("({})", kindName(value.kind));
    }

    void moveTo(RowWalker& walker, std::uint32_t row) const
    {
        walker.returnTo(std::span(m_bookmarks).subspan(row * walker.bookmarkSize(), walker.bookmarkSize()));
    }

    std::shared_ptr<const Model> m_model;
    View m_view;
    std::optional<Spotlight> m_spotlight;
    std::vector<std::uint32_t> m_bookmarks;
};

} // namespace

GridPtr viewGrid(std::shared_ptr<const Model> model, View view, ViewGridOptions options, const Job& job)
{
    return std::make_shared<ViewGrid>(std::move(model), std::move(view), std::move(options), job);
}

} // namespace pathlens

#include "core/database/grid.h"
#include "core/database/table.h"
#include "core/filter/unit_filters.h"
#include "core/model/row_walker.h"
#include "core/profile/paths/path_index.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

GridColumn gridColumnOf(const Column& column)
{
    const DataType type = column.type.type;
    GridColumn described{column.name, column.label,
                         type == DataType::Integer || type == DataType::Decimal || type == DataType::Double};
    if (!column.indexedPath.empty())
        described.description += (column.label.empty() ? "" : "\n") + column.indexedPath;
    if (column.role == ColumnRole::Value || column.role == ColumnRole::Envelope)
        described.path = column.path;
    return described;
}

/// Walks the view once, and keeps a bookmark for each row.
class ViewGrid final : public Grid {
public:
    ViewGrid(std::shared_ptr<const Model> model, const View& view, const Job& job)
        : m_model(std::move(model)), m_view(view)
    {
        name = view.name;
        std::ranges::transform(view.columns, std::back_inserter(columns), gridColumnOf);
        RowWalker walker(*m_model->profile, view);
        m_bookmarks.reserve(view.rowCount * walker.bookmarkSize());
        for (; walker.next(); ++rowCount) {
            job.throwIfCancelled();
            walker.appendBookmark(m_bookmarks);
        }
    }

    void read(std::span<const std::uint32_t> rows, const GridIndexes& wanted, const RowVisitor& visit,
              const Job& job) const override
    {
        RowWalker walker(*m_model->profile, m_view);
        std::vector<GridCell> cells(wanted.size());
        const auto owned = []<typename T>(const T& value) -> GridCell {
            if constexpr (std::is_same_v<T, std::string_view>)
                return std::string(value);
            else
                return value;
        };
        for (const std::uint32_t row : rows) {
            job.throwIfCancelled();
            moveTo(walker, row);
            for (std::size_t at = 0; at < wanted.size(); ++at)
                cells[at] = std::visit(owned, viewValue(walker.cell(wanted[at]), m_view.columns[wanted[at]].type));
            visit(cells);
        }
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
        if (const std::optional<NodeId> node = walker.nodeOf(column)) {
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
    void moveTo(RowWalker& walker, std::uint32_t row) const
    {
        walker.returnTo(std::span(m_bookmarks).subspan(row * walker.bookmarkSize(), walker.bookmarkSize()));
    }

    std::shared_ptr<const Model> m_model;
    const View& m_view;
    std::vector<std::uint32_t> m_bookmarks;
};

} // namespace

GridPtr viewGrid(std::shared_ptr<const Model> model, const View& view, const Job& job)
{
    return std::make_shared<ViewGrid>(std::move(model), view, job);
}

} // namespace pathlens

#include "core/database/database.h"
#include "core/database/grid.h"
#include "core/profile/paths/path_index.h"

#include <QSqlRecord>

#include <deque>

namespace pathlens {
namespace {

class QueryGrid final : public Grid {
public:
    QueryGrid(std::shared_ptr<const Model> model, QString sql, const Job& job, std::size_t maxBytes)
        : m_model(std::move(model)), m_sql(std::move(sql))
    {
        name = "query";
        Database database(m_model);
        QSqlQuery query = database.run(m_sql, {}, job);
        const QSqlRecord header = query.record();
        for (int column = 0; column < header.count(); ++column)
            columns.push_back({header.fieldName(column).toStdString()});
        for (std::size_t bytes = 0; database.next(query); ++rowCount) {
            isCut = bytes > maxBytes;
            if (isCut)
                break;
            for (int column = 0; column < header.count(); ++column) {
                const auto* text =
                    std::get_if<std::string>(&m_cells.emplace_back(cellOf(database.value(query, column))));
                bytes += sizeof(GridCell) + (text != nullptr ? text->size() : 0);
            }
        }
    }

    void read(std::span<const std::uint32_t> rows, const GridIndexes& wanted, const RowVisitor& visit,
              const Job& job) const override
    {
        std::vector<GridCell> cells(wanted.size());
        for (const std::uint32_t row : rows) {
            job.throwIfCancelled();
            std::ranges::transform(wanted, cells.begin(), [&](std::uint32_t column) { return at(row, column); });
            visit(cells);
        }
    }

    void readAll(const GridIndexes& order, const GridIndexes& wanted, const RowVisitor& visit,
                 const Job& job) const override
    {
        if (!isCut) {
            read(order, wanted, visit, job);
            return;
        }
        Database database(m_model);
        QSqlQuery query = database.run(m_sql, {}, job);
        std::vector<GridCell> cells(wanted.size());
        while (database.next(query)) {
            std::ranges::transform(wanted, cells.begin(), [&](std::uint32_t column) {
                return cellOf(database.value(query, static_cast<int>(column)));
            });
            visit(cells);
        }
    }

    [[nodiscard]] std::optional<RecordIndex> recordAt(std::uint32_t row) const override
    {
        const auto column = std::ranges::find(columns, "record_id", &GridColumn::name);
        const auto* id =
            column == columns.end() ? nullptr : std::get_if<std::int64_t>(&at(row, column - columns.begin()));
        if (id == nullptr || *id < 1 || *id > m_model->profile->pathIndex->recordCount())
            return std::nullopt;
        return static_cast<RecordIndex>(*id - 1);
    }

private:
    [[nodiscard]] const GridCell& at(std::size_t row, std::size_t column) const
    {
        return m_cells[row * columns.size() + column];
    }

    std::shared_ptr<const Model> m_model;
    QString m_sql;
    std::deque<GridCell> m_cells;
};

} // namespace

GridPtr queryGrid(std::shared_ptr<const Model> model, const QString& sql, const Job& job, std::size_t maxBytes)
{
    return std::make_shared<QueryGrid>(std::move(model), sql, job, maxBytes);
}

} // namespace pathlens

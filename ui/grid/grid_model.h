#pragma once

#include "core/database/grid.h"
#include "ui/session/job_lane.h"

#include <QAbstractTableModel>
#include <QCache>
#include <QPoint>
#include <QTimer>

namespace pathlens::ui {

/// Some columns of a grid, with its rows in some order. Cheap to copy, and safe to hand to a job.
struct GridLayout {
    GridPtr grid;
    GridIndexes columns;
    std::optional<GridSort> sort;
    std::shared_ptr<const GridIndexes> order;
};

/// A rectangle of cells, ready to paint.
struct GridTile {
    static constexpr int rows = 64;
    static constexpr int columns = 32;

    struct Cell {
        QString text;
        bool isNull = false;
        bool isNumber = false;
    };

    QPoint place; ///< Counted in tiles.
    std::vector<std::vector<Cell>> cells;
};

[[nodiscard]] GridTile readTile(const GridLayout& layout, QPoint place, const Job& job);

/// Fetches the tiles that a view asks for in the background, the latest first, and keeps the recent ones. Until its
/// tile has arrived, a cell is blank.
class GridModel : public QAbstractTableModel {
public:
    /// For `headerData`: whether a filter is on the column.
    static constexpr int isFilteredRole = Qt::UserRole;

    explicit GridModel(QObject* parent);
    ~GridModel() override;

    void reset(GridLayout layout, std::vector<GridTile> tiles = {});
    void setFilteredColumns(QStringList names);
    [[nodiscard]] const GridLayout& layout() const { return m_layout; }
    [[nodiscard]] bool isFetching() const { return !m_wanted.isEmpty() || m_lane.isBusy(); }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void want(QPoint place) const;
    void fetch();
    void keep(GridTile tile);

    GridLayout m_layout;
    QStringList m_filteredColumns;
    QCache<QPoint, GridTile> m_tiles{128};
    mutable QList<QPoint> m_wanted;
    QTimer* m_fetchSoon;
    JobLane m_lane;
};

} // namespace pathlens::ui

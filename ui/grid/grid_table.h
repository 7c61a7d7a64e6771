#pragma once

#include "ui/grid/grid_model.h"

#include <QTableView>

namespace pathlens::ui {

/// The cells of a GridModel. The grid's pinned columns stay at the left while the others scroll. Nothing that it does
/// looks at more rows than are on the screen.
class GridTable : public QTableView {
    Q_OBJECT

public:
    GridTable(const QString& name, GridModel* model);

    void setEmptyText(const QString& text);

    /// Sizes the columns for their names and a sample of their values. Widths that the analyst chose stay.
    void fitColumns(const std::vector<GridTile>& sample);

    /// The grid's rows and columns that the selection touches, in the order shown.
    [[nodiscard]] GridIndexes touchedRows() const;
    [[nodiscard]] GridIndexes touchedColumns() const;

    /// -1 for no column.
    void showSort(int column, Qt::SortOrder order);
    /// Where a column's menu opens, on the screen.
    [[nodiscard]] QPoint belowHeader(int column) const;

    void scrollTo(const QModelIndex& index, ScrollHint hint = EnsureVisible) override;

Q_SIGNALS:
    void headerClicked(int column);
    void headerMenuRequested(int column);

protected:
    void paintEvent(QPaintEvent* event) override;
    void updateGeometries() override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setUp(QTableView* view);
    /// Of as many pinned columns as leave room for the others.
    [[nodiscard]] int pinnedWidth() const;
    void placePinned();
    [[nodiscard]] GridIndexes touched(const GridIndexes& shown, Qt::Orientation direction) const;

    GridModel* m_model;
    QTableView* m_pinned; ///< Lies over the left edge once that is scrolled away.
    QString m_emptyText;
    QHash<QString, int> m_chosenWidths;
    bool m_isFitting = false;
};

} // namespace pathlens::ui

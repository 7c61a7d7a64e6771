#pragma once

#include "ui/grid/grid_model.h"
#include "ui/session/session.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QMenu;
class QToolButton;

namespace pathlens::ui {

class GridTable;

/// A grid with its commands: sort, choose columns, copy, save, show a row's record and filter by a cell. All that
/// reads rows runs in the background.
class GridView : public QWidget {
    Q_OBJECT

public:
    /// `name` is that of the table.
    GridView(Session& session, const QString& name);

    /// Shows a grid of the session's snapshot. If it has the name of the one before, the sort and the hidden columns
    /// carry over, as far as it has those columns.
    void present(const GridPtr& grid);
    void clear(const QString& emptyText = {});

    /// The strip above the table, for the owner's widgets.
    [[nodiscard]] QHBoxLayout* bar() const { return m_bar; }
    /// Puts a widget between that strip and the table.
    void addNotice(QWidget* notice);

    [[nodiscard]] const GridLayout& shown() const { return m_model->layout(); }
    [[nodiscard]] bool isBusy() const { return m_arranger.isBusy() || m_output.isBusy() || m_model->isFetching(); }

    /// Words after the number of rows, such as the time that a query took.
    void setNote(const QString& note);

    /// Writes all rows, in the order and with the columns shown. The file appears whole or not at all.
    void save(const QString& file, GridFormat format);

    /// Copies the header and all rows, likewise.
    void copyAll();

    struct Cell {
        std::uint32_t row = 0; ///< Of the grid, whatever is sorted or hidden.
        std::uint32_t column = 0;
    };

    [[nodiscard]] std::optional<Cell> currentCell() const;
    /// Moves along the current row, or else the first, to a column of the grid, and shows that if it is hidden.
    void goToColumn(std::uint32_t column);
    void unselect();
    /// Marks the headers of the columns with these names.
    void setFilteredColumns(const QStringList& names);

Q_SIGNALS:
    /// Other rows are shown, or the same in another order.
    void presented();
    /// It does not follow `presented`.
    void currentCellChanged();
    /// The owner may append to a header's menu.
    void headerMenuOpening(QMenu* menu, std::uint32_t column);
    /// Show Record was asked for.
    void recordChosen(const pathlens::Filter& record, std::optional<pathlens::PathId> path);

private:
    void addCommands();
    void updateCommands();
    /// Fills in the order if there is none, and shows the layout.
    void arrange(const GridLayout& layout);
    void adopt(GridLayout layout, std::vector<GridTile> tiles);
    [[nodiscard]] bool canRearrange() const { return shown().grid && m_requested.grid == shown().grid; }
    void sortBy(std::optional<GridSort> sort);
    /// Ascending, descending, and then as the rows came.
    void cycleSort(int section);
    void openHeaderMenu(int section);
    void showColumns(GridIndexes columns);
    void showSort();
    void chooseColumns();
    void askWhereToSave();
    void copy(GridIndexes rows, GridIndexes columns, bool withHeader);
    void showRecord();
    [[nodiscard]] std::optional<RecordIndex> currentRecord() const;
    [[nodiscard]] std::optional<Filter> currentFilter() const;

    Session& m_session;
    JobLane m_arranger;
    JobLane m_output;
    GridLayout m_requested; ///< What is shown, or on its way.
    bool m_isOfSnapshot = false;
    bool m_isAdopting = false;
    std::optional<std::uint32_t> m_columnToReach; ///< It is on its way back from being hidden.
    GridModel* m_model;
    GridTable* m_table;
    QHBoxLayout* m_bar;
    QLabel* m_status;
    QString m_note;
    QToolButton* m_columnsButton;
    QAction* m_chooseColumns = nullptr;
    QAction* m_save = nullptr;
    QAction* m_showRecord = nullptr;
    QAction* m_headerMenu = nullptr;
    QList<QAction*> m_filterActions;
    QList<QAction*> m_copyActions;
};

/// The snapshot's model, which keeps the whole snapshot alive.
[[nodiscard]] inline std::shared_ptr<const Model> modelOf(const SnapshotPtr& snapshot)
{
    return {snapshot, snapshot->model.get()};
}

} // namespace pathlens::ui

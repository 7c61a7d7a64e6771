#include "ui/grid/grid_view.h"

#include "ui/grid/column_chooser.h"
#include "ui/grid/grid_table.h"
#include "ui/session/save_file.h"
#include "ui/widgets/error_notice.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/progress_notice.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFileInfo>
#include <QMenu>
#include <QScrollBar>
#include <QToolButton>
#include <absl/container/flat_hash_set.h>

namespace pathlens::ui {
namespace {

/// All columns of a grid, less those that were hidden in the layout before, under that layout's sort.
GridLayout carriedOver(const GridPtr& grid, const GridLayout& before)
{
    const bool isSuccessor = before.grid && before.grid->name == grid->name;
    absl::flat_hash_set<std::string_view> hidden;
    for (std::uint32_t column = 0; isSuccessor && column < before.grid->columns.size(); ++column) {
        if (!std::ranges::binary_search(before.columns, column))
            hidden.insert(before.grid->columns[column].name);
    }
    GridLayout layout{grid};
    for (std::uint32_t column = 0; column < grid->columns.size(); ++column) {
        const std::string& name = grid->columns[column].name;
        if (!hidden.contains(name))
            layout.columns.push_back(column);
        if (isSuccessor && before.sort && !grid->isCut && before.grid->columns[before.sort->column].name == name)
            layout.sort = {column, before.sort->isDescending};
    }
    return layout;
}

} // namespace

GridView::GridView(Session& session, const QString& name)
    : m_session(session), m_model(new GridModel(this)), m_table(new GridTable(name, m_model)), m_bar(new QHBoxLayout),
      m_status(new ElidedLabel(QPalette::PlaceholderText)), m_columnsButton(new QToolButton)
{
    addCommands();
    m_status->setObjectName(name + " status");
    auto* saveButton = new QToolButton;
    saveButton->setDefaultAction(m_save);
    m_columnsButton->setDefaultAction(m_chooseColumns);
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_status, 1);
    footer->addWidget(m_columnsButton);
    footer->addWidget(saveButton);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(m_bar);
    layout->addWidget(m_table, 1);
    layout->addWidget(new ProgressNotice(name + " progress", m_output));
    layout->addWidget(new ErrorNotice(name + " output error", m_output));
    layout->addWidget(new ErrorNotice(name + " sort error", m_arranger));
    layout->addLayout(footer);
    setFocusProxy(m_table);

    connect(m_table, &GridTable::headerClicked, this, &GridView::cycleSort);
    connect(m_table, &GridTable::headerMenuRequested, this, &GridView::openHeaderMenu);
    connect(m_table, &QTableView::doubleClicked, m_showRecord, &QAction::trigger);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this, [this] {
        updateCommands();
        if (!m_isAdopting)
            Q_EMIT currentCellChanged();
    });
    for (const JobLane* lane : {&m_output, &m_arranger}) {
        connect(lane, &JobLane::started, this, &GridView::updateCommands);
        connect(lane, &JobLane::stopped, this, &GridView::updateCommands);
    }
    // The old rows stay until the new ones arrive, but their ids mean nothing any more.
    connect(&session, &Session::snapshotChanged, this, [this] {
        m_isOfSnapshot = false;
        updateCommands();
    });
    clear();
}

void GridView::addCommands()
{
    const auto add = [this](const QString& text, const QString& keys, const std::function<void()>& run) {
        QAction* action = m_table->addAction(text, QKeySequence(keys), this, run);
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setShortcutVisibleInContextMenu(true);
        action->setToolTip(QString("%1 (%2)").arg(action->iconText(), keys));
        return action;
    };
    const auto separate = [this] { m_table->addAction(QString())->setSeparator(true); };
    const auto filter = [this](bool keeps) {
        if (const std::optional<Filter> found = currentFilter())
            m_session.addFilter(keeps ? *found : negated(*found, "not " + found->label));
    };
    const auto copySelection = [this](bool withHeader) {
        if (m_table->selectionModel()->hasSelection())
            copy(m_table->touchedRows(), m_table->touchedColumns(), withHeader);
    };
    m_showRecord = add("Show &Record", "Return", [this] { showRecord(); });
    m_filterActions << add("&Keep Records with This Value", "+", [filter] { filter(true); })
                    << add("E&xclude Records with This Value", "-", [filter] { filter(false); });
    separate();
    m_copyActions << add("&Copy", "Ctrl+C", [copySelection] { copySelection(false); })
                  << add("Copy with &Header", "Ctrl+Alt+C", [copySelection] { copySelection(true); });
    separate();
    m_headerMenu = add("This C&olumn…", "Alt+Down", [this] { openHeaderMenu(m_table->currentIndex().column()); });
    m_chooseColumns = add("Co&lumns…", "Alt+C", [this] { chooseColumns(); });
    m_save = add("&Save…", "Ctrl+Alt+S", [this] { askWhereToSave(); });
}

void GridView::updateCommands()
{
    const Grid* grid = shown().grid.get();
    const bool hasCell = m_table->currentIndex().isValid();
    m_showRecord->setEnabled(currentRecord().has_value());
    for (QAction* action : std::as_const(m_filterActions))
        action->setEnabled(currentFilter().has_value());
    for (QAction* action : std::as_const(m_copyActions))
        action->setEnabled(hasCell && !m_output.isBusy());
    m_headerMenu->setEnabled(hasCell);
    m_chooseColumns->setEnabled(grid != nullptr);
    m_save->setEnabled(!shown().columns.empty() && !m_output.isBusy() && !m_arranger.isBusy());

    QStringList parts;
    if (grid) {
        const QString columns = toQString(formatCount(grid->columns.size(), "column"));
        parts << (grid->isCut ? "First " : "") + toQString(formatCount(grid->rowCount, "row"))
              << (shown().columns.size() == grid->columns.size()
                      ? columns
                      : toQString(formatCount(shown().columns.size())) + " of " + columns);
    }
    parts << (m_arranger.isBusy() && !m_requested.order && m_requested.sort ? "sorting…" : m_note);
    if (grid && grid->isCut)
        parts << "Save writes all rows; sort with ORDER BY";
    parts.removeAll(QString());
    m_status->setText(parts.join(" · "));
}

void GridView::present(const GridPtr& grid)
{
    m_isOfSnapshot = false;
    arrange(carriedOver(grid, m_requested));
}

void GridView::clear(const QString& emptyText)
{
    m_arranger.cancel();
    m_requested = {};
    m_model->reset({});
    m_table->setEmptyText(emptyText);
    setNote({});
}

void GridView::addNotice(QWidget* notice)
{
    static_cast<QBoxLayout*>(layout())->insertWidget(1, notice);
}

void GridView::setNote(const QString& note)
{
    m_note = note;
    updateCommands();
}

void GridView::arrange(const GridLayout& layout)
{
    const bool willBeOfSnapshot = m_isOfSnapshot || layout.grid != shown().grid;
    m_requested = layout;
    m_arranger.start(
        [layout](const Job& job) {
            std::pair<GridLayout, std::vector<GridTile>> result{layout, {}};
            if (!layout.order)
                result.first.order = std::make_shared<GridIndexes>(orderRows(*layout.grid, layout.sort, job));
            for (int across = 0; across * GridTile::columns < static_cast<int>(layout.columns.size()); ++across)
                result.second.push_back(readTile(result.first, {across, 0}, job));
            return result;
        },
        [this, willBeOfSnapshot,
         snapshot = std::weak_ptr(m_session.snapshot())](std::pair<GridLayout, std::vector<GridTile>> result) {
            m_isOfSnapshot = willBeOfSnapshot && snapshot.lock() == m_session.snapshot();
            adopt(std::move(result.first), std::move(result.second));
        });
}

void GridView::adopt(GridLayout layout, std::vector<GridTile> tiles)
{
    const bool staysInPlace = shown().grid && shown().grid->name == layout.grid->name;
    const int scrolled = staysInPlace ? m_table->horizontalScrollBar()->value() : 0;
    const int column = staysInPlace ? m_table->currentIndex().column() : -1;
    m_isAdopting = true;
    m_requested = layout;
    m_model->reset(std::move(layout), tiles);
    m_table->fitColumns(tiles);
    m_table->setEmptyText(shown().columns.empty() ? "All columns are hidden. Choose some under Columns." : "No rows.");
    m_table->setCurrentIndex(m_model->index(0, column));
    m_table->doItemsLayout();
    m_table->scrollToTop();
    m_table->horizontalScrollBar()->setValue(scrolled);
    showSort();
    if (const std::optional<std::uint32_t> wanted = std::exchange(m_columnToReach, {}); wanted && staysInPlace)
        goToColumn(*wanted);
    m_isAdopting = false;
    updateCommands();
    Q_EMIT presented();
}

void GridView::sortBy(std::optional<GridSort> sort)
{
    if (!canRearrange() || shown().grid->isCut)
        return;
    GridLayout layout = m_requested;
    layout.sort = sort;
    layout.order = nullptr;
    arrange(layout);
}

void GridView::cycleSort(int section)
{
    const std::uint32_t column = shown().columns[section];
    const std::optional<GridSort> sort = m_requested.sort;
    if (!sort || sort->column != column)
        sortBy(GridSort{column, false});
    else
        sortBy(sort->isDescending ? std::nullopt : std::optional(GridSort{column, true}));
    showSort();
}

void GridView::showSort()
{
    const GridLayout& layout = shown();
    const auto found = layout.sort ? std::ranges::find(layout.columns, layout.sort->column) : layout.columns.end();
    m_table->showSort(found == layout.columns.end() ? -1 : static_cast<int>(found - layout.columns.begin()),
                      layout.sort && layout.sort->isDescending ? Qt::DescendingOrder : Qt::AscendingOrder);
}

void GridView::openHeaderMenu(int section)
{
    if (!canRearrange() || !m_isOfSnapshot)
        return;
    const std::uint32_t column = shown().columns[section];
    auto* menu = new QMenu(this);
    menu->setObjectName("Column menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // On a low screen, the menu covers the header.
    menu->addAction(plainCaption(oneLine(shown().grid->columns[column].heading(), 60)))->setEnabled(false);
    for (const bool isDescending : {false, true}) {
        QAction* action = menu->addAction(isDescending ? "Sort &Descending" : "Sort &Ascending");
        const std::optional<GridSort> sort = shown().sort;
        action->setCheckable(true);
        action->setChecked(sort && sort->column == column && sort->isDescending == isDescending);
        action->setEnabled(!shown().grid->isCut);
        connect(action, &QAction::triggered, this, [this, column, isDescending](bool sorts) {
            sortBy(sorts ? std::optional(GridSort{column, isDescending}) : std::nullopt);
        });
    }
    menu->addAction("&Hide Column", this, [this, column] {
        GridIndexes columns = m_requested.columns;
        std::erase(columns, column);
        showColumns(std::move(columns));
    });
    Q_EMIT headerMenuOpening(menu, column);
    // Its column would be another.
    connect(m_model, &GridModel::modelAboutToBeReset, menu, &QMenu::close);
    connect(&m_session, &Session::snapshotChanged, menu, &QMenu::close);
    menu->popup(m_table->belowHeader(section));
}

void GridView::showColumns(GridIndexes columns)
{
    GridLayout layout = m_requested;
    layout.columns = std::move(columns);
    arrange(layout);
}

void GridView::chooseColumns()
{
    new ColumnChooser(m_columnsButton, *m_requested.grid, m_requested.columns,
                      [this, grid = m_requested.grid](GridIndexes columns) {
                          if (m_requested.grid == grid)
                              showColumns(std::move(columns));
                      });
}

void GridView::goToColumn(std::uint32_t column)
{
    if (!canRearrange() || column >= shown().grid->columns.size())
        return;
    GridIndexes columns = shown().columns;
    const auto place = std::ranges::lower_bound(columns, column);
    if (place == columns.end() || *place != column) {
        columns.insert(place, column);
        m_columnToReach = column;
        showColumns(std::move(columns));
        return;
    }
    const QModelIndex index =
        m_model->index(std::max(m_table->currentIndex().row(), 0), static_cast<int>(place - columns.begin()));
    m_table->selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    m_table->scrollTo(index);
}

void GridView::unselect()
{
    m_table->selectionModel()->clear();
}

void GridView::setFilteredColumns(const QStringList& names)
{
    m_model->setFilteredColumns(names);
}

void GridView::askWhereToSave()
{
    // In the order of GridFormat.
    const QStringList kinds{"Excel workbook (*.xlsx)", "CSV for spreadsheets (*.csv)", "CSV with exact text (*.csv)"};
    ui::askWhereToSave(this, "Save Rows", toQString(shown().grid->name), kinds,
                       [this](const QString& file, std::size_t kind) { save(file, static_cast<GridFormat>(kind)); });
}

void GridView::save(const QString& file, GridFormat format)
{
    if (shown().columns.empty() || !m_session.snapshot())
        return;
    m_output.start(
        [layout = shown(), snapshot = m_session.snapshot(), file, format](const Job& job) {
            saveFile(
                *snapshot, file,
                [&](const Sink& sink) { writeGrid(*layout.grid, *layout.order, layout.columns, format, sink, job); },
                job);
            return QFileInfo(file).fileName();
        },
        [this](const QString& name) { setNote("saved as " + name); });
}

void GridView::copyAll()
{
    if (!shown().columns.empty())
        copy(*shown().order, shown().columns, true);
}

void GridView::copy(GridIndexes rows, GridIndexes columns, bool withHeader)
{
    m_output.start([grid = shown().grid, rows = std::move(rows), columns = std::move(columns), withHeader](
                       const Job& job) { return toQString(clipboardText(*grid, rows, columns, withHeader, job)); },
                   [](const QString& text) { QApplication::clipboard()->setText(text); });
}

void GridView::showRecord()
{
    if (const std::optional<RecordIndex> record = currentRecord()) {
        Q_EMIT recordChosen(withRecords("record " + std::to_string(*record + 1), std::array{*record}),
                            shown().grid->columns[shown().columns[m_table->currentIndex().column()]].path);
    }
}

std::optional<GridView::Cell> GridView::currentCell() const
{
    const QModelIndex index = m_table->currentIndex();
    if (!m_isOfSnapshot || !index.isValid())
        return std::nullopt;
    return Cell{(*shown().order)[index.row()], shown().columns[index.column()]};
}

std::optional<RecordIndex> GridView::currentRecord() const
{
    const std::optional<Cell> cell = currentCell();
    return cell ? shown().grid->recordAt(cell->row) : std::nullopt;
}

std::optional<Filter> GridView::currentFilter() const
{
    const std::optional<Cell> cell = currentCell();
    return cell ? shown().grid->filterFor(cell->row, cell->column) : std::nullopt;
}

} // namespace pathlens::ui

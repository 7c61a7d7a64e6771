#include "ui/grid/grid_table.h"

#include "ui/grid/grid_header.h"
#include "ui/widgets/item_view.h"

#include <QScrollBar>
#include <QWheelEvent>

namespace pathlens::ui {

GridTable::GridTable(const QString& name, GridModel* model) : m_model(model), m_pinned(new QTableView(this))
{
    setObjectName(name);
    setAccessibleName(name);
    setUp(this);
    setUp(m_pinned);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    m_pinned->setSelectionModel(selectionModel());
    m_pinned->setFrameShape(NoFrame);
    m_pinned->setFocusProxy(this);
    m_pinned->setAutoScroll(false);
    m_pinned->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_pinned->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_pinned->horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    m_pinned->hide();
    // A header that sees the selection asks for each of its rows whenever it is painted.
    for (QHeaderView* header : {horizontalHeader(), m_pinned->horizontalHeader()})
        header->setSelectionModel(new QItemSelectionModel(model, this));

    connect(horizontalHeader(), &QHeaderView::sectionResized, this, [this](int column, int /*before*/, int width) {
        if (!m_isFitting)
            m_chosenWidths[m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString()] = width;
    });
    connect(horizontalScrollBar(), &QScrollBar::valueChanged, this, &GridTable::placePinned);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &GridTable::placePinned);
    connect(m_pinned, &QTableView::doubleClicked, this, &QTableView::doubleClicked);
    m_pinned->viewport()->installEventFilter(this);
}

void GridTable::setUp(QTableView* view)
{
    auto* header = new GridHeader([this](int column) { Q_EMIT headerMenuRequested(column); });
    view->setHorizontalHeader(header);
    view->setModel(m_model);
    view->setAlternatingRowColors(true);
    view->setWordWrap(false);
    view->setTabKeyNavigation(false);
    view->setHorizontalScrollMode(ScrollPerPixel);
    view->verticalHeader()->hide();
    view->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    view->verticalHeader()->setMinimumSectionSize(1);
    view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() * 7 / 5);
    // A click on the header only sorts.
    disconnect(header, SIGNAL(sectionPressed(int)), view, nullptr);
    disconnect(header, SIGNAL(sectionEntered(int)), view, nullptr);
    connect(header, &QHeaderView::sectionClicked, this, &GridTable::headerClicked);
}

int GridTable::pinnedWidth() const
{
    const GridLayout& layout = m_model->layout();
    int width = 0;
    for (int column = 0; column < m_model->columnCount() && layout.columns[column] < layout.grid->pinnedColumns &&
                         2 * (width + columnWidth(column)) < viewport()->width();
         ++column)
        width += columnWidth(column);
    return width;
}

void GridTable::placePinned()
{
    const int width = horizontalScrollBar()->value() > 0 ? pinnedWidth() : 0;
    m_pinned->setVisible(width > 0);
    if (width == 0)
        return;
    for (int column = 0; column < m_model->columnCount() && horizontalHeader()->sectionPosition(column) < width;
         ++column)
        m_pinned->setColumnWidth(column, columnWidth(column));
    m_pinned->horizontalHeader()->setFixedHeight(horizontalHeader()->height());
    m_pinned->setGeometry(frameWidth(), frameWidth(), width, horizontalHeader()->height() + viewport()->height());
    m_pinned->raise();
    m_pinned->verticalScrollBar()->setRange(0, verticalScrollBar()->maximum());
    m_pinned->verticalScrollBar()->setValue(verticalScrollBar()->value());
}

void GridTable::updateGeometries()
{
    QTableView::updateGeometries();
    placePinned();
}

bool GridTable::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_pinned->viewport() && event->type() == QEvent::Wheel) {
        wheelEvent(static_cast<QWheelEvent*>(event));
        return true;
    }
    return QTableView::eventFilter(watched, event);
}

void GridTable::scrollTo(const QModelIndex& index, ScrollHint hint)
{
    QScrollBar* across = horizontalScrollBar();
    const int before = across->value();
    QTableView::scrollTo(index, hint);
    if (!index.isValid())
        return;
    const int left = horizontalHeader()->sectionPosition(index.column()) - pinnedWidth();
    across->setValue(left < 0 ? before : std::min(across->value(), left));
}

void GridTable::showSort(int column, Qt::SortOrder order)
{
    for (QHeaderView* header : {horizontalHeader(), m_pinned->horizontalHeader()}) {
        header->setSortIndicator(column, order);
        header->viewport()->update();
    }
}

QPoint GridTable::belowHeader(int column) const
{
    const int position = horizontalHeader()->sectionPosition(column);
    return viewport()->mapToGlobal(
        QPoint(position < pinnedWidth() ? position : std::max(columnViewportPosition(column), 0), 0));
}

void GridTable::setEmptyText(const QString& text)
{
    m_emptyText = text;
    setAccessibleDescription(m_model->rowCount() == 0 ? text : QString());
    viewport()->update();
}

void GridTable::fitColumns(const std::vector<GridTile>& sample)
{
    constexpr qsizetype narrowest = 6;
    constexpr qsizetype widest = 36;
    constexpr qsizetype widestPinned = 26;
    std::vector<qsizetype> lengths(m_model->columnCount(), narrowest);
    for (const GridTile& tile : sample) {
        const auto first = static_cast<std::size_t>(tile.place.x()) * GridTile::columns;
        for (const std::vector<GridTile::Cell>& row : tile.cells) {
            for (std::size_t column = 0; column < row.size(); ++column)
                lengths[first + column] = std::max(lengths[first + column], row[column].text.size());
        }
    }
    // Lengths stand in for measured text, which would take too long for thousands of columns.
    constexpr int mostMeasuredNames = 100;
    const int digit = fontMetrics().horizontalAdvance(u'0');
    m_isFitting = true;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const QString name = m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        const GridLayout& layout = m_model->layout();
        const bool isPinned = layout.columns[column] < layout.grid->pinnedColumns;
        const auto ofCells = static_cast<int>(std::min(lengths[column], isPinned ? widestPinned : widest)) + 2;
        const int ofName =
            column < mostMeasuredNames ? fontMetrics().horizontalAdvance(name) : digit * static_cast<int>(name.size());
        setColumnWidth(column, m_chosenWidths.value(
                                   name, std::max(digit * ofCells, ofName + digit * GridHeader::charactersBesideName)));
    }
    m_isFitting = false;
}

GridIndexes GridTable::touchedRows() const
{
    return touched(*m_model->layout().order, Qt::Vertical);
}

GridIndexes GridTable::touchedColumns() const
{
    return touched(m_model->layout().columns, Qt::Horizontal);
}

GridIndexes GridTable::touched(const GridIndexes& shown, Qt::Orientation direction) const
{
    std::vector<bool> isTouched(shown.size());
    const bool isVertical = direction == Qt::Vertical;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        std::fill_n(isTouched.begin() + (isVertical ? range.top() : range.left()),
                    isVertical ? range.height() : range.width(), true);
    GridIndexes indexes;
    for (std::size_t place = 0; place < shown.size(); ++place) {
        if (isTouched[place])
            indexes.push_back(shown[place]);
    }
    return indexes;
}

void GridTable::paintEvent(QPaintEvent* event)
{
    if (m_model->rowCount() == 0)
        paintEmptyText(viewport(), m_emptyText);
    else
        QTableView::paintEvent(event);
}

} // namespace pathlens::ui

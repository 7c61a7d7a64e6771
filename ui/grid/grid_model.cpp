#include "ui/grid/grid_model.h"

#include "ui/widgets/plain_text.h"
#include "ui/widgets/theme.h"

namespace pathlens::ui {
namespace {

/// More than fill a large screen. What was asked for before these has scrolled away.
constexpr qsizetype mostWantedTiles = 12;
constexpr qsizetype longestCellText = 500;

std::span<const std::uint32_t> sliceOf(std::span<const std::uint32_t> all, std::size_t number, std::size_t size)
{
    const std::size_t first = std::min(number * size, all.size());
    return all.subspan(first, std::min(size, all.size() - first));
}

/// With zeros up to so many decimals: "12.50".
std::string paddedNumber(std::string text, std::size_t decimals)
{
    if (decimals == 0 || text.find('e') != std::string::npos)
        return text;
    if (text.find('.') == std::string::npos)
        text += '.';
    text.resize(std::max(text.size(), text.find('.') + 1 + decimals), '0');
    return text;
}

} // namespace

GridTile readTile(const GridLayout& layout, QPoint place, const Job& job)
{
    GridTile tile{place, {}};
    const std::span<const std::uint32_t> columns = sliceOf(layout.columns, place.x(), GridTile::columns);
    const auto addRow = [&](std::span<GridCell> cells) {
        std::vector<GridTile::Cell>& row = tile.cells.emplace_back();
        for (const GridCell& cell : cells) {
            const std::optional<std::string> text = textOf(cell);
            const std::size_t decimals = isNumber(cell) ? layout.grid->columns[columns[row.size()]].decimals : 0;
            row.push_back(
                {oneLine(paddedNumber(text.value_or("NULL"), decimals), longestCellText), !text, isNumber(cell)});
        }
    };
    layout.grid->read(sliceOf(*layout.order, place.y(), GridTile::rows), {columns.begin(), columns.end()}, addRow, job);
    return tile;
}

GridModel::GridModel(QObject* parent) : QAbstractTableModel(parent), m_fetchSoon(new QTimer(this))
{
    m_fetchSoon->setSingleShot(true);
    connect(m_fetchSoon, &QTimer::timeout, this, &GridModel::fetch);
}

GridModel::~GridModel()
{
    runInBackground([old = std::move(m_layout)] {});
}

void GridModel::reset(GridLayout layout, std::vector<GridTile> tiles)
{
    beginResetModel();
    m_lane.cancel();
    m_wanted.clear();
    m_tiles.clear();
    // A query's result can be millions of strings.
    runInBackground([old = std::exchange(m_layout, std::move(layout))] {});
    for (GridTile& tile : tiles)
        keep(std::move(tile));
    endResetModel();
}

void GridModel::setFilteredColumns(QStringList names)
{
    m_filteredColumns = std::move(names);
    if (columnCount() > 0)
        Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

int GridModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || m_layout.columns.empty() ? 0 : static_cast<int>(m_layout.order->size());
}

int GridModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_layout.columns.size());
}

QVariant GridModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const QPoint place(index.column() / GridTile::columns, index.row() / GridTile::rows);
    const GridTile* tile = m_tiles.object(place);
    if (!tile) {
        want(place);
        return {};
    }
    const GridTile::Cell& cell = tile->cells[index.row() % GridTile::rows][index.column() % GridTile::columns];
    switch (role) {
    case Qt::DisplayRole:
        return cell.text;
    case Qt::ToolTipRole:
        return cell.isNull ? "No value" : cell.text.isEmpty() ? "Empty text" : plainTip(cell.text);
    case Qt::TextAlignmentRole: {
        const bool isRight = cell.isNumber || m_layout.grid->columns[m_layout.columns[index.column()]].isNumeric;
        return (Qt::AlignVCenter | (isRight ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    }
    case Qt::ForegroundRole:
        return cell.isNull ? dimColor() : QVariant();
    case Qt::FontRole: {
        QFont italic;
        italic.setItalic(true);
        return cell.isNull ? italic : QVariant();
    }
    default:
        return {};
    }
}

QVariant GridModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical || section < 0 || section >= columnCount())
        return QAbstractTableModel::headerData(section, orientation, role);
    const GridColumn& column = m_layout.grid->columns[m_layout.columns[section]];
    if (role == Qt::DisplayRole)
        return oneLine(column.heading());
    if (role == Qt::ToolTipRole)
        return plainTip(toQString(column.name + '\n' + column.description).trimmed());
    if (role == isFilteredRole)
        return m_filteredColumns.contains(toQString(column.name));
    if (role == Qt::AccessibleDescriptionRole && m_filteredColumns.contains(toQString(column.name)))
        return "Filtered";
    return {};
}

void GridModel::want(QPoint place) const
{
    if (m_wanted.contains(place))
        return;
    m_wanted << place;
    if (m_wanted.size() > mostWantedTiles)
        m_wanted.removeFirst();
    m_fetchSoon->start(0);
}

void GridModel::fetch()
{
    if (m_lane.isBusy() || m_wanted.isEmpty())
        return;
    m_lane.start([layout = m_layout, place = m_wanted.last()](const Job& job) { return readTile(layout, place, job); },
                 [this](GridTile tile) {
                     const int top = tile.place.y() * GridTile::rows;
                     const int left = tile.place.x() * GridTile::columns;
                     m_wanted.removeOne(tile.place);
                     keep(std::move(tile));
                     Q_EMIT dataChanged(index(top, left), index(std::min(top + GridTile::rows, rowCount()) - 1,
                                                                std::min(left + GridTile::columns, columnCount()) - 1));
                     fetch();
                 });
}

void GridModel::keep(GridTile tile)
{
    const QPoint place = tile.place;
    m_tiles.insert(place, new GridTile(std::move(tile)));
}

} // namespace pathlens::ui

#include "ui/grid/grid_header.h"

#include "ui/grid/grid_model.h"
#include "ui/widgets/theme.h"

#include <QContextMenuEvent>
#include <QPainter>
#include <QStyleOptionHeader>

namespace pathlens::ui {

GridHeader::GridHeader(std::function<void(int)> openMenu) : QHeaderView(Qt::Horizontal), m_openMenu(std::move(openMenu))
{
    setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    setSectionsClickable(true);
    setResizeContentsPrecision(0);
}

void GridHeader::initStyleOptionForIndex(QStyleOptionHeader* option, int column) const
{
    QHeaderView::initStyleOptionForIndex(option, column);
    if (column == sortIndicatorSection())
        option->text.prepend(sortIndicatorOrder() == Qt::AscendingOrder ? "↑ " : "↓ ");
    const int margin = style()->pixelMetric(QStyle::PM_HeaderMargin, nullptr, this);
    option->text =
        fontMetrics().elidedText(option->text, Qt::ElideMiddle, sectionSize(column) - buttonWidth() - margin);
}

void GridHeader::paintSection(QPainter* painter, const QRect& area, int column) const
{
    painter->save();
    QHeaderView::paintSection(painter, area, column);
    painter->restore();

    static const QPolygonF arrow({{-1, -0.5}, {1, -0.5}, {0, 0.6}});
    static const QPolygonF funnel({{-1.4, -1.2}, {1.4, -1.2}, {0.3, 0.1}, {0.3, 1.4}, {-0.3, 1}, {-0.3, 0.1}});
    const bool isFiltered = model()->headerData(column, Qt::Horizontal, GridModel::isFilteredRole).toBool();
    const double scale = fontMetrics().height() / 4.0;
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->translate(area.right() - buttonWidth() / 2.0, QRectF(area).center().y());
    painter->scale(scale, scale);
    painter->setPen(Qt::NoPen);
    painter->setBrush(isFiltered ? colorOf(Tone::Accent) : dimColor());
    painter->drawPolygon(isFiltered ? funnel : arrow);
    painter->restore();
}

void GridHeader::mousePressEvent(QMouseEvent* event)
{
    const int column = logicalIndexAt(event->pos());
    const int toEdge = column < 0 ? 0 : sectionViewportPosition(column) + sectionSize(column) - event->pos().x();
    const int grip = style()->pixelMetric(QStyle::PM_HeaderGripMargin, nullptr, this);
    if (event->button() == Qt::LeftButton && toEdge > grip && toEdge <= buttonWidth())
        m_openMenu(column);
    else
        QHeaderView::mousePressEvent(event);
}

void GridHeader::contextMenuEvent(QContextMenuEvent* event)
{
    if (const int column = logicalIndexAt(event->pos()); column >= 0)
        m_openMenu(column);
}

} // namespace pathlens::ui

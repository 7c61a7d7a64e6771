#include "ui/query/diagram_view.h"

#include "core/base/text.h"
#include "ui/widgets/theme.h"

#include <QKeyEvent>
#include <QPainterPath>

#include <cmath>
#include <utility>

namespace pathlens::ui {
namespace {

constexpr double leastZoom = 0.02;
constexpr double mostZoom = 3;
/// Below this, columns could not be read, and a box shows only its name.
constexpr double readableZoom = 0.3;
constexpr double markCharacters = 4.5;
constexpr double typeCharacters = 13;

std::size_t shownColumns(const RelationalTable& table)
{
    return std::min(table.columns.size(), mostColumnsInBox);
}

} // namespace

QSizeF BoxMetrics::sizeOf(const RelationalTable& table) const
{
    double characters = static_cast<double>(table.name.size()) * 1.15 + 3;
    for (const RelationalColumn& column : std::span(table.columns).first(shownColumns(table)))
        characters = std::max(characters, static_cast<double>(column.name.size()) + markCharacters + typeCharacters);
    const std::size_t lines = 1 + shownColumns(table) + (table.columns.size() > mostColumnsInBox ? 1 : 0);
    return {characters * characterWidth, static_cast<double>(lines) * lineHeight};
}

DiagramView::DiagramView()
{
    setObjectName("Diagram");
    setAccessibleName("Diagram of the tables; the list beside it has the same content");
    setScene(new QGraphicsScene(this));
    setDragMode(ScrollHandDrag);
    setRenderHint(QPainter::Antialiasing);
    setTransformationAnchor(AnchorUnderMouse);
}

BoxMetrics DiagramView::metrics() const
{
    return {QFontMetricsF(font()).horizontalAdvance('n') * 0.95, fontMetrics().height() * 1.2};
}

void DiagramView::present(Diagram diagram)
{
    m_diagram = std::move(diagram);
    m_table.reset();
    QRectF all;
    for (const QRectF& box : m_diagram.layout.boxes)
        all |= box;
    const double margin = 3 * metrics().lineHeight;
    scene()->setSceneRect(all.adjusted(-margin, -margin, margin, margin));
    fitAll();
    // A model too large to read at once opens at its widest table.
    if (m_diagram.model && transform().m11() < 2 * readableZoom) {
        const auto& tables = m_diagram.model->tables;
        const auto widest =
            std::ranges::max_element(tables, {}, [](const RelationalTable& table) { return table.columns.size(); });
        zoomBy(2.2 * readableZoom / transform().m11());
        centerOn(m_diagram.layout.boxes[static_cast<TableId>(widest - tables.begin())].center());
    }
    viewport()->update();
}

void DiagramView::mark(TableId table, std::optional<std::size_t> column)
{
    m_table = table;
    m_column = column;
    viewport()->update();
}

void DiagramView::reveal(TableId table)
{
    const QRectF& box = m_diagram.layout.boxes[table];
    if (transform().m11() >= 2 * readableZoom && viewport()->rect().contains(mapFromScene(box).boundingRect()))
        return;
    zoomBy(std::max(1.0, 0.9 / transform().m11()));
    centerOn(box.center());
}

void DiagramView::fitAll()
{
    fitInView(sceneRect(), Qt::KeepAspectRatio);
    zoomBy(std::min(1.0, 1 / transform().m11()));
}

void DiagramView::zoomBy(double factor)
{
    const double step = std::clamp(transform().m11() * factor, leastZoom, mostZoom) / transform().m11();
    scale(step, step);
}

void DiagramView::drawBackground(QPainter* painter, const QRectF& area)
{
    painter->fillRect(area, palette().base());
    for (const DiagramLayout::Edge& edge : m_diagram.layout.edges) {
        if (edge.curve.size() >= 4 && QPolygonF(edge.curve).boundingRect().adjusted(-20, -20, 20, 20).intersects(area))
            drawEdge(*painter, edge);
    }
    for (const TableId id : IdRange<TableId>(m_diagram.layout.boxes.size())) {
        if (m_diagram.layout.boxes[id].intersects(area))
            drawBox(*painter, id);
    }
}

void DiagramView::drawEdge(QPainter& painter, const DiagramLayout::Edge& edge) const
{
    const bool isMarked = m_table == edge.relation.parent || m_table == edge.relation.child;
    QPen pen(isMarked ? colorOf(Tone::Accent) : dimColor(), isMarked ? 2 : 1);
    pen.setCosmetic(true);
    QPainterPath path(edge.curve.front());
    for (qsizetype at = 1; at + 2 < edge.curve.size(); at += 3)
        path.cubicTo(edge.curve[at], edge.curve[at + 1], edge.curve[at + 2]);
    if (edge.relation.isReference) {
        QPen dashed = pen;
        dashed.setStyle(Qt::DashLine);
        painter.strokePath(std::exchange(path, {}), dashed);
    }

    // A crow's foot for many rows, and a bar for one.
    const QLineF back = QLineF(edge.curve.back(), edge.curve[edge.curve.size() - 2]).unitVector();
    const QPointF along = QPointF(back.dx(), back.dy()) * metrics().lineHeight / 2;
    const QPointF across = QPointF(-along.y(), along.x()) / 2;
    const QPointF end = edge.curve.back() + (edge.relation.repeats ? QPointF() : along);
    if (back.length() > 0) {
        path.moveTo(end + across);
        path.lineTo(edge.curve.back() + along);
        path.lineTo(end - across);
    }
    painter.strokePath(path, pen);
}

void DiagramView::drawBox(QPainter& painter, TableId id) const
{
    const RelationalTable& table = m_diagram.model->tables[id];
    const QRectF& box = m_diagram.layout.boxes[id];
    const BoxMetrics sizes = metrics();
    const auto lineAt = [&](std::size_t line) {
        return QRectF(box.left(), box.top() + static_cast<double>(line) * sizes.lineHeight, box.width(),
                      sizes.lineHeight);
    };
    painter.fillRect(box, palette().base());
    painter.fillRect(lineAt(0), faded(colorOf(table.isUndeclared ? Tone::Warning : Tone::Accent), 0.25F));
    if (m_table == id && m_column && *m_column < shownColumns(table))
        painter.fillRect(lineAt(*m_column + 1), faded(colorOf(Tone::Accent), 0.15F));
    QPen pen(m_table == id ? colorOf(Tone::Accent) : dimColor(), m_table == id ? 2 : 1);
    pen.setCosmetic(true);
    painter.setPen(pen);
    painter.drawRect(box);
    if (transform().m11() < readableZoom) {
        const QRect onScreen = painter.worldTransform().mapRect(box).toRect().adjusted(2, 0, -2, 0);
        painter.save();
        painter.resetTransform();
        painter.setPen(palette().text().color());
        if (onScreen.height() >= fontMetrics().height())
            painter.drawText(onScreen, Qt::AlignCenter,
                             fontMetrics().elidedText(toQString(table.name), Qt::ElideRight, onScreen.width()));
        painter.restore();
        return;
    }

    const auto write = [&](std::size_t line, double indent, Qt::Alignment side, const QColor& color,
                           const QString& text) {
        painter.setPen(color);
        painter.drawText(lineAt(line).adjusted(indent * sizes.characterWidth, 0, -sizes.characterWidth / 2, 0),
                         static_cast<int>(side | Qt::AlignVCenter), text);
    };
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    write(0, 0.5, Qt::AlignLeft, palette().text().color(), toQString(table.name));
    painter.setFont(font());
    for (std::size_t at = 0; at < shownColumns(table); ++at) {
        const RelationalColumn& column = table.columns[at];
        write(at + 1, 0.5, Qt::AlignLeft, dimColor(), toQString(keyMark(column)));
        write(at + 1, markCharacters, Qt::AlignLeft, palette().text().color(), toQString(column.name));
        write(at + 1, 0, Qt::AlignRight, dimColor(),
              toQString(dataTypeName(column.type.type)) + (column.isRequired ? "" : "?"));
    }
    if (table.columns.size() > mostColumnsInBox)
        write(mostColumnsInBox + 1, markCharacters, Qt::AlignLeft, dimColor(),
              toQString(formatCount(table.columns.size() - mostColumnsInBox, "more column")));
}

void DiagramView::wheelEvent(QWheelEvent* event)
{
    zoomBy(std::pow(1.0015, event->angleDelta().y()));
}

void DiagramView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Equal || event->key() == Qt::Key_Minus)
        zoomBy(event->key() == Qt::Key_Minus ? 0.8 : 1.25);
    else
        QGraphicsView::keyPressEvent(event);
}

void DiagramView::mousePressEvent(QMouseEvent* event)
{
    const QPointF point = mapToScene(event->pos());
    for (const TableId id : IdRange<TableId>(m_diagram.layout.boxes.size())) {
        if (const QRectF& box = m_diagram.layout.boxes[id]; box.contains(point)) {
            const auto line = static_cast<std::size_t>((point.y() - box.top()) / metrics().lineHeight);
            const bool isColumn = line > 0 && line <= shownColumns(m_diagram.model->tables[id]);
            Q_EMIT clicked(id, isColumn ? std::optional(line - 1) : std::nullopt);
        }
    }
    QGraphicsView::mousePressEvent(event);
}

void DiagramView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (m_table && m_diagram.layout.boxes[*m_table].contains(mapToScene(event->pos())))
        Q_EMIT activated();
}

} // namespace pathlens::ui

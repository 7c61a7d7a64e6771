#pragma once

#include "core/relational/diagram.h"

#include <QGraphicsView>

namespace pathlens::ui {

/// A model with its layout. It is made in the background.
struct Diagram {
    std::shared_ptr<const RelationalModel> model;
    DiagramLayout layout;
};

/// The measures of the boxes, taken from a font on the GUI thread.
struct BoxMetrics {
    double characterWidth = 0;
    double lineHeight = 0;

    [[nodiscard]] QSizeF sizeOf(const RelationalTable& table) const;
};

/// Shows a diagram. Dragging or the arrow keys pan it, and the wheel or + and - zoom it.
class DiagramView : public QGraphicsView {
    Q_OBJECT

public:
    DiagramView();

    [[nodiscard]] BoxMetrics metrics() const;
    void present(Diagram diagram);

    /// Marks a table, and one of its columns.
    void mark(TableId table, std::optional<std::size_t> column);
    void reveal(TableId table);
    void fitAll();

Q_SIGNALS:
    void clicked(pathlens::TableId table, std::optional<std::size_t> column);
    void activated();

protected:
    void drawBackground(QPainter* painter, const QRectF& area) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    void zoomBy(double factor);
    void drawEdge(QPainter& painter, const DiagramLayout::Edge& edge) const;
    void drawBox(QPainter& painter, TableId id) const;

    Diagram m_diagram;
    std::optional<TableId> m_table;
    std::optional<std::size_t> m_column;
};

} // namespace pathlens::ui

#pragma once

#include "ui/attributes/matrix_model.h"

#include <QTableView>

namespace pathlens::ui {

/// The grid of a MatrixModel: a glyph and a shade in each cell, and the paths fixed at the left.
class MatrixView : public QTableView {
public:
    explicit MatrixView(MatrixModel* model);
    void setEmptyText(const QString& text);

    /// Scrolls to a type's column.
    void showType(TypeId type);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitSections();
    void selectNextHolder(int row);

    MatrixModel* m_model;
    QString m_emptyText;
};

/// What glyphs and shades mean, in one line.
[[nodiscard]] QString matrixLegend();

} // namespace pathlens::ui

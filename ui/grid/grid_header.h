#pragma once

#include <QHeaderView>

#include <functional>

namespace pathlens::ui {

/// A header with a button for each column's menu, which also shows whether the column is filtered or sorted.
class GridHeader : public QHeaderView {
public:
    /// About how much wider than its name a section must be.
    static constexpr int charactersBesideName = 5;

    /// `openMenu` is called for a click on a button, and for a right click.
    explicit GridHeader(std::function<void(int column)> openMenu);

protected:
    void initStyleOptionForIndex(QStyleOptionHeader* option, int column) const override;
    void paintSection(QPainter* painter, const QRect& area, int column) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    [[nodiscard]] int buttonWidth() const { return fontMetrics().height() * 5 / 4; }

    std::function<void(int)> m_openMenu;
};

} // namespace pathlens::ui

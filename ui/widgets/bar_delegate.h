#pragma once

#include "core/profile/counts/inventory.h"

#include <QStyledItemDelegate>

namespace pathlens::ui {

/// Both shares run from 0 to 1. A cell without ShareRole has no bar.
enum BarRole : std::uint16_t {
    ShareRole = Qt::UserRole, ///< The bar's length.
    FilledRole,               ///< The solid part of it, with the rest hatched. Unset means all.
};

/// Paints a bar, and the cell's text to its right.
class BarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

/// A model's data for a cell that shows a path's coverage as a bar.
[[nodiscard]] QVariant coverageCell(const PathStats& stats, int role);

} // namespace pathlens::ui

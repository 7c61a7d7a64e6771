#pragma once

#include "ui/widgets/item_view.h"

namespace pathlens::ui {

/// For a column of names. Of one that is too long, it keeps the part that tells it from the rows around it.
class NameDelegate : public RowDelegate {
public:
    using RowDelegate::RowDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

/// A name in at most `width` pixels, with the place in sight where it parts from the most similar of its neighbours.
[[nodiscard]] QString elidedAmong(const QString& name, const QStringList& neighbours, const QFontMetrics& metrics,
                                  int width);

} // namespace pathlens::ui

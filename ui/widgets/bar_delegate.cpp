#include "ui/widgets/bar_delegate.h"

#include "core/base/text.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QPainter>

namespace pathlens::ui {
namespace {

/// The part of a track that a share covers. Something never looks like nothing, nor nearly all like all.
QRectF coveredPart(QRectF track, double share)
{
    constexpr double leastVisible = 2;
    const double width = track.width() * share;
    track.setWidth(share > 0 && share < 1 ? std::max(leastVisible, std::min(width, track.width() - leastVisible))
                                          : width);
    return track;
}

} // namespace

void BarDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QStyleOptionViewItem cell = option;
    initStyleOption(&cell, index);
    cell.text += QChar::Nbsp; // Keeps the share clear of the next column.
    cell.displayAlignment = Qt::AlignRight | Qt::AlignVCenter;
    QApplication::style()->drawControl(QStyle::CE_ItemViewItem, &cell, painter, cell.widget);

    const QVariant share = index.data(ShareRole);
    const QFontMetrics& metrics = cell.fontMetrics;
    QRectF track = cell.rect.adjusted(metrics.averageCharWidth(), 0, -metrics.horizontalAdvance(" >99.9%  "), 0);
    if (!share.isValid() || track.width() <= 0)
        return;
    const int height = metrics.height() * 3 / 5;
    const int top = cell.rect.top() + (cell.rect.height() - height) / 2;
    track.setTop(top);
    track.setHeight(height);

    const bool isSelected = cell.state.testFlag(QStyle::State_Selected);
    const QColor color = isSelected ? cell.palette.color(QPalette::HighlightedText) : colorOf(Tone::Accent);
    const QVariant filled = index.data(FilledRole);
    painter->fillRect(track, faded(color, 0.13F));
    painter->fillRect(coveredPart(track, share.toDouble()), QBrush(color, Qt::BDiagPattern));
    painter->fillRect(coveredPart(track, share.toDouble()), faded(color, 0.2F));
    painter->fillRect(coveredPart(track, (filled.isValid() ? filled : share).toDouble()), color);
}

QVariant coverageCell(const PathStats& stats, int role)
{
    switch (role) {
    case Qt::DisplayRole:
        return toQString(formatShare(stats.filled, stats.records));
    case Qt::AccessibleTextRole:
        return toQString(formatShare(stats.holders, stats.records) + " present, " +
                         formatShare(stats.filled, stats.records) + " filled");
    case ShareRole:
        return stats.coverage();
    case FilledRole:
        return stats.filledShare();
    default:
        return {};
    }
}

} // namespace pathlens::ui

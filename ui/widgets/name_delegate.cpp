#include "ui/widgets/name_delegate.h"

#include <QStyle>

#include <algorithm>

namespace pathlens::ui {
namespace {

/// About as many as a screen shows above or below a row.
constexpr int rowsInSight = 30;
/// Going further back for the start of a word would push the difference out of a narrow column.
constexpr qsizetype mostLettersBeforeDifference = 6;
/// One differing letter before the ellipsis is too little to read.
constexpr qsizetype lettersAfterDifference = 3;

} // namespace

QString elidedAmong(const QString& name, const QStringList& neighbours, const QFontMetrics& metrics, int width)
{
    QString plain = metrics.elidedText(name, Qt::ElideRight, width);
    if (plain == name)
        return name;
    qsizetype shared = 0;
    for (const QString& other : neighbours) {
        if (other != name)
            shared = std::max<qsizetype>(shared, std::ranges::mismatch(name, other).in1 - name.begin());
    }
    if (shared + lettersAfterDifference < plain.size())
        return plain;
    qsizetype start = shared;
    while (start > 0 && (name[start - 1].isHighSurrogate() ||
                         (shared - start < mostLettersBeforeDifference && name[start - 1].isLetterOrNumber())))
        --start;
    const int leastHead = width / 3;
    const QString tail = metrics.elidedText(name.mid(start), Qt::ElideRight, width - leastHead);
    const QString head = metrics.elidedText(name.left(start), Qt::ElideRight, width - metrics.horizontalAdvance(tail));
    return head == name.left(start) ? plain : head + tail;
}

void NameDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QStyleOptionViewItem cell = option;
    initStyleOption(&cell, index);
    const QStyle* style = cell.widget->style();
    const int margin = style->pixelMetric(QStyle::PM_FocusFrameHMargin, nullptr, cell.widget) + 1;
    const int width = style->subElementRect(QStyle::SE_ItemViewItemText, &cell, cell.widget).width() - 2 * margin - 1;
    if (cell.fontMetrics.horizontalAdvance(cell.text) > width) {
        QStringList neighbours;
        for (int row = std::max(index.row() - rowsInSight, 0); row <= index.row() + rowsInSight; ++row)
            neighbours << index.siblingAtRow(row).data().toString();
        cell.text = elidedAmong(cell.text, neighbours, cell.fontMetrics, width);
    }
    style->drawControl(QStyle::CE_ItemViewItem, &cell, painter, cell.widget);
}

} // namespace pathlens::ui

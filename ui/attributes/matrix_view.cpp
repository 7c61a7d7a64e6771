#include "ui/attributes/matrix_view.h"

#include "core/base/text.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/path_text.h"
#include "ui/widgets/theme.h"

#include <QHeaderView>
#include <QPainter>

namespace pathlens::ui {
namespace {

/// Cuts each line of a title to its section, and never measures titles, of which there may be thousands.
class MatrixHeader : public QHeaderView {
public:
    explicit MatrixHeader(Qt::Orientation orientation) : QHeaderView(orientation)
    {
        setSectionsClickable(true);
        if (orientation == Qt::Vertical) {
            setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
            setSectionResizeMode(Fixed);
            setMinimumSectionSize(1);
            setDefaultSectionSize(fontMetrics().height() * 7 / 5);
        }
    }

    [[nodiscard]] QSize sizeHint() const override { return {0, fontMetrics().height() * 5 / 2}; }

protected:
    void initStyleOptionForIndex(QStyleOptionHeader* option, int section) const override
    {
        QHeaderView::initStyleOptionForIndex(option, section);
        const bool isRow = orientation() == Qt::Vertical;
        const int room = (isRow ? width() : sectionSize(section)) - charactersWide(this, 1);
        QStringList lines = option->text.split(u'\n');
        for (QString& line : lines)
            line = fontMetrics().elidedText(line, Qt::ElideLeft, room);
        // A style reads & as a shortcut.
        option->text = lines.join(u'\n').replace(u'&', "&&");
    }
};

class MatrixCellDelegate : public QStyledItemDelegate {
public:
    explicit MatrixCellDelegate(MatrixModel* model) : QStyledItemDelegate(model), m_model(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const PathStats* stats = m_model->statsAt(index);
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        const QRect cell = option.rect.adjusted(0, 0, -1, -1);
        const QColor text = option.palette.color(isSelected ? QPalette::HighlightedText : QPalette::Text);
        painter->save();
        if (isSelected)
            painter->fillRect(cell, option.palette.highlight());
        if (!stats) {
            painter->setPen(isSelected ? text : dimColor());
            painter->drawText(cell, Qt::AlignCenter, index.data().toString());
            painter->restore();
            return;
        }
        const QColor tone = isSelected ? text : colorOf(classTone(*stats));
        if (!isSelected)
            painter->fillRect(cell, faded(tone, 0.05F + 0.25F * static_cast<float>(stats->coverage())));
        if (stats->filled != stats->holders) {
            const int unfilled = qRound(cell.width() * (1 - stats->filledShare() / stats->coverage()));
            painter->fillRect(cell.adjusted(cell.width() - std::max(unfilled, 4), 0, 0, 0),
                              QBrush(faded(tone, 0.35F), Qt::BDiagPattern));
        }
        const int margin = std::max(2, (cell.width() - option.fontMetrics.horizontalAdvance("◆ >99.9%")) / 2);
        const QRect content = cell.adjusted(margin, 0, -margin, 0);
        painter->setPen(tone);
        painter->drawText(content, Qt::AlignLeft | Qt::AlignVCenter, glyphOf(stats->pathClass));
        painter->setPen(text);
        painter->drawText(content, Qt::AlignRight | Qt::AlignVCenter, index.data().toString().section(u' ', 1));
        painter->restore();
    }

private:
    MatrixModel* m_model;
};

} // namespace

MatrixView::MatrixView(MatrixModel* model) : m_model(model)
{
    setObjectName("Matrix");
    setAccessibleName("Matrix");
    setHorizontalHeader(new MatrixHeader(Qt::Horizontal));
    setVerticalHeader(new MatrixHeader(Qt::Vertical));
    QTableView::setModel(model);
    setItemDelegate(new MatrixCellDelegate(model));
    setSelectionMode(SingleSelection);
    setShowGrid(false);
    setCornerButtonEnabled(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    // A click on a title selects no whole row or column.
    disconnect(horizontalHeader(), &QHeaderView::sectionPressed, this, nullptr);
    disconnect(verticalHeader(), &QHeaderView::sectionPressed, this, nullptr);
    connect(verticalHeader(), &QHeaderView::sectionClicked, this, &MatrixView::selectNextHolder);
    connect(model, &QAbstractItemModel::modelReset, this, &MatrixView::fitSections);
}

void MatrixView::selectNextHolder(int row)
{
    const int columns = m_model->columnCount();
    const int start = currentIndex().row() == row ? currentIndex().column() : 0;
    for (int step = 1; step <= columns; ++step) {
        if (const QModelIndex cell = m_model->index(row, (start + step) % columns); m_model->statsAt(cell)) {
            setCurrentIndex(cell);
            return;
        }
    }
}

void MatrixView::showType(TypeId type)
{
    const std::vector<TypeId>& columns = m_model->layout().columns;
    const auto column = static_cast<int>(std::ranges::find(columns, type) - columns.begin());
    if (const QModelIndex cell = m_model->index(rowAt(0), column); cell.isValid())
        scrollTo(cell);
}

void MatrixView::setEmptyText(const QString& text)
{
    m_emptyText = text;
    setAccessibleDescription(text);
    viewport()->update();
}

void MatrixView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    QPainter painter(viewport());
    painter.setPen(dimColor());
    painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
}

void MatrixView::resizeEvent(QResizeEvent* event)
{
    fitSections();
    QTableView::resizeEvent(event);
}

void MatrixView::fitSections()
{
    const MatrixLayout& layout = m_model->layout();
    horizontalHeader()->setHidden(layout.rows.empty());
    verticalHeader()->setHidden(layout.rows.empty());
    if (layout.rows.empty())
        return;
    qsizetype longest = 0;
    for (const MatrixRow& row : layout.source->rows)
        longest = std::max(longest, layout.source->titles[row.path].size());
    const int columns = m_model->columnCount();
    const int widest = charactersWide(this, 24);
    int narrowest = charactersWide(this, 12);
    for (int column = 0; column < columns && narrowest < widest; ++column) {
        const QString name =
            m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString().section(u'\n', 0, 0);
        narrowest = std::clamp(fontMetrics().horizontalAdvance(name) + charactersWide(this, 2), narrowest, widest);
    }
    const int room = width() - style()->pixelMetric(QStyle::PM_ScrollBarExtent) - 2 * frameWidth();
    const int wanted = charactersWide(this, static_cast<int>(std::clamp<qsizetype>(longest + 6, 20, 200)));
    const int titles = std::min(wanted, std::max(room / 3, room - columns * narrowest * 3 / 2));
    verticalHeader()->setFixedWidth(titles);
    horizontalHeader()->setDefaultSectionSize(std::clamp((room - titles) / columns, narrowest, widest));
}

QString matrixLegend()
{
    QString legend;
    for (const PathClass pathClass : {PathClass::Required, PathClass::Variant, PathClass::Optional})
        legend += glyphOf(pathClass) + " " + toQString(className(pathClass)) + "    ";
    return legend + toQString(absentGlyph) + " absent    hatched: not filled";
}

} // namespace pathlens::ui

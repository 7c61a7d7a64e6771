#include "ui/overview/glance_table.h"

#include "ui/widgets/bar_delegate.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/theme.h"

#include <QHeaderView>

#include <algorithm>

namespace pathlens::ui {
namespace {

/// With more, the table scrolls.
constexpr int mostGlanceRows = 6;

/// Cuts a heading at its start, since a path's last step tells most. Fusion would clip its end.
class PathHeader : public QHeaderView {
public:
    PathHeader() : QHeaderView(Qt::Horizontal) { setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter); }

protected:
    void initStyleOptionForIndex(QStyleOptionHeader* option, int section) const override
    {
        QHeaderView::initStyleOptionForIndex(option, section);
        option->text =
            fontMetrics().elidedText(option->text, Qt::ElideLeft, sectionSize(section) - charactersWide(this, 1));
    }
};

} // namespace

class GlanceTable::CellModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void reset(QStringList headings, GlanceRows rows)
    {
        beginResetModel();
        m_headings = std::move(headings);
        m_rows = std::move(rows);
        endResetModel();
    }

    [[nodiscard]] const GlanceCell& cellAt(const QModelIndex& index) const
    {
        return m_rows[index.row()][index.column()];
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }

    [[nodiscard]] int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_headings.size());
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation /*orientation*/, int role) const override
    {
        if (section < 0 || section >= m_headings.size())
            return {};
        if (role == Qt::TextAlignmentRole && !m_rows.empty())
            return alignmentOf(m_rows.front()[section]);
        if (role == Qt::ToolTipRole)
            return plainTip(m_headings[section]);
        return role == Qt::DisplayRole ? m_headings[section] : QVariant();
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid())
            return {};
        const GlanceCell& cell = cellAt(index);
        switch (role) {
        case Qt::DisplayRole:
            return cell.text;
        case Qt::ToolTipRole:
            return plainTip(cell.text);
        case Qt::TextAlignmentRole:
            return alignmentOf(cell);
        case Qt::ForegroundRole:
            return cell.isNumber && cell.destination ? colorOf(Tone::Accent) : QVariant();
        case ShareRole:
            return cell.share ? *cell.share : QVariant();
        default:
            return {};
        }
    }

private:
    static int alignmentOf(const GlanceCell& cell)
    {
        return static_cast<int>(Qt::AlignVCenter | (cell.isNumber || cell.share ? Qt::AlignRight : Qt::AlignLeft));
    }

    QStringList m_headings;
    GlanceRows m_rows;
};

GlanceTable::GlanceTable(const QString& name, const Follow& follow) : ItemView(name), m_model(new CellModel(this))
{
    setHeader(new PathHeader);
    QTreeView::setModel(m_model);
    setRootIsDecorated(false);
    setSelectionBehavior(SelectItems);
    setAllColumnsShowFocus(false);
    setMouseTracking(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(this, &QTreeView::entered, this, [this](const QModelIndex& index) {
        viewport()->setCursor(m_model->cellAt(index).destination ? Qt::PointingHandCursor : Qt::ArrowCursor);
    });
    const auto lead = [this, follow](const QModelIndex& index) {
        if (const std::optional<Destination> destination = m_model->cellAt(index).destination)
            follow(*destination);
    };
    connect(this, &QTreeView::clicked, this, lead);
    connect(this, &QTreeView::activated, this, lead);
}

void GlanceTable::present(const QStringList& headings, GlanceRows rows)
{
    m_model->reset(headings, std::move(rows));
    updateGeometry();
}

QSize GlanceTable::sizeHint() const
{
    const int rows = m_model->rowCount({});
    const int rowsHeight = rows == 0 ? fontMetrics().height() * 3 : std::min(rows, mostGlanceRows) * sizeHintForRow(0);
    return {0, header()->sizeHint().height() + rowsHeight + frameWidth() * 2};
}

} // namespace pathlens::ui

#include "ui/filters/share_tree.h"

#include "ui/widgets/bar_delegate.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>

namespace pathlens::ui {

Outline::Node ShareOutline::add(Outline::Node parent, ShareItem item)
{
    items.push_back(std::move(item));
    return outline.add(parent);
}

std::function<Filter()> typeScope(const Profile& profile, TypeId type)
{
    return [&profile, type] { return type == allTypes ? Filter() : ofType(profile, type); };
}

class ShareTree::ShareModel : public OutlineModel {
public:
    enum Section : std::uint8_t { TextColumn, CountColumn, ShareColumn };
    using OutlineModel::OutlineModel;

    void reset(ShareOutline rows)
    {
        beginResetModel();
        setOutline(std::move(rows.outline));
        std::swap(m_rows, rows);
        endResetModel();
        runInBackground([old = std::make_shared<ShareOutline>(std::move(rows))] {});
    }

    [[nodiscard]] const ShareOutline& rows() const { return m_rows; }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return role == Qt::TextAlignmentRole ? alignmentAt(section)
                                             : OutlineModel::headerData(section, orientation, role);
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid())
            return {};
        const ShareItem& item = m_rows.items[nodeAt(index)];
        const auto shareOf = [&](std::uint64_t part) {
            return item.whole == 0 ? QVariant() : static_cast<double>(part) / static_cast<double>(item.whole);
        };
        switch (role) {
        case Qt::DisplayRole:
            if (index.column() == TextColumn)
                return item.text;
            if (item.whole == 0)
                return {};
            return toQString(index.column() == CountColumn ? formatCount(item.count)
                                                           : formatShare(item.part, item.whole));
        case Qt::ToolTipRole:
            return plainTip(item.caption);
        case Qt::AccessibleDescriptionRole:
            return item.caption;
        case Qt::TextAlignmentRole:
            return alignmentAt(index.column());
        case Qt::ForegroundRole:
            return item.tone && index.column() == TextColumn ? colorOf(*item.tone) : QVariant();
        case Qt::FontRole: {
            QFont font;
            font.setBold(item.isHeading);
            return font;
        }
        case ShareRole:
            return shareOf(item.present.value_or(item.part));
        case FilledRole:
            return shareOf(item.part);
        default:
            return {};
        }
    }

private:
    static QVariant alignmentAt(int column)
    {
        return static_cast<int>(Qt::AlignVCenter | (column == TextColumn ? Qt::AlignLeft : Qt::AlignRight));
    }

    ShareOutline m_rows;
};

ShareTree::ShareTree(Session& session, const QString& name, const QStringList& titles)
    : m_model(new ShareModel(titles, this)), m_view(new ItemView(name))
{
    m_view->setModel(m_model);
    m_view->setColumnWidths({0, 10, 17});
    m_view->setTextElideMode(Qt::ElideMiddle);
    m_view->setExpandsOnDoubleClick(false);
    m_view->setItemDelegateForColumn(ShareModel::ShareColumn, new BarDelegate(this));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_view, 1);
    layout->addWidget(new LeadBar(session, m_view, [this](const QModelIndex& index) {
        const ShareItem& item = m_model->rows().items[ShareModel::nodeAt(index)];
        return Leads{m_model->rows().snapshot, item.caption, item.path, item.leads};
    }));
    setFocusProxy(m_view);
    connect(m_view, &QTreeView::activated, this, [this](const QModelIndex& index) {
        if (m_model->rows().items[ShareModel::nodeAt(index)].leads.empty())
            m_view->setExpanded(index.siblingAtColumn(0), !m_view->isExpanded(index.siblingAtColumn(0)));
    });
}

void ShareTree::present(ShareOutline outline)
{
    m_model->reset(std::move(outline));
    for (Outline::Node node = 1; node < m_model->outline().size(); ++node) {
        if (m_model->rows().items[node].isOpen)
            m_view->expand(m_model->indexOfNode(node));
    }
    // Spanning lays the rows out, so it comes last.
    for (Outline::Node node = 1; node < m_model->outline().size(); ++node) {
        if (const QModelIndex index = m_model->indexOfNode(node); m_model->rows().items[node].whole == 0)
            m_view->setFirstColumnSpanned(index.row(), index.parent(), true);
    }
}

void ShareTree::reveal(int row)
{
    const QModelIndex index = m_model->index(row, 0);
    m_view->collapseAll();
    m_view->expand(index);
    m_view->setCurrentIndex(index);
    m_view->scrollTo(index, QAbstractItemView::PositionAtTop);
}

} // namespace pathlens::ui

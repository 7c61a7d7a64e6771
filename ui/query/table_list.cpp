#include "ui/query/table_list.h"

#include "ui/query/command_bar.h"
#include "ui/session/job_lane.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>

#include <algorithm>

namespace pathlens::ui {
namespace {

constexpr int placeRole = Qt::UserRole;
/// A search opens no further table once it has listed so many columns, which keeps up with the typing.
constexpr int mostFoundColumns = 1000;

/// It reads its texts when they are shown.
class NameItem : public QTreeWidgetItem {
public:
    NameItem(const ListedName& listed, std::size_t place) : m_listed(listed), m_place(place) {}

    [[nodiscard]] QVariant data(int column, int role) const override
    {
        if (role == placeRole)
            return qulonglong{m_place};
        if (role == Qt::DisplayRole)
            return column == 0 ? m_listed.name : m_listed.remark;
        if (role == Qt::ToolTipRole)
            return plainTip((m_listed.name + u'\n' + m_listed.tip).trimmed());
        if (role == Qt::TextAlignmentRole && column == 1)
            return (Qt::AlignRight | Qt::AlignVCenter).toInt();
        return role == Qt::ForegroundRole && column == 1 ? QVariant(dimColor()) : QVariant();
    }

private:
    const ListedName& m_listed;
    std::size_t m_place;
};

std::size_t tableOfItem(const QTreeWidgetItem* item)
{
    return (item->parent() != nullptr ? item->parent() : item)->data(0, placeRole).toULongLong();
}

std::optional<std::size_t> columnOfItem(const QTreeWidgetItem* item)
{
    return item->parent() != nullptr ? std::optional<std::size_t>(item->data(0, placeRole).toULongLong()) : std::nullopt;
}

bool mentions(const ListedName& listed, const QString& search)
{
    return listed.name.contains(search, Qt::CaseInsensitive) || listed.tip.contains(search, Qt::CaseInsensitive);
}

} // namespace

TableList::TableList(const QString& name, const QString& searchName)
    : m_search(makeNameSearch(searchName, "Find a table, column or path…")), m_tree(new QTreeWidget)
{
    m_tree->setObjectName(name);
    m_tree->setAccessibleName("Tables and columns");
    m_tree->setColumnCount(2);
    m_tree->setHeaderHidden(true);
    m_tree->setUniformRowHeights(true);
    m_tree->setAllColumnsShowFocus(true);
    m_tree->setIndentation(charactersWide(this, 2));
    m_tree->setItemDelegate(new RowDelegate(this, Qt::ElideMiddle));
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_tree->setColumnWidth(1, charactersWide(this, 11));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_search);
    layout->addWidget(m_tree);
    setFocusProxy(m_search);

    connect(m_search, &QLineEdit::textChanged, this, &TableList::listMatches);
    connect(m_tree, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* item) {
        const QString search = m_search->text().trimmed();
        addColumns(item, mentions(m_tables[tableOfItem(item)], search) ? QString() : search);
    });
    connect(m_tree, &QTreeWidget::itemClicked, this, &TableList::click);
    connect(m_tree, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        if (item->parent() != nullptr)
            Q_EMIT columnActivated();
    });
    connect(m_tree, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item != nullptr)
            Q_EMIT currentChanged(tableOfItem(item), columnOfItem(item));
    });
}

void TableList::present(std::vector<ListedTable> tables)
{
    QStringList open;
    for (int row = 0; row < m_tree->topLevelItemCount(); ++row) {
        if (m_tree->topLevelItem(row)->isExpanded())
            open << m_tree->topLevelItem(row)->text(0);
    }
    const bool isFirst = m_tables.empty();
    {
        const QSignalBlocker blocker(m_tree);
        m_tree->clear();
    }
    runInBackground([old = std::exchange(m_tables, std::move(tables))] {});
    listMatches();
    for (int row = 0; row < m_tree->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = m_tree->topLevelItem(row);
        const bool isShort = m_tables[tableOfItem(item)].columns.size() * fontMetrics().height() < std::size_t(height()) / 2;
        if (open.contains(item->text(0)) || (isFirst && row == 0 && isShort))
            item->setExpanded(true);
    }
}

void TableList::listMatches()
{
    const QString search = m_search->text().trimmed();
    {
        const QSignalBlocker blocker(m_tree);
        m_tree->clear();
        int found = 0;
        for (std::size_t at = 0; at < m_tables.size(); ++at) {
            const ListedTable& table = m_tables[at];
            const bool isNamed = mentions(table, search);
            if (!isNamed &&
                std::ranges::none_of(table.columns, [&](const ListedName& column) { return mentions(column, search); }))
                continue;
            auto* item = new NameItem(table, at);
            item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
            m_tree->addTopLevelItem(item);
            if (!isNamed && found < mostFoundColumns) {
                addColumns(item, search);
                item->setExpanded(true);
                found += item->childCount();
            }
        }
    }
    if (QTreeWidgetItem* first = m_tree->topLevelItem(0); first != nullptr && !search.isEmpty())
        m_tree->setCurrentItem(first->childCount() > 0 ? first->child(0) : first);
}

void TableList::addColumns(QTreeWidgetItem* item, const QString& search)
{
    if (item->childCount() > 0)
        return;
    const std::vector<ListedName>& columns = m_tables[tableOfItem(item)].columns;
    QList<QTreeWidgetItem*> found;
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (mentions(columns[at], search))
            found << new NameItem(columns[at], at);
    }
    item->addChildren(found);
}

void TableList::click(const QTreeWidgetItem* item)
{
    if (item != nullptr)
        Q_EMIT clicked(tableOfItem(item), columnOfItem(item));
}

void TableList::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        click(m_tree->currentItem());
    else if (event->key() == Qt::Key_Down)
        m_tree->setFocus();
    else
        QWidget::keyPressEvent(event);
}

} // namespace pathlens::ui

#include "ui/query/table_list.h"

#include "ui/query/command_bar.h"
#include "ui/session/job_lane.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/name_delegate.h"
#include "ui/widgets/outline_model.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/theme.h"

#include <QKeyEvent>
#include <QLineEdit>

#include <algorithm>

namespace pathlens::ui {
namespace {

/// A search opens no more tables than this, which keeps up with the typing.
constexpr int mostOpenedTables = 50;

bool mentions(const ListedName& listed, const QString& search)
{
    return listed.name.contains(search, Qt::CaseInsensitive) || listed.tip.contains(search, Qt::CaseInsensitive);
}

} // namespace

class TableList::NameModel : public OutlineModel {
public:
    struct Entry {
        std::size_t table = 0;
        std::optional<std::size_t> column;
    };

    explicit NameModel(QObject* parent) : OutlineModel({"Name", "Remark"}, parent) {}

    void present(std::vector<ListedTable> tables)
    {
        beginResetModel();
        setOutline({});
        runInBackground([old = std::exchange(m_tables, std::move(tables))] {});
        endResetModel();
    }

    /// Lists the tables that mention a text with all their columns, and of the others the columns that do.
    void find(const QString& search)
    {
        beginResetModel();
        Outline found;
        m_entries.assign(1, {});
        for (std::size_t table = 0; table < m_tables.size(); ++table) {
            const bool isNamed = mentions(m_tables[table], search);
            Outline::Node node = Outline::root;
            for (std::size_t column = 0; column < m_tables[table].columns.size(); ++column) {
                if (!isNamed && !mentions(m_tables[table].columns[column], search))
                    continue;
                if (node == Outline::root) {
                    node = found.add(Outline::root);
                    m_entries.push_back({table, std::nullopt});
                }
                found.add(node);
                m_entries.push_back({table, column});
            }
        }
        setOutline(std::move(found));
        endResetModel();
    }

    [[nodiscard]] const std::vector<ListedTable>& tables() const { return m_tables; }
    [[nodiscard]] const Entry& entryAt(const QModelIndex& index) const { return m_entries[nodeAt(index)]; }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid())
            return {};
        const Entry& entry = entryAt(index);
        const ListedName& listed = entry.column ? m_tables[entry.table].columns[*entry.column] : m_tables[entry.table];
        const bool isRemark = index.column() == 1;
        if (role == Qt::DisplayRole)
            return isRemark ? listed.remark : listed.name;
        if (role == Qt::ToolTipRole)
            return plainTip((listed.name + u'\n' + listed.tip).trimmed());
        if (role == Qt::TextAlignmentRole && isRemark)
            return (Qt::AlignRight | Qt::AlignVCenter).toInt();
        return role == Qt::ForegroundRole && isRemark ? QVariant(dimColor()) : QVariant();
    }

private:
    std::vector<ListedTable> m_tables;
    std::vector<Entry> m_entries; ///< By node.
};

TableList::TableList(const QString& name, const QString& searchName)
    : m_model(new NameModel(this)), m_search(makeNameSearch(searchName, "Find a table or column…")),
      m_tree(new ItemView(name))
{
    m_tree->setModel(m_model);
    m_tree->setHeaderHidden(true);
    m_tree->setItemDelegateForColumn(0, new NameDelegate(this));
    m_tree->setColumnWidths({0, 10});
    m_tree->setEmptyText("No table, column or attribute has that in its name.");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_search);
    layout->addWidget(m_tree);
    setFocusProxy(m_search);

    connect(m_search, &QLineEdit::textChanged, this, &TableList::listMatches);
    connect(m_tree, &QTreeView::clicked, this, &TableList::click);
    connect(m_tree, &QTreeView::activated, this, [this](const QModelIndex& index) {
        if (index.parent().isValid())
            Q_EMIT columnActivated();
    });
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
        if (index.isValid())
            Q_EMIT currentChanged(m_model->entryAt(index).table, m_model->entryAt(index).column);
    });
}

const std::vector<ListedTable>& TableList::tables() const
{
    return m_model->tables();
}

void TableList::present(std::vector<ListedTable> tables)
{
    QStringList open;
    for (int row = 0; row < m_model->rowCount(); ++row) {
        if (m_tree->isExpanded(m_model->index(row, 0)))
            open << m_model->index(row, 0).data().toString();
    }
    const bool isFirst = m_model->tables().empty();
    m_model->present(std::move(tables));
    listMatches();
    m_tree->setColumnHidden(1, m_model->index(0, 1).data().toString().isEmpty() && m_search->text().isEmpty());
    for (int row = 0; row < m_model->rowCount(); ++row) {
        const QModelIndex table = m_model->index(row, 0);
        const bool leavesRoom = m_model->rowCount(table) * fontMetrics().height() < height() / 2;
        if (open.contains(table.data().toString()) || (isFirst && row == 0 && leavesRoom))
            m_tree->expand(table);
    }
}

void TableList::listMatches()
{
    const QString search = m_search->text().trimmed();
    m_model->find(search);
    if (search.isEmpty())
        return;
    for (int row = 0; row < std::min(m_model->rowCount(), mostOpenedTables); ++row) {
        const QModelIndex table = m_model->index(row, 0);
        m_tree->setExpanded(table, !mentions(tables()[m_model->entryAt(table).table], search));
    }
    const QModelIndex first = m_model->index(0, 0);
    m_tree->setCurrentIndex(m_tree->isExpanded(first) ? m_model->index(0, 0, first) : first);
}

void TableList::click(const QModelIndex& index)
{
    if (index.isValid())
        Q_EMIT clicked(m_model->entryAt(index).table, m_model->entryAt(index).column);
}

void TableList::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        click(m_tree->currentIndex());
    else if (event->key() == Qt::Key_Down)
        m_tree->setFocus();
    else
        QWidget::keyPressEvent(event);
}

} // namespace pathlens::ui

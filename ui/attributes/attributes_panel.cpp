#include "ui/attributes/attributes_panel.h"

#include "core/base/text.h"
#include "ui/attributes/attribute_model.h"
#include "ui/filters/record_commands.h"
#include "ui/widgets/bar_delegate.h"
#include "ui/widgets/item_view.h"

#include <QBoxLayout>

namespace pathlens::ui {

AttributesPanel::AttributesPanel(Session& session)
    : Panel(session, "Types", Follows::Type), m_model(new AttributeModel(this)), m_view(new ItemView("Attributes"))
{
    m_view->setModel(m_model);
    m_view->setColumnWidths({0, 13, 17});
    m_view->setTextElideMode(Qt::ElideLeft);
    m_view->setItemDelegateForColumn(AttributeModel::CoverageColumn, new BarDelegate(this));
    m_view->setEmptyText("These records have no paths.");
    body()->addWidget(m_view);
    setFocusProxy(m_view);

    connect(m_view, &QTreeView::expanded, this, &AttributesPanel::spanHeadings);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
        if (const PathStats* stats = currentStatsAt(index))
            this->session().selectPath(stats->path);
    });
    connect(m_view, &QTreeView::activated, this, [this](const QModelIndex& index) {
        const PathStats* stats = currentStatsAt(index);
        if (stats && index.column() == AttributeModel::DataTypeColumn)
            showFirstOf(this->session(), *stats, {PathCount::TypeExceptions});
        else if (stats)
            showFirstOf(
                this->session(), *stats,
                {index.column() == AttributeModel::CoverageColumn ? PathCount::Absent : PathCount::RuleExceptions});
    });
    setRowMenu(m_view, [this](QMenu* menu, const QModelIndex& index) {
        if (const PathStats* stats = currentStatsAt(index))
            addPathCommands(menu, this->session(), *stats);
    });
}

const PathStats* AttributesPanel::currentStatsAt(const QModelIndex& index) const
{
    return m_model->snapshot() == session().snapshot() ? m_model->statsAt(index) : nullptr;
}

QString AttributesPanel::sql() const
{
    const TypeId type = session().type();
    const std::string condition =
        type == allTypes ? "" : "WHERE record_type = " + sqlLiteral(session().profile().types[type].name) + "\n";
    return toQString("SELECT record_type, class, condition, path, data_type, coverage, filled\nFROM inventory\n" +
                     condition + "ORDER BY record_type, class = 'optional', class, condition");
}

void AttributesPanel::refresh()
{
    lane().start([snapshot = session().snapshot(),
                  type = session().type()](const Job& job) { return outlineAttributes(snapshot, type, job); },
                 [this](AttributeOutline attributes) { present(std::move(attributes)); });
}

void AttributesPanel::clear()
{
    m_model->reset({});
}

void AttributesPanel::present(AttributeOutline attributes)
{
    const std::vector<Outline::Node> opening = attributes.opening;
    m_model->reset(std::move(attributes));
    // While the layout is still pending, expanding only takes note. Spanning would lay the rows out each time.
    QSignalBlocker blocker(m_view);
    for (const Outline::Node node : opening)
        m_view->expand(m_model->indexOfNode(node));
    blocker.unblock();
    spanHeadings({});
    for (const Outline::Node node : opening)
        spanHeadings(m_model->indexOfNode(node));
}

void AttributesPanel::spanHeadings(const QModelIndex& parent)
{
    for (int row = 0; row < m_model->rowCount(parent) && !m_model->statsAt(m_model->index(row, 0, parent)); ++row)
        m_view->setFirstColumnSpanned(row, parent, true);
}

} // namespace pathlens::ui

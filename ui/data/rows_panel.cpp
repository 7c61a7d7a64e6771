#include "ui/data/rows_panel.h"

#include "core/database/completion.h"
#include "ui/grid/grid_view.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QComboBox>

#include <set>

namespace pathlens::ui {
namespace {

/// The views of a type, its own first. For a list without a view of the type's own, that of all types stands in. With
/// all types, those of each type follow.
std::vector<const View*> viewsOfType(const Model& model, TypeId type)
{
    std::vector<const View*> views;
    std::set<PathId> ownRows;
    for (const View& view : model.views) {
        const bool standsIn = view.spansTypes() && !ownRows.contains(view.rowPath) &&
                              model.profile->inventory.find(type, view.rowPath) != nullptr;
        if (type == allTypes || view.type == type || view.kind == ViewKind::Pairs || standsIn)
            views.push_back(&view);
        if (view.type == type)
            ownRows.insert(view.rowPath);
    }
    // The only type stands for all, and its view has the name that the export gives it.
    if (model.profile->types.size() == 1)
        type = TypeId{};
    std::stable_partition(views.begin(), views.end(), [type](const View* view) {
        return view->type == type && (view->kind == ViewKind::Records || view->kind == ViewKind::List);
    });
    return views;
}

} // namespace

RowsPanel::RowsPanel(Session& session)
    : Panel(session, "Rows", Follows::Type), m_views(new QComboBox), m_grid(new GridView(session, "Rows"))
{
    m_views->setObjectName("View");
    m_views->setAccessibleName("View");
    m_views->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_views->setMaxVisibleItems(24);
    m_grid->bar()->addWidget(makeLabel("View"));
    m_grid->bar()->addWidget(m_views, 1);
    body()->addWidget(m_grid, 1);
    setFocusProxy(m_grid);

    connect(m_views, &QComboBox::activated, this, [this] {
        m_chosenView = m_views->currentData().toString();
        invalidate();
    });
    connect(&session, &Session::typeChanged, this, [this] { m_chosenView.clear(); });
}

QString RowsPanel::sql() const
{
    const GridLayout& shown = m_grid->shown();
    if (shown.columns.empty())
        return {};
    const auto nameOf = [&](std::uint32_t column) { return sqlName(toQString(shown.grid->columns[column].name)); };
    QStringList names;
    std::ranges::transform(shown.columns, std::back_inserter(names), nameOf);
    const bool hasAll = shown.columns.size() == shown.grid->columns.size();
    QString query = QString("SELECT %1\nFROM %2").arg(hasAll ? "*" : names.join(", "), toQString(shown.grid->name));
    if (shown.sort) {
        // Adding 0 sorts by value the numbers that are too long to be held as one.
        query += QString("\nORDER BY %1%2%3 NULLS LAST")
                     .arg(nameOf(shown.sort->column), shown.grid->columns[shown.sort->column].isNumeric ? " + 0" : "",
                          shown.sort->isDescending ? " DESC" : "");
    }
    return query;
}

bool RowsPanel::isWorking() const
{
    return m_grid->isBusy();
}

void RowsPanel::refresh()
{
    const std::shared_ptr<const Model> model = modelOf(session().snapshot());
    const std::vector<const View*> views = viewsOfType(*model, session().type());
    m_views->clear();
    for (const View* view : views)
        m_views->addItem(toQString(view->name + "  (" + formatCount(view->rowCount, "row") + ")"),
                         toQString(view->name));
    if (views.empty()) {
        m_grid->clear("There are no records, and so no views.");
        return;
    }
    m_views->setCurrentIndex(std::max(m_views->findData(m_chosenView), 0));
    lane().start([model, view = views[m_views->currentIndex()]](const Job& job) { return viewGrid(model, *view, job); },
                 [this](const GridPtr& grid) {
                     m_grid->setNote({});
                     m_grid->present(grid);
                 });
}

void RowsPanel::clear()
{
    m_views->clear();
    m_grid->clear();
}

} // namespace pathlens::ui

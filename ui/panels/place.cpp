#include "ui/panels/place.h"

#include "ui/panels/panel.h"

#include <QBoxLayout>
#include <QStackedWidget>
#include <QTabWidget>

#include <algorithm>

namespace pathlens::ui {

Place::Place(const QString& title) : m_body(new QVBoxLayout(this))
{
    setWindowTitle(title);
    setObjectName(title + " place");
    setAccessibleName(title);
    m_body->setContentsMargins({});
}

QString Place::sql() const
{
    QList<Panel*> panels = findChildren<Panel*>();
    std::stable_partition(panels.begin(), panels.end(),
                          [this](const Panel* panel) { return panel->isAncestorOf(focusWidget()); });
    for (const Panel* panel : std::as_const(panels)) {
        if (QString sql = panel->isVisible() ? panel->sql() : QString(); !sql.isEmpty())
            return sql;
    }
    return {};
}

QTabWidget* Place::makeTabs(const QString& name, const QList<Panel*>& panels)
{
    auto* tabs = new QTabWidget;
    tabs->setDocumentMode(true);
    tabs->setObjectName(name);
    tabs->setAccessibleName(name);
    for (Panel* panel : panels) {
        tabs->addTab(panel, panel->windowTitle());
        connect(panel, &QWidget::windowTitleChanged, tabs,
                [tabs, panel](const QString& title) { tabs->setTabText(tabs->indexOf(panel), title); });
    }
    m_tabbedPanels << panels;
    return tabs;
}

void bringToFront(QWidget* widget)
{
    for (QWidget* page = widget; page; page = page->parentWidget()) {
        if (auto* stack = qobject_cast<QStackedWidget*>(page->parentWidget())) {
            if (auto* tabs = qobject_cast<QTabWidget*>(stack->parentWidget()))
                tabs->setCurrentWidget(page);
            else
                stack->setCurrentWidget(page);
        }
        if (qobject_cast<Place*>(page))
            return;
    }
}

void goToPlace(const QWidget* from, const QString& title)
{
    if (auto* place = from->window()->findChild<Place*>(title + " place")) {
        bringToFront(place);
        place->setFocus();
    }
}

} // namespace pathlens::ui

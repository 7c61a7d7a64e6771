#include "ui/window/workspace.h"

#include "ui/attributes/type_list.h"
#include "ui/filters/filter_bar.h"
#include "ui/panels/panel.h"
#include "ui/panels/place.h"
#include "ui/window/header.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QMenu>
#include <QStackedWidget>
#include <QToolTip>

#include <algorithm>

namespace pathlens::ui {

Workspace::Workspace(Session& session, QAction* exportAction, QMenu* viewMenu)
    : m_session(session), m_viewMenu(viewMenu), m_endOfPlaces(viewMenu->addSeparator()),
      m_layout(new QVBoxLayout(this)), m_navigation(new QListWidget), m_places(new QStackedWidget)
{
    m_navigation->setObjectName("Places");
    m_navigation->setAccessibleName("Places");
    m_navigation->setFixedWidth(charactersWide(this, 22));
    auto* types = new TypeList(session);
    types->setFixedWidth(m_navigation->width());
    auto* side = new QVBoxLayout;
    side->addWidget(m_navigation);
    side->addWidget(types, 1);
    auto* row = new QHBoxLayout;
    row->addLayout(side);
    row->addWidget(m_places, 1);
    m_layout->addWidget(new Header(session, exportAction));
    m_layout->addLayout(row, 1);
    dimWhileRecounting(session, m_places);

    connect(m_navigation, &QListWidget::currentRowChanged, m_places, &QStackedWidget::setCurrentIndex);
    connect(m_places, &QStackedWidget::currentChanged, this, [this](int index) {
        m_navigation->setCurrentRow(index);
        setFocusProxy(m_places->currentWidget());
    });
    viewMenu->addAction("Show S&QL", QKeySequence("Ctrl+L"), this, &Workspace::showSql);
    viewMenu->addAction("&Next Pane", QKeySequence("F6"), this, &Workspace::focusNextPane);
}

void Workspace::addPlace(Place* place)
{
    m_navigation->addItem(place->windowTitle());
    const int number = m_places->addWidget(place) + 1;
    const auto addEntry = [this](const QString& text, QWidget* target) {
        auto* action = new QAction(text, this);
        connect(action, &QAction::triggered, target, [target] {
            bringToFront(target);
            target->setFocus();
        });
        m_viewMenu->insertAction(m_endOfPlaces, action);
        return action;
    };
    addEntry(place->windowTitle(), place)->setShortcut(QString("Ctrl+%1").arg(number));
    for (Panel* panel : place->tabbedPanels())
        addEntry(panel->windowTitle(), panel);
}

void Workspace::addBar(QWidget* bar)
{
    m_layout->insertWidget(m_layout->count() - 1, bar);
}

Place* Workspace::currentPlace() const
{
    return qobject_cast<Place*>(m_places->currentWidget());
}

void Workspace::showSql()
{
    if (!m_session.snapshot())
        return;
    if (const QString sql = currentPlace()->sql(); !sql.isEmpty())
        Q_EMIT m_session.sqlRequested(sql);
    else
        QToolTip::showText(m_places->mapToGlobal(QPoint()), "No query gives what this place shows now.");
}

void Workspace::focusNextPane()
{
    QList<QWidget*> panes{m_navigation, currentPlace()};
    for (Panel* panel : currentPlace()->findChildren<Panel*>()) {
        if (panel->isVisible())
            panes << panel;
    }
    const auto current =
        std::find_if(panes.rbegin(), panes.rend(), [this](QWidget* pane) { return pane->isAncestorOf(focusWidget()); });
    panes.value(panes.rend() - current, panes.first())->setFocus(Qt::ShortcutFocusReason);
}

void Workspace::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    m_wasShown = true;
}

void Workspace::saveLayout() const
{
    if (!m_wasShown)
        return;
    for (const Place* place : findChildren<Place*>())
        place->saveLayout();
}

void Workspace::restoreLayout()
{
    for (Place* place : findChildren<Place*>())
        place->restoreLayout();
}

} // namespace pathlens::ui

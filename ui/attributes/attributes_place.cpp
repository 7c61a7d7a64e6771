#include "ui/attributes/attributes_place.h"

#include "ui/attributes/matrix_panel.h"
#include "ui/attributes/notes_panel.h"
#include "ui/attributes/path_tree.h"
#include "ui/attributes/types_panel.h"
#include "ui/attributes/values_panel.h"
#include "ui/widgets/item_view.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMenu>
#include <QSettings>
#include <QSplitter>
#include <QTabWidget>
#include <QTreeView>

namespace pathlens::ui {

AttributesPlace::AttributesPlace(Session& session, QMenu* menu)
    : Place("Attributes"), m_splitter(new QSplitter),
      m_panels(makeTabs("Panels", {new ValuesPanel(session), new TypesPanel(session)})),
      m_modes(makeTabs("Modes", {new MatrixPanel(session)}))
{
    auto* tree = new PathTree(session);
    auto* notes = new NotesPanel(session);
    auto* left = new QWidget;
    auto* column = new QVBoxLayout(left);
    column->setContentsMargins(0, fontMetrics().height() / 3, 0, 0);
    column->addWidget(tree, 1);
    column->addWidget(notes);
    m_panels->setTabText(1, "Required, variant, optional");
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setHandleWidth(fontMetrics().height() * 2 / 3);
    m_splitter->addWidget(left);
    m_splitter->addWidget(m_panels);
    m_splitter->setSizes({charactersWide(this, 104), charactersWide(this, 56)});
    m_splitter->setFocusProxy(tree);
    m_modes->insertTab(0, m_splitter, "Tree");
    m_modes->setTabText(1, "Matrix of all types");
    m_modes->setCurrentIndex(0);
    body()->addWidget(m_modes);
    setFocusProxy(tree);

    menu->addActions(tree->actions());
    menu->addAction("&Notes", QKeySequence("Ctrl+N"), notes, &NotesPanel::showAll);
    connect(m_modes, &QTabWidget::currentChanged, this, [this] { setFocusProxy(m_modes->currentWidget()); });
}

void AttributesPlace::saveLayout() const
{
    QSettings settings;
    settings.setValue("attributes/columns", findChild<QTreeView*>("Paths")->header()->saveState());
    settings.setValue("attributes/panel", m_panels->currentIndex());
    settings.setValue("attributes/mode", m_modes->currentIndex());
    // One that was never laid out has no sizes worth saving.
    if (!m_splitter->sizes().contains(0))
        settings.setValue("attributes/splitter", m_splitter->saveState());
}

void AttributesPlace::restoreLayout()
{
    const QSettings settings;
    findChild<QTreeView*>("Paths")->header()->restoreState(settings.value("attributes/columns").toByteArray());
    m_panels->setCurrentIndex(settings.value("attributes/panel").toInt());
    m_modes->setCurrentIndex(settings.value("attributes/mode").toInt());
    m_splitter->restoreState(settings.value("attributes/splitter").toByteArray());
}

} // namespace pathlens::ui

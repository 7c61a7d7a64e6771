#include "ui/attributes/attributes_place.h"

#include "ui/attributes/attributes_panel.h"
#include "ui/attributes/matrix_panel.h"
#include "ui/attributes/notes_panel.h"
#include "ui/attributes/path_tree.h"
#include "ui/attributes/values_panel.h"
#include "ui/attributes/variants_panel.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMenu>
#include <QSettings>
#include <QSplitter>
#include <QTabWidget>
#include <QTreeView>

namespace pathlens::ui {

AttributesPlace::AttributesPlace(Session& session, QMenu* menu) : Place("Attributes")
{
    auto* tree = new PathTree(session);
    auto* matrix = new MatrixPanel(session);
    QTabWidget* tabs = makeTabs("Panels", {new ValuesPanel(session), new AttributesPanel(session),
                                           new VariantsPanel(session), matrix, new NotesPanel(session)});
    auto* splitter = new QSplitter;
    splitter->addWidget(tree);
    splitter->addWidget(tabs);
    splitter->setStretchFactor(0, 1);
    body()->addWidget(splitter);
    setFocusProxy(tree);
    menu->addActions(tree->actions());
    connect(tabs, &QTabWidget::currentChanged, tree, [=] { tree->setVisible(tabs->currentWidget() != matrix); });
}

void AttributesPlace::saveLayout() const
{
    QSettings settings;
    settings.setValue("layout/columns", findChild<QTreeView*>("Paths")->header()->saveState());
    settings.setValue("layout/panel", findChild<QTabWidget*>("Panels")->currentWidget()->objectName());
}

void AttributesPlace::restoreLayout()
{
    const QSettings settings;
    findChild<QTreeView*>("Paths")->header()->restoreState(settings.value("layout/columns").toByteArray());
    for (Panel* panel : tabbedPanels()) {
        if (panel->objectName() == settings.value("layout/panel").toString())
            findChild<QTabWidget*>("Panels")->setCurrentWidget(panel);
    }
}

} // namespace pathlens::ui

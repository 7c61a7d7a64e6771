#include "ui/query/query_place.h"

#include "ui/query/console_panel.h"
#include "ui/query/model_panel.h"
#include "ui/query/query_panel.h"

#include <QBoxLayout>
#include <QTabWidget>

namespace pathlens::ui {

QueryPlace::QueryPlace(Session& session) : Place("Query")
{
    auto* paths = new QueryPanel(session);
    paths->setWindowTitle("XPath and XQuery");
    auto* model = new ModelPanel(session, [this] { goToPlace(this, "Attributes"); });
    QTabWidget* tabs = makeTabs("Query tabs", {new ConsolePanel(session), paths, model});
    body()->addWidget(tabs);
    setFocusProxy(tabs->currentWidget());
    connect(tabs, &QTabWidget::currentChanged, this, [this, tabs] { setFocusProxy(tabs->currentWidget()); });
}

} // namespace pathlens::ui

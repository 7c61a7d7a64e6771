#include "ui/problems/problems_place.h"

#include "ui/problems/findings_panel.h"
#include "ui/problems/gaps_panel.h"
#include "ui/problems/validation_panel.h"

#include <QBoxLayout>
#include <QTabWidget>

namespace pathlens::ui {

ProblemsPlace::ProblemsPlace(Session& session, QMenu* menu) : Place("Problems")
{
    QTabWidget* tabs = makeTabs(
        "Problem tabs", {new FindingsPanel(session), new GapsPanel(session, menu), new ValidationPanel(session)});
    body()->addWidget(tabs);
    setFocusProxy(tabs);
    connect(&session, &Session::snapshotChanged, tabs,
            [tabs, &session] { tabs->setTabVisible(2, session.snapshot() && session.snapshot()->xsd); });
}

} // namespace pathlens::ui

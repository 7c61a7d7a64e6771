#include "ui/overview/overview_place.h"

#include "ui/overview/overview_panel.h"

#include <QBoxLayout>

namespace pathlens::ui {

OverviewPlace::OverviewPlace(Session& session) : Place("Overview")
{
    auto* panel = new OverviewPanel(session);
    body()->addWidget(panel);
    setFocusProxy(panel);
}

} // namespace pathlens::ui

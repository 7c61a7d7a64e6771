#include "ui/data/data_place.h"

#include "ui/data/data_panel.h"

#include <QBoxLayout>

namespace pathlens::ui {

DataPlace::DataPlace(Session& session) : Place("Data")
{
    auto* panel = new DataPanel(session);
    body()->addWidget(panel);
    setFocusProxy(panel);
}

} // namespace pathlens::ui

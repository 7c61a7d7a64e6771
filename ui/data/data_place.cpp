#include "ui/data/data_place.h"

#include "ui/data/records_panel.h"
#include "ui/data/rows_panel.h"

#include <QBoxLayout>
#include <QTabWidget>

namespace pathlens::ui {

DataPlace::DataPlace(Session& session) : Place("Data")
{
    QTabWidget* tabs = makeTabs("Data tabs", {new RowsPanel(session), new RecordsPanel(session)});
    body()->addWidget(tabs);
    setFocusProxy(tabs);
}

} // namespace pathlens::ui

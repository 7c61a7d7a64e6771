#pragma once

#include "ui/panels/place.h"

class QMenu;
class QSplitter;

namespace pathlens::ui {

/// The tree, and beside it what is known of the selected attribute or type; or else the matrix of all types.
class AttributesPlace : public Place {
public:
    /// It adds its commands to the menu.
    AttributesPlace(Session& session, QMenu* menu);

    void saveLayout() const override;
    void restoreLayout() override;

private:
    QSplitter* m_splitter;
    QTabWidget* m_panels;
    QTabWidget* m_modes;
};

} // namespace pathlens::ui

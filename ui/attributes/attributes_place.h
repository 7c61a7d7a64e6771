#pragma once

#include "ui/panels/place.h"

class QMenu;

namespace pathlens::ui {

/// The tree, and beside it what is known of the selected attribute or type. It adds its commands to the menu.
class AttributesPlace : public Place {
public:
    AttributesPlace(Session& session, QMenu* menu);

    void saveLayout() const override;
    void restoreLayout() override;
};

} // namespace pathlens::ui

#pragma once

#include "ui/panels/place.h"

class QMenu;

namespace pathlens::ui {

/// What is wrong with the catalog. It adds its commands to the menu.
class ProblemsPlace : public Place {
public:
    ProblemsPlace(Session& session, QMenu* menu);
};

} // namespace pathlens::ui

#pragma once

#include "ui/panels/place.h"

namespace pathlens::ui {

/// What the catalog is, at a glance.
class OverviewPlace : public Place {
public:
    explicit OverviewPlace(Session& session);
};

} // namespace pathlens::ui

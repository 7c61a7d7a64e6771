#pragma once

#include "ui/panels/place.h"

namespace pathlens::ui {

/// This delivery against another.
class ChangesPlace : public Place {
public:
    explicit ChangesPlace(Session& session);
};

} // namespace pathlens::ui

#pragma once

#include "ui/panels/place.h"

namespace pathlens::ui {

/// The records as rows, and the text of one.
class DataPlace : public Place {
public:
    explicit DataPlace(Session& session);
};

} // namespace pathlens::ui

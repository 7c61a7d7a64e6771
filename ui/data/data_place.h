#pragma once

#include "ui/panels/place.h"

namespace pathlens::ui {

/// The records and their lists as rows, their totals, and the source of one.
class DataPlace : public Place {
public:
    explicit DataPlace(Session& session);
};

} // namespace pathlens::ui

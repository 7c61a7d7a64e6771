#pragma once

#include "ui/panels/place.h"

namespace pathlens::ui {

/// SQL, XPath and XQuery, and the relational model.
class QueryPlace : public Place {
public:
    explicit QueryPlace(Session& session);
};

} // namespace pathlens::ui

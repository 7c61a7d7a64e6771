#pragma once

#include "core/export/targets/sql.h"
#include "core/model/export_selection.h"

namespace pathlens {

/// Makes text of each column of dates that the target's SQL has no way to read, with a note on each path.
void leaveUnreadDatesAsText(const Sql& sql, ChosenProfile& chosen);

} // namespace pathlens

#pragma once

#include "core/export/targets/dialect.h"
#include "core/model/export_selection.h"

namespace pathlens {

/// Casts each path to text that has an instant outside the years that the target holds, such as
/// `0001-01-01T00:00:00+01:00`. Returns a note on each.
[[nodiscard]] std::vector<std::string> castFarInstants(const Dialect& dialect, const Profile& profile,
                                                       ExportSelection& choices);

} // namespace pathlens

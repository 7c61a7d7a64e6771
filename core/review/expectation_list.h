#pragma once

#include "core/profile/paths/settings.h"

namespace pathlens {

/// Reads a CSV file of expected paths. Its header, under any title rows, has a column `path` or `label`, and may have
/// `type`. A list of one column needs no header. Throws Error, also for a list with no entry.
[[nodiscard]] std::vector<Expectation> readExpectations(const std::string& file);

} // namespace pathlens

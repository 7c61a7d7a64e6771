#pragma once

#include "core/profile/counts/statistics.h"

namespace pathlens {

/// Finds the rules that optional paths follow, in each type and in `allTypes`, and marks those paths as variant.
[[nodiscard]] std::vector<VariantRule> findVariants(const Profile& profile, StatsTable& stats, const Job& job);

} // namespace pathlens

#pragma once

#include "core/filter/filter_values.h"

// The filters behind the numbers of one unit among amounts. An empty unit stands for the bare numbers.
namespace pathlens {

/// Some amount has this unit.
[[nodiscard]] Filter havingUnit(const Profile& profile, const PathStats& stats, std::string_view unit);

/// Some amount in this unit lies in a stretch of the unit's histogram, which `rangeText` words.
[[nodiscard]] Filter inRangeOfUnit(const Profile& profile, const PathStats& stats, const Bin& range,
                                   std::string_view rangeText, std::string_view unit);

} // namespace pathlens

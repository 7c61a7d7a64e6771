#pragma once

#include "core/filter/filter.h"
#include "core/summary/value_summary.h"

// The filters behind the numbers that describe a path. Each picks the records that its number counts, or that hold the
// values which it counts.
namespace pathlens {

/// A path in a label: its last step, under its parent where that step alone says little.
[[nodiscard]] std::string shortNameOf(const Paths& paths, PathId path);

/// The same, but the analyst's name if the path has one.
[[nodiscard]] std::string shortNameOf(const Profile& profile, PathId path);

/// Some value of the record, at any path, holds this text in any mix of capitals.
[[nodiscard]] Filter containingText(std::string_view text);

/// The records that `PathStats::filled` counts.
[[nodiscard]] Filter filledAt(const Profile& profile, PathId path);

/// Some value is an empty text, list or group.
[[nodiscard]] Filter emptyAt(const Profile& profile, PathId path);

/// Some value lies in a stretch of the path's histogram. `rangeText` words that stretch for the label.
[[nodiscard]] Filter inRange(const Profile& profile, const PathStats& stats, const Bin& range,
                             std::string_view rangeText);

[[nodiscard]] Filter havingLength(const Profile& profile, PathId path, std::uint32_t characters);
[[nodiscard]] Filter havingPattern(const Profile& profile, PathId path, std::string_view pattern);

/// Some value is an exception to the path's near type.
[[nodiscard]] Filter breakingNearType(const Profile& profile, const PathStats& stats);

/// The rule's feature is there although its condition does not hold. It reads the rule's rows, and lists record ids.
[[nodiscard]] Filter exceptionsToRule(const Profile& profile, const VariantRule& rule);

} // namespace pathlens

#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// Gives the entries of a path a type that holds all their values, and that other values have proved. `reason` is a
/// literal.
void takeReading(const Profile& profile, std::span<PathStats> entries, const ColumnType& type, std::string_view reason);

/// A few records may lack the value that proves a spelling, as `12,5` does for `1.200`. So where a filter has left some
/// out, this reads each path of `table` as `wider` does, which has counted these records among others.
void keepReadings(const Profile& profile, const Profile& wider, StatsTable& table);

} // namespace pathlens

#pragma once

#include "core/relational/relational.h"

namespace pathlens {

/// Sets `pointsTo` in the columns that hold the profile's references.
void linkReferences(RelationalModel& model, const Profile& profile);

} // namespace pathlens

#pragma once

#include "core/relational/relational.h"

namespace pathlens {

/// Gives the analyst's name and description to each column that holds one path alone. The column of a list of pairs, or
/// of a table that several places share, stands for many.
void applyCaptions(RelationalModel& model, const Profile& profile);

} // namespace pathlens

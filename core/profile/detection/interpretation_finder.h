#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// Sets `pathIndex`, `record` and `folds`, from a tape and the profile's settings. Maps come first, since their members
/// may be the records; pairs last, since they are judged within the record.
void findInterpretation(Profile& profile, const std::shared_ptr<const Tape>& tape, const Job& job);

} // namespace pathlens

#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// The record, key, type, folds and placeholders of a profile, as the overrides that give them.
[[nodiscard]] Settings settledSettings(const Profile& profile);

/// Profiles a file that need not hold every path that settled settings name. A fold that it lacks is left out, and a
/// key or type becomes none. Throws Error if it has no record.
[[nodiscard]] std::shared_ptr<const Profile> profileWithWhatFits(const std::shared_ptr<const Tape>& tape,
                                                                 const Settings& settled, const Job& job);

} // namespace pathlens

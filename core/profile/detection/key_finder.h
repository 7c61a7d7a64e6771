#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// The key, from the inventory and the settings. Its setting is a path's text, or "none".
[[nodiscard]] Guess findKey(const Profile& profile);

} // namespace pathlens

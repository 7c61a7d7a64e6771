#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// Sets `key` and `keyPath`, from the inventory and the settings.
void findKey(Profile& profile);

} // namespace pathlens

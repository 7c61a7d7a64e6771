#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// Sets `type`, `typePath`, the names of `types`, and `typeOfRecord`, from the catalog and the settings.
void findRecordTypes(Profile& profile, const Job& job);

} // namespace pathlens

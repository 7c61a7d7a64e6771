#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// For a profile without `Settings::findsMeanings`: a sentence on the data types that it would get with them, or
/// nothing if none would change. It counts the records again.
[[nodiscard]] std::string meaningsOffer(const Profile& profile, const Job& job = {});

} // namespace pathlens

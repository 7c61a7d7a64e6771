#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// Finds folds, records, key, type and variants, and counts everything. It starts from the tape as written.
/// Throws Error for an override that fits nothing.
[[nodiscard]] std::shared_ptr<const Profile> buildProfile(std::shared_ptr<const Tape> tape,
                                                          const Settings& settings = {}, const Job& job = {});

/// The same reading, with everything counted anew for some of its records. Paths and record ids stay as they are;
/// types that are left without records go.
[[nodiscard]] std::shared_ptr<const Profile> keepRecords(const Profile& profile, std::span<const RecordIndex> records,
                                                         const Job& job = {});

/// The same records, with another single-valued path in place of the type. Throws Error as `Settings::type` does.
[[nodiscard]] std::shared_ptr<const Profile> groupBy(const Profile& profile, const std::string& path,
                                                     const Job& job = {});

} // namespace pathlens

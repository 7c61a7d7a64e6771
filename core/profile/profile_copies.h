#pragma once

#include "core/profile/counts/profile.h"
#include "core/profile/paths/interpreter.h"

// Copies of a profile that differ from it in one respect. Path ids and record ids stay as they are.
namespace pathlens {

/// Counts anew, and so decides the column types anew.
[[nodiscard]] std::shared_ptr<const Profile> withShape(const Profile& profile, const KnownShape& shape, const Job& job);

/// Like `keepRecords`, and without some paths and all below them.
[[nodiscard]] std::shared_ptr<const Profile> withoutPaths(const Profile& profile, std::span<const RecordIndex> records,
                                                          std::span<const PathId> unwanted, const Job& job);

/// Counts anew, with these in place of the settings of those names.
[[nodiscard]] std::shared_ptr<const Profile> withValuesRead(const Profile& profile, bool findsMeanings,
                                                            std::vector<Cast> casts, const Job& job);

/// A profile of one type, with another name for it.
[[nodiscard]] std::shared_ptr<const Profile> withOneType(const Profile& profile, const std::string& name);

/// Gets the entries of one path, as `StatsTable` has them, and may change their data types.
using Retyping = std::function<void(std::span<PathStats> entries)>;

/// Calls `retype` for each path that has entries. Nothing is counted again.
[[nodiscard]] std::shared_ptr<const Profile> withDataTypes(const Profile& profile, const Retyping& retype);

} // namespace pathlens

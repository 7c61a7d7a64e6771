#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// Gives the paths of `Settings::casts` their data types, and each cast its key. A filter changes no cast's spelling.
/// Throws Error for a cast without a key that names no path or would lose a value. One with a key was right for an
/// earlier delivery, so it is only passed over, with a note if it would lose a value.
void applyCasts(Profile& profile, StatsTable& table);

/// By the key of each path, or else as it was typed.
[[nodiscard]] std::map<std::string, DataType> dataTypesOf(std::span<const Cast> casts);

/// The column type for a path that the analyst wants as `wanted`, by the values of the profile's records. Throws Error,
/// with examples, if a value would be lost.
[[nodiscard]] ColumnType castType(const Profile& profile, PathId path, DataType wanted);

/// Gives the entries of a path a type that `castType` has found.
void retypeEntries(const Profile& profile, std::span<PathStats> entries, const ColumnType& type);

} // namespace pathlens

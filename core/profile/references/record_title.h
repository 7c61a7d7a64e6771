#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// The path that names a record for a person, such as a product's name. It is never the key or the type, and most
/// records fill it.
[[nodiscard]] std::optional<PathId> findTitlePath(const Profile& profile);

/// A record's first value at a path, trimmed. Empty if it is absent, empty or a placeholder.
[[nodiscard]] std::string_view firstValueIn(const Profile& profile, RecordIndex record, PathId path);

} // namespace pathlens

#pragma once

#include "core/profile/paths/paths.h"

#include <absl/container/flat_hash_map.h>

namespace pathlens {

class PathIndex;

/// Finds the paths that attribute settings name, quickly enough for a whole dictionary.
class AttributeFinder {
public:
    /// The index must outlive it.
    explicit AttributeFinder(const PathIndex& pathIndex);

    /// By a `PathKey`'s text, or as the profile shows it: in the records, or else in the envelope.
    [[nodiscard]] std::optional<PathId> find(std::string_view text) const;

    /// The path of a setting. One with a `key` was right for an earlier delivery, so this one may lack it. For any
    /// other that names nothing it throws an Error that offers the nearest path. `purpose` is "retyped".
    [[nodiscard]] std::optional<PathId> pathOf(const std::string& text, const std::string& key,
                                               std::string_view purpose) const;

    /// A text by which `find` finds a path: as the profile shows it, unless the records have the same spelling.
    [[nodiscard]] std::string textOf(PathId path) const;

private:
    const PathIndex* m_pathIndex;
    absl::flat_hash_map<std::string_view, PathId> m_byText; ///< Without the leading slash.
};

} // namespace pathlens

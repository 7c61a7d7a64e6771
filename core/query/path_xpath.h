#pragma once

#include "core/profile/counts/profile.h"
#include "core/query/mapping.h"

namespace pathlens {

/// A path as an absolute XPath that a mapping takes, with the prefixes that the documents use.
[[nodiscard]] std::string xpathOf(const Profile& profile, PathId path);

/// A path as an XQuery reaches it from `$v1`, which holds the whole input or else one record.
[[nodiscard]] std::string xqueryPathOf(const Profile& profile, PathId path, bool isWhole);

/// A column for each path. The innermost list among them repeats, or else the record.
[[nodiscard]] XPathMapping mappingOf(const Profile& profile, std::span<const PathId> paths);

} // namespace pathlens

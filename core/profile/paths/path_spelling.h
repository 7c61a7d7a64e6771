#pragma once

#include "core/base/job.h"
#include "core/profile/paths/interpretation.h"

namespace pathlens {

/// A name as a step spells it, without a prefix: `Frame`, `@id`, `*`, `a\/b`.
[[nodiscard]] std::string spellName(const Name& name);

/// `FTEMPLATE/FT_ID`.
[[nodiscard]] std::string spellNames(const Names& names, std::span<const NameId> namePath);

/// `'hub'`, with a backslash before quotes and backslashes.
[[nodiscard]] std::string spellValue(std::string_view text);

/// Fills in `step` and `text` of every path.
void spellPaths(Paths& paths, const Names& names, const Interpretation& interpretation, const Job& job);

/// `content:encoded` where a namesake has made a step show its prefix, and else the local name.
[[nodiscard]] std::string_view nameInStep(std::string_view step, std::string_view local);

} // namespace pathlens

#pragma once

#include "core/model/model.h"

namespace pathlens {

/// The analyst's name for a path or for the pair that it lies in, or else the data's label, or nothing.
[[nodiscard]] std::string_view labelOf(const Profile& profile, PathId path);

/// The plain form of the analyst's name for a path, as SQL has it. Empty without a name, or for one without letters.
[[nodiscard]] std::string plainNameOf(const Profile& profile, PathId path);

class PathWords;

/// Gives the columns of a view their names and descriptions from the analyst's.
void addCaptions(View& view, const Profile& profile, const PathWords& words);

} // namespace pathlens

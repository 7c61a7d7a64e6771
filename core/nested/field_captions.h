#pragma once

#include "core/nested/shape.h"

#include <functional>

// The analyst's names and descriptions go to the fields that stand for one path alone. The field of a list of pairs,
// and each within it, stands for many.
namespace pathlens {

/// Empty without one.
[[nodiscard]] std::string descriptionOf(const Profile& profile, const NestedField& field);

/// Calls `visit` with each field below `parent` that the analyst has named, and the plain form of that name.
void forNamedFields(const Profile& profile, NestedField& parent,
                    const std::function<void(NestedField&, const std::string&)>& visit);

/// Gives those fields those names. It comes before `nameFields`.
void takeAnalystsNames(const Profile& profile, NestedField& root);

} // namespace pathlens

#pragma once

#include "core/report/prose.h"
#include "core/review/disclosure.h"

namespace pathlens {

/// The analyst's name for a path, or else its label if that may be shown, or nothing.
[[nodiscard]] std::string_view shownName(const Profile& profile, const Disclosure& shown, PathId path);

/// What a sentence calls a path: the analyst's name, or else its last two steps, and more of them where another path
/// ends alike. It looks at every path, so it is for a few of them.
[[nodiscard]] std::string attributeName(const Profile& profile, const Disclosure& shown, PathId path);

/// That name, leading to the attribute.
[[nodiscard]] Phrase attributePhrase(const Profile& profile, const Disclosure& shown, PathId path);

/// A type's name, cut to a length that a sentence can bear.
[[nodiscard]] std::string typeInSentence(const Disclosure& shown, TypeId type);

} // namespace pathlens

#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// Sets `references`, from the paths, the placeholders and the settings. Names choose which paths are held against
/// which ids, and the values must then agree.
void findReferences(Guesses& guesses, const Job& job);

/// Makes the references that sort the records into named groups the first runners-up for the type.
void offerReferencesAsTypes(Guesses& guesses);

} // namespace pathlens

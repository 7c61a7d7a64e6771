#pragma once

#include "core/profile/guesses/guesses.h"

namespace pathlens {

/// A name as it is kept: on one line, without outer spaces.
[[nodiscard]] std::string tidyName(std::string_view text);

/// A description as it is kept: without outer spaces, and with line feeds for line endings.
[[nodiscard]] std::string tidyDescription(std::string_view text);

/// Fills `Guesses::captions` from the settings, and leaves in those one entry with a key for each path that has a text.
/// Throws Error for an entry without a key that names no path.
void applyCaptions(Guesses& guesses);

} // namespace pathlens

#pragma once

#include "core/profile/guesses/guesses.h"

namespace pathlens {

/// A name as it is kept: on one line, without outer spaces.
[[nodiscard]] std::string tidyName(std::string_view text);

/// A description as it is kept: without outer spaces, and with line feeds for line endings.
[[nodiscard]] std::string tidyDescription(std::string_view text);

/// The path whose name or description stands for this one: itself, but for a pair's value without its own, the pair.
[[nodiscard]] PathId captionOwner(const Guesses& guesses, PathId path, std::string Caption::*text);

/// Fills `Guesses::captions` from the settings, and leaves in those one entry with a key for each path that has a text.
/// Throws Error for an entry without a key that names no path.
void applyCaptions(Guesses& guesses);

} // namespace pathlens

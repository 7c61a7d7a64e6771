#pragma once

#include "core/profile/values/moment_text.h"

namespace pathlens {

/// Whether a spelling counts the time since 1970.
[[nodiscard]] constexpr bool isEpoch(Spelling spelling)
{
    return spelling == Spelling::EpochSeconds || spelling == Spelling::EpochMilliseconds ||
           spelling == Spelling::WrappedEpoch;
}

/// Reads trimmed text in such a spelling, as an instant in UTC. No number but 0 is both seconds and milliseconds.
[[nodiscard]] std::optional<MomentText> readEpoch(std::string_view text, Spelling spelling);

} // namespace pathlens

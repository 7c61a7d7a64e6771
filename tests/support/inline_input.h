#pragma once

#include "core/profile/build_profile.h"
#include "core/profile/counts/profile.h"
#include "core/read/read.h"

namespace pathlens::testing {

/// Reads a document that a test gives inline, under the name "input".
[[nodiscard]] inline std::shared_ptr<const Tape> tapeOf(std::string document, const ReadOptions& options = {},
                                                        const Job& job = {})
{
    return readTape({{"input", std::move(document)}}, options, job);
}

[[nodiscard]] inline std::shared_ptr<const Profile> profileOf(std::string document, const Settings& settings = {})
{
    return buildProfile(tapeOf(std::move(document)), settings);
}

} // namespace pathlens::testing

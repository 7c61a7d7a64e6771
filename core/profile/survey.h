#pragma once

#include "core/base/job.h"
#include "core/profile/reading.h"

namespace pathlens {

/// The paths of a tape under one reading.
struct Survey {
    Paths paths;
    Array<PathId> pathOf;                         ///< For each node.
    std::set<PathId> recordParents;               ///< The envelope paths that hold records directly.
    IdVector<PathId, std::uint32_t> recordCounts; ///< The records that each path would give: an empty array is none.
};

/// Groups whose names would flood the paths are added to `reading.maps`.
[[nodiscard]] Survey surveyPaths(const Tape& tape, Reading& reading, const Job& job);

/// What `surveyPaths` gives for a reading with records, from an earlier survey without any. Where that
/// still has its `pathOf`, this mostly needs no further pass over the tape.
[[nodiscard]] Survey surveyAgain(Survey earlier, const Tape& tape, Reading& reading, const Job& job);

} // namespace pathlens

#pragma once

#include "core/base/job.h"
#include "core/profile/paths/interpretation.h"

namespace pathlens {

/// The paths of a tape under one reading.
struct PathScan {
    Paths paths;
    Array<PathId> pathOf;                         ///< For each node.
    std::set<PathId> recordParents;               ///< The envelope paths that hold records directly.
    IdVector<PathId, std::uint32_t> recordCounts; ///< The records that each path would give: an empty array is none.
};

/// Groups whose names would flood the paths are added to `interpretation.maps`.
[[nodiscard]] PathScan scanPaths(const Tape& tape, Interpretation& interpretation, const Job& job);

/// What `scanPaths` gives for a reading with records, from an earlier scan without any. Where that
/// still has its `pathOf`, this mostly needs no further pass over the tape.
[[nodiscard]] PathScan scanAgain(PathScan earlier, const Tape& tape, Interpretation& interpretation, const Job& job);

} // namespace pathlens

#pragma once

#include "core/profile/counts/profile.h"
#include "core/profile/paths/path_scan.h"

namespace pathlens {

/// What could be the record, the likeliest first. `scan` has no records. Doubtful cases take its `pathOf` away.
[[nodiscard]] std::vector<Candidate> findRecordCandidates(const std::shared_ptr<const Tape>& tape, PathScan& scan,
                                                          const Job& job);

} // namespace pathlens

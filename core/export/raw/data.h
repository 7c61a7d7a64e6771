#pragma once

#include "core/export/raw/layout.h"

namespace pathlens {

/// The documents of the input that are not themselves records.
[[nodiscard]] std::vector<NodeId> envelopeDocuments(const PathIndex& pathIndex);

/// Writes a data file for each of the layout's tables, on all the job's threads. Fills each table's tally, and returns
/// notes for the user.
[[nodiscard]] std::vector<std::string> writeRawData(const RawLayout& layout,
                                                    std::span<const std::shared_ptr<Tally>> tallies,
                                                    ExportFolder& folder, const Job& job);

} // namespace pathlens

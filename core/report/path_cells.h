#pragma once

#include "core/report/report_rows.h"

#include <map>

namespace pathlens {

// How the text report words a path. `report_text.cpp` decides which paths it shows, and where.

/// The path, with its name or label if it has one.
[[nodiscard]] std::string pathTitle(const Profile& profile, PathId id);

/// A long path whose parent has a line above it is indented, and shows only its last step. `indents` holds the lines
/// since the last whole path.
[[nodiscard]] std::string titleUnderParent(const Profile& profile, PathId id, std::map<PathId, std::size_t>& indents);

/// Title, data type, coverage bar, share, holders and remarks.
[[nodiscard]] std::vector<std::string> pathCells(const Profile& profile, const PathStats& stats);

/// The same columns for many leaves of one group, which share a line.
[[nodiscard]] std::vector<std::string> siblingCells(const Profile& profile, const ReportRows& siblings);

/// The remarks, then those on the path's data type and values, as one cell.
[[nodiscard]] std::string withValueRemarks(const Profile& profile, std::vector<std::string> remarks,
                                           const PathStats& stats);

/// `stats` is null for a path that the type lacks.
[[nodiscard]] std::string matrixCellText(const PathStats* stats);

} // namespace pathlens

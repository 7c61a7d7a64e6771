#pragma once

#include "core/report/report_rows.h"

namespace pathlens {

/// Whether one line says all about a path: every type holds it, in one class and data type, and about as often.
[[nodiscard]] bool isAlikeInAllTypes(const Profile& profile, PathId path);

/// Indented lines of the text report that give the name and coverage of each of a group's many leaves. `lineWidth` is
/// 0 without a terminal.
[[nodiscard]] std::string siblingNames(const Profile& profile, const ReportRows& siblings, std::size_t lineWidth);

} // namespace pathlens

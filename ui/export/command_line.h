#pragma once

#include "core/export/export.h"
#include "ui/session/snapshot.h"

namespace pathlens::ui {

class ProjectState;

/// The choices as options of `pathlens-cli export`.
[[nodiscard]] QStringList exportArguments(const ExportOptions& options);

/// What stands above the command, with all that it needs to make the same export.
[[nodiscard]] QString exportCommandTitle(const Snapshot& snapshot, const ProjectState& project,
                                         const ExportOptions& options);

/// The line for a POSIX shell that makes the same export as the dialog. `project` is its file, or empty.
[[nodiscard]] QString exportCommand(const Snapshot& snapshot, const QString& project, const ExportOptions& options,
                                    const QString& folder);

} // namespace pathlens::ui

#pragma once

#include "core/profile/counts/profile.h"
#include "ui/widgets/theme.h"

#include <QString>

// How every panel words what is known about a path. All results are plain text.
namespace pathlens::ui {

/// The last step. For a pair, its label, or else "param: Colour".
[[nodiscard]] QString stepTitle(const Path& path);

/// The same, but the analyst's name if the path has one.
[[nodiscard]] QString stepTitle(const Profile& profile, PathId path);

/// All steps in that form. It is for reading: `Path::text` is the spelling that settings and SQL take.
[[nodiscard]] QString pathTitle(const Profile& profile, PathId path);

/// The analyst's description on one line, or nothing.
[[nodiscard]] QString descriptionText(const Profile& profile, PathId path);

/// "◆ variant", with a question mark if the class is weak.
[[nodiscard]] QString classText(const Profile& profile, const PathStats& stats);

/// That of the class, but a warning for a path that is never filled.
[[nodiscard]] Tone classTone(const PathStats& stats);

/// "integer", or "≈ integer" for text that nearly is one.
[[nodiscard]] QString dataTypeText(const PathStats& stats);

/// "2" or "1–4" for a list, else nothing.
[[nodiscard]] QString repeatText(const Path& path, const PathStats& stats);

/// "In 1,352 of 3,000 records (45%)."
[[nodiscard]] QString coverageSentence(const Profile& profile, const PathStats& stats);

/// "Variant, when /Drivetrain/@kind = 'hub'."
[[nodiscard]] QString classSentence(const Profile& profile, const PathStats& stats);

/// "Integer, from 3 to 14."
[[nodiscard]] QString dataTypeSentence(const PathStats& stats);

/// What a DTD supplies for an attribute, or nothing.
[[nodiscard]] QString defaultSentence(const Path& path);

/// The path and these sentences, a line each.
[[nodiscard]] QString describePath(const Profile& profile, const PathStats& stats);

} // namespace pathlens::ui

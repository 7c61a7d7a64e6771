#pragma once

#include <QString>

// Where exports go, and how what was written is opened.
namespace pathlens::ui {

/// The folder of the last export. Before the first, it is that for documents.
[[nodiscard]] QString exportParent();
void rememberExportParent(const QString& writtenPath);

/// A path in that folder that nothing has yet: "shop.xlsx", or else "shop 2.xlsx".
[[nodiscard]] QString freeExportPath(const QString& name, const QString& ending);

/// The absolute path for a typed one, which may start with `~/` or be a bare name in that folder.
[[nodiscard]] QString typedExportPath(const QString& text);

/// Hands a file or folder to the desktop.
void openOnDesktop(const QString& path);

} // namespace pathlens::ui

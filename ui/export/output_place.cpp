#include "ui/export/output_place.h"

#include <QDesktopServices>
#include <QDir>
#include <QFileInfo>
#include <QSettings>
#include <QStandardPaths>
#include <QUrl>

namespace pathlens::ui {
namespace {

constexpr const char* exportParentKey = "export/parent";

} // namespace

QString exportParent()
{
    for (const QString& folder : {QSettings().value(exportParentKey).toString(),
                                  QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)}) {
        if (QFileInfo(folder).isDir())
            return folder;
    }
    return QDir::homePath();
}

void rememberExportParent(const QString& writtenPath)
{
    QSettings().setValue(exportParentKey, QFileInfo(writtenPath).path());
}

QString freeExportPath(const QString& name, const QString& ending)
{
    const QDir parent(exportParent());
    QString path = parent.filePath(name + ending);
    for (int number = 2; QFileInfo::exists(path); ++number)
        path = parent.filePath(name + ' ' + QString::number(number) + ending);
    return path;
}

QString typedExportPath(const QString& text)
{
    const QString path = text.trimmed();
    return QDir::cleanPath(path.startsWith("~/") ? QDir::homePath() + path.mid(1)
                                                 : QDir(exportParent()).absoluteFilePath(path));
}

void openOnDesktop(const QString& path)
{
    QDesktopServices::openUrl(QUrl::fromLocalFile(path));
}

} // namespace pathlens::ui

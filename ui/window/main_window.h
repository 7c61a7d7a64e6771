#pragma once

#include "ui/session/session.h"

#include <QMainWindow>

class QStackedWidget;

namespace pathlens::ui {

class ExportCommands;
class OpenCommands;
class ProjectCommands;
class StartPage;
class Workspace;

/// Wires the menus, the start page and the workspace to one session.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    [[nodiscard]] Session& session() { return m_session; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    [[nodiscard]] QAction* addFileMenu();
    [[nodiscard]] QWidget* makeCentralWidget();
    void showPage();

    Session m_session;
    JobLane m_saving;
    OpenCommands* m_openCommands;
    ProjectCommands* m_projectCommands;
    StartPage* m_startPage;
    QWidget* m_storedPage;
    ExportCommands* m_exportCommands = nullptr;
    Workspace* m_workspace = nullptr;
    QStackedWidget* m_pages;
    QAction* m_close = nullptr;
    bool m_mayClose = false;          ///< The question about unsaved work has been answered.
    QList<QAction*> m_catalogActions; ///< Those that need an open catalog.
};

} // namespace pathlens::ui

#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QAction;
class QLabel;
class QMenu;
class QToolButton;

namespace pathlens::ui {

/// The one row above the places: what is open and how it is read, the search, the type, and Export. Under it come the
/// choices of the reading, on a click, and what was left out, if anything was.
class Header : public QWidget {
public:
    /// It adds its commands to the menu.
    Header(Session& session, QWidget* search, QAction* exportAction, QMenu* viewMenu);

private:
    [[nodiscard]] QWidget* makeChoices(QMenu* menu);
    void present();
    void presentNotes(const Snapshot& snapshot);

    Session& m_session;
    QLabel* m_title;
    QLabel* m_size;
    QToolButton* m_reading;
    QWidget* m_notice;
    QLabel* m_notes;
};

} // namespace pathlens::ui

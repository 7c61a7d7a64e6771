#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QListWidget;
class QMenu;
class QStackedWidget;
class QVBoxLayout;

namespace pathlens::ui {

class Place;

/// What the window shows while a catalog is open: the header over the navigation and the current place.
class Workspace : public QWidget {
public:
    /// It adds its commands to the menu.
    Workspace(Session& session, QAction* exportAction, QMenu* viewMenu);

    /// Gives a place an entry in the navigation, and one with a shortcut in the View menu.
    void addPlace(Place* place);

    /// Puts a strip of full width under the header.
    void addBar(QWidget* bar);

    void saveLayout() const;
    void restoreLayout();

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] Place* currentPlace() const;
    void showSql();
    void focusNextPane();

    Session& m_session;
    QMenu* m_viewMenu;
    QAction* m_endOfPlaces;
    QVBoxLayout* m_layout;
    QListWidget* m_navigation;
    QStackedWidget* m_places;
    bool m_wasShown = false; ///< Until then its parts have no sizes worth saving.
};

} // namespace pathlens::ui

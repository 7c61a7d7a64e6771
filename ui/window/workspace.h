#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QListView;
class QMenu;
class QStackedWidget;
class QStandardItemModel;

namespace pathlens::ui {

class Place;

/// What the window shows while a catalog is open: the header over the navigation and the current place.
class Workspace : public QWidget {
public:
    /// It adds its commands to the two menus.
    Workspace(Session& session, QAction* exportAction, QMenu* filterMenu, QMenu* viewMenu);

    /// Gives a place an entry in the navigation, and one with a shortcut in the View menu. The first is where
    /// each catalog opens.
    void addPlace(Place* place);

    void saveLayout() const;
    void restoreLayout();

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] Place* currentPlace() const;
    [[nodiscard]] QLayout* makeNavigation();
    void followPlace(int index);
    void followCatalog();
    void showSql();
    void focusNextPane();

    Session& m_session;
    QMenu* m_viewMenu;
    QAction* m_endOfPlaces;
    QMenu* m_panelMenu;
    QStandardItemModel* m_entries;
    QListView* m_navigation;
    QStackedWidget* m_places;
    int m_earlierPlace = 0;
    int m_shownPlace = 0;
    QStringList m_catalog;   ///< Tells another catalog from a new reading of the same.
    bool m_wasShown = false; ///< Until then its parts have no sizes worth saving.
};

} // namespace pathlens::ui

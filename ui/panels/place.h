#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QTabWidget;
class QVBoxLayout;

namespace pathlens::ui {

class Panel;

/// One of the six places of the window. It arranges panels in `body()`, and has an entry in the navigation.
class Place : public QWidget {
    Q_OBJECT

public:
    explicit Place(const QString& title);

    /// For "Show SQL": the query of the panel that has the focus, or else of the first visible one that has any.
    [[nodiscard]] QString sql() const;

    /// The panels that have a tab, and so an entry in the View menu.
    [[nodiscard]] const QList<Panel*>& tabbedPanels() const { return m_tabbedPanels; }

    /// What the place remembers from one run of the program to the next.
    virtual void saveLayout() const {}
    virtual void restoreLayout() {}

Q_SIGNALS:
    /// The text beside its name in the navigation, such as a count. Empty for none.
    void badgeChanged(const QString& text);

protected:
    [[nodiscard]] QVBoxLayout* body() const { return m_body; }

    /// A tab for each panel, which follows the panel's window title.
    [[nodiscard]] QTabWidget* makeTabs(const QString& name, const QList<Panel*>& panels);

private:
    QVBoxLayout* m_body;
    QList<Panel*> m_tabbedPanels;
};

/// Shows the place that is or holds a widget, and every tab or page on the way to it.
void bringToFront(QWidget* widget);

/// From anywhere in the window, shows the place with this title.
void goToPlace(const QWidget* from, const QString& title);

} // namespace pathlens::ui

#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QLabel;
class QMenu;
class QPushButton;

namespace pathlens::ui {

/// A button with a menu, beside its reason and the runners-up. All texts are plain.
class HeaderButton : public QWidget {
public:
    explicit HeaderButton(const QString& title);

    /// Does nothing while it is hidden.
    void openMenu();

protected:
    void setTexts(const QString& choice, const QString& reason, const QStringList& runnersUp = {});
    [[nodiscard]] QMenu* menu() const { return m_menu; }

    /// Adds a checkable entry for a choice and its reason.
    QAction* addEntry(std::string_view choice, std::string_view reason, bool isChecked);

private:
    QString m_title;
    QPushButton* m_button;
    QLabel* m_reason;
    QLabel* m_runnersUp;
    QMenu* m_menu;
};

/// The record, the key or the type: what was chosen and why, the runners-up, and a field for any other path.
class GuessButton : public HeaderButton {
public:
    using Setting = std::optional<std::string> Settings::*;

    GuessButton(Session& session, const QString& title, Guess Profile::*guess, Setting setting);

private:
    void fillMenu();
    void addPathField();
    void choose(const std::optional<std::string>& value);

    Session& m_session;
    Guess Profile::*m_guess;
    Setting m_setting;
};

/// The maps and name/value lists that are folded or could be, each with a switch. Hidden if there are none.
class FoldsButton : public HeaderButton {
public:
    explicit FoldsButton(Session& session);

private:
    void present();
    void fillMenu();

    Session& m_session;
};

} // namespace pathlens::ui

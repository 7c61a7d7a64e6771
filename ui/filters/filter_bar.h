#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QMenu;
class QToolBar;

namespace pathlens::ui {

/// The filters as chips, and how many records pass them. It also says when the counts are partial, and takes no room
/// while it has nothing to say.
class FilterBar : public QWidget {
public:
    /// It adds its commands to the menu.
    FilterBar(Session& session, QMenu* menu);

    /// The text search, which the caller must place.
    [[nodiscard]] QWidget* searchField() const;

private:
    void addCommands(QMenu* menu);
    [[nodiscard]] QWidget* makeButton(const QString& text, QAction* action) const;
    void search();
    void askForSql();
    void present();
    void presentChips(const std::vector<Filter>& filters);
    void presentNotice(const Snapshot& snapshot);
    void updateCommands();

    Session& m_session;
    QLineEdit* m_search;
    QWidget* m_row;
    QToolBar* m_chips;
    QLabel* m_count;
    QWidget* m_notice;
    QLabel* m_noticeText;
    QAction* m_find = nullptr;
    QAction* m_bySql = nullptr;
    QAction* m_undo = nullptr;
    QAction* m_redo = nullptr;
    QAction* m_copy = nullptr;
    QAction* m_clear = nullptr;
    QString m_lastSql = "SELECT record_id FROM v_all WHERE ";
};

/// Dims a widget while a recount is slow, so that its old numbers stay in sight but do not pass for the new ones.
void dimWhileRecounting(Session& session, QWidget* widget);

} // namespace pathlens::ui

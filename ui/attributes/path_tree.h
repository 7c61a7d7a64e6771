#pragma once

#include "ui/session/session.h"

#include <QWidget>

#include <map>

class QLabel;
class QLineEdit;

namespace pathlens::ui {

class ItemView;
class PathModel;

/// The tree of paths with its find field. Its `actions()` are the commands for the menu bar and the context menu.
class PathTree : public QWidget {
public:
    explicit PathTree(Session& session);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    /// Names a branch across snapshots: whether it is in the envelope, and its spelling.
    using Branch = std::pair<bool, std::string>;

    void addCommands();
    void updateCommands();
    void useSelectedAs(std::optional<std::string> Settings::*setting);
    [[nodiscard]] const PathStats* selectedStats() const;
    void filterBySelected(Filter (*makeFilter)(const Profile&, PathId));
    void showRecordsOfCell(const QModelIndex& index);
    void editSelected(int column);
    void editOnDoubleClick(const QModelIndex& index);
    void rebuild();
    void showDeclared();
    void openBranches();
    void setAllExpanded(bool isExpanded);
    void rememberBranch(const QModelIndex& index, bool isExpanded);
    void revealSelectedPath();
    [[nodiscard]] Branch branchAt(const QModelIndex& index) const;

    Session& m_session;
    PathModel* m_model;
    ItemView* m_view;
    QLineEdit* m_find;
    QLabel* m_count;
    QLabel* m_xsdSummary;
    QAction* m_copy = nullptr;
    QAction* m_copyXPath = nullptr;
    QAction* m_useAsKey = nullptr;
    QAction* m_useAsType = nullptr;
    QAction* m_keepHolders = nullptr;
    QAction* m_keepOthers = nullptr;
    std::map<int, QAction*> m_edits; ///< By column.
    std::map<Branch, bool> m_userExpanded;
    bool m_isArranging = false; ///< The view is being changed by this class, not by the user.
};

} // namespace pathlens::ui

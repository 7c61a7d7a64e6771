#pragma once

#include "ui/panels/panel.h"

#include <QElapsedTimer>

class QMenu;

namespace pathlens::ui {

class CommandBar;
class GridView;
class SqlEditor;
class TableList;

/// Runs the analyst's queries on the snapshot's database, and those of `Session::sqlRequested`. When the filters or the
/// reading change, the query whose result it shows runs again.
class ConsolePanel : public Panel {
public:
    explicit ConsolePanel(Session& session);

    /// The query whose result it shows or is about to.
    [[nodiscard]] QString sql() const override { return m_statement.trimmed(); }
    [[nodiscard]] bool isRunning() const { return m_runner.isBusy(); }

protected:
    [[nodiscard]] bool isWorking() const override;
    void refresh() override;
    void clear() override;
    [[nodiscard]] bool needsRecords() const override { return false; }

private:
    [[nodiscard]] CommandBar* makeCommands();
    void insertName(std::size_t table, std::optional<std::size_t> column);
    void updateCommands();
    void fillHistory(QMenu* menu);
    void ask(const QString& sql);
    void runEditor();
    void runStatement();
    void showNoResult(const QString& reason);

    JobLane m_runner; ///< Not the panel's lane, which would dim the editor and Stop.
    SqlEditor* m_editor;
    TableList* m_tables;
    std::pair<QString, long> m_afterColumn; ///< The text and caret that a click on a column has left.
    GridView* m_grid;
    QAction* m_stop = nullptr;
    QAction* m_filter = nullptr;
    QString m_statement;
    QString m_textAtRun;
    QString m_source; ///< The title of the catalog that the statement ran on.
    bool m_listsRecords = false;
    QElapsedTimer m_clock;
    QTimer m_tick;
};

} // namespace pathlens::ui

#pragma once

#include "ui/session/session.h"

class QAction;
class QMenu;
class QWidget;

namespace pathlens::ui {

/// The commands of the analyst's review. They change the session's settings, which the panels follow.
class ReviewCommands : public QObject {
public:
    /// Fills `menu`, which owns them.
    ReviewCommands(Session& session, QMenu* menu);

    /// Adds a CSV file's entries to the expected paths.
    void importList(const QString& file);

    /// As a workbook or as CSV, by the file's ending.
    void saveGaps(const QString& file);

    void expect(const std::vector<Expectation>& entries);
    void confirm(const std::vector<Placeholder>& placeholders);

    /// Takes entries of `Settings::expected` away.
    void stopExpecting(const std::vector<Expectation>& entries);

    /// Reads and writes the files.
    [[nodiscard]] JobLane& lane() { return m_lane; }

    QAction* const expectAction;
    QMenu* const listMenu;
    QMenu* const placeholderMenu;
    QAction* const saveAction;

private:
    [[nodiscard]] std::optional<Expectation> selectedEntry() const;
    void updateActions();
    void expectNearlyRequired();
    void askForPlaceholder(bool isForSelectedPath);
    void listPlaceholders();
    void askWhereToSave();

    Session& m_session;
    QWidget* m_window;
    JobLane m_lane;
    QList<QAction*> m_catalogActions;
    QAction* m_confirmHere = nullptr;
    QAction* m_readsMeanings = nullptr;
    QList<QAction*> m_confirmed;
    std::vector<std::string> m_importedFiles; ///< Saving must not replace them.
};

} // namespace pathlens::ui

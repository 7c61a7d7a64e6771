#pragma once

#include "ui/panels/panel.h"
#include "ui/problems/gap_models.h"

class QLabel;
class QMenu;

namespace pathlens::ui {

class ReviewCommands;
class RowTable;

/// What to tell the supplier: the expected paths, and a row for each record that leaves one of them unfilled.
class GapsPanel : public Panel {
public:
    /// The review's commands go into `menu`.
    GapsPanel(Session& session, QMenu* menu);

    [[nodiscard]] QString sql() const override { return "SELECT * FROM gap"; }
    [[nodiscard]] ReviewCommands& commands() const { return *m_commands; }

protected:
    void refresh() override;
    void clear() override { present(nullptr); }
    [[nodiscard]] bool needsRecords() const override { return false; }

private:
    [[nodiscard]] QLayout* makeButtons();
    void present(GapReportPtr report);
    [[nodiscard]] bool isOnShow(const QModelIndex& index) const;
    void showExpected(const QModelIndex& index);
    void showGap(const QModelIndex& index);
    void removeExpected(const QModelIndex& index);

    ReviewCommands* m_commands;
    GapReportPtr m_report;
    ExpectedModel* m_expectedModel;
    GapModel* m_gapModel;
    QLabel* m_summary;
    QLabel* m_notes;
    RowTable* m_expected;
    RowTable* m_gaps;
};

} // namespace pathlens::ui

#pragma once

#include "core/review/path_review.h"
#include "ui/panels/panel.h"

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QStandardItemModel;
class QToolButton;

namespace pathlens::ui {

/// A strip with the status and note of the selected path, and on request a list of all paths that have one.
class NotesPanel : public Panel {
public:
    explicit NotesPanel(Session& session);

    /// Opens the list, and puts the cursor in the note.
    void showAll();

protected:
    void refresh() override;
    void clear() override;
    [[nodiscard]] bool needsRecords() const override { return false; }

private:
    void edit(std::optional<ReviewedPath> path);
    void store();
    void listReviews();
    void pick(int row);

    std::optional<ReviewedPath> m_edited;
    QLabel* m_path;
    QComboBox* m_status;
    QPlainTextEdit* m_note;
    QToolButton* m_showAll;
    QStandardItemModel* m_reviews;
};

} // namespace pathlens::ui

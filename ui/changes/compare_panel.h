#pragma once

#include "core/project/drift.h"
#include "ui/panels/panel.h"

#include <QFileDialog>

class QLabel;
class QPlainTextEdit;
class QPushButton;
class QStackedWidget;

namespace pathlens::ui {

class ChangeModel;
class ItemView;

/// The drift between two sides, each of them the open catalog, the open project, or other files or a project.
class ComparePanel : public Panel {
public:
    struct Side {
        enum class From : std::uint8_t { Nothing, PathIndex, OpenProject, Files };

        From from = From::Nothing;
        QStringList files; ///< Inputs, or one project.
    };

    explicit ComparePanel(Session& session);

    void compare(Side older, Side newer);

protected:
    void refresh() override;
    void clear() override;
    [[nodiscard]] bool needsRecords() const override { return false; }

private:
    [[nodiscard]] QPushButton* makeSideButton(Side& side);
    [[nodiscard]] QWidget* makeInvitation();
    void askForFiles(Side& side, QFileDialog::FileMode mode);
    void keepSelectedType();
    [[nodiscard]] Side olderSide() const;
    [[nodiscard]] const Examples* examplesInCatalog() const;
    void followCurrent();
    void showRecords();
    void save();

    Side m_older;
    Side m_newer{Side::From::PathIndex};
    ChangeModel* m_model;
    QPushButton* m_olderButton;
    QPushButton* m_newerButton;
    QLabel* m_summary;
    ItemView* m_view;
    QPlainTextEdit* m_detail;
    QPushButton* m_showRecords;
    QPushButton* m_save;
    QStackedWidget* m_pages; ///< The invitation to choose a side, and the result.
    JobLane m_saving;
};

} // namespace pathlens::ui

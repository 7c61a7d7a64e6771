#pragma once

#include "core/export/export.h"
#include "ui/session/job_lane.h"
#include "ui/session/snapshot.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace pathlens::ui {

class ChoicesEditor;
class ExistingTableRows;
class ModelRows;
class Notice;
class ProjectState;
class SqlView;
class WriteRows;

/// The choices for an export beside the scripts that they give. It deletes itself when closed, which cancels the work.
class ExportDialog : public QDialog {
public:
    /// The fields that hold for one delivery, which no project keeps.
    struct Unsaved {
        QString folder; ///< Empty for the suggested one.
        std::string asOf;
    };

    /// Starts from the project's choices, and leaves it those that the analyst has changed or exported with.
    ExportDialog(SnapshotPtr snapshot, ProjectState& project, const Unsaved& unsaved, QWidget* parent);

    [[nodiscard]] Unsaved unsaved() const;
    void done(int result) override;

private:
    void restore(const Unsaved& unsaved);
    void remember(const ExportOptions& chosen);
    [[nodiscard]] QWidget* makeChoices();
    [[nodiscard]] QWidget* makePreview();
    [[nodiscard]] QLayout* makeFooter();
    [[nodiscard]] Notice* makeResult();

    [[nodiscard]] std::shared_ptr<const FrozenModel> frozenModel() const;
    [[nodiscard]] bool supports(RouteFeature feature) const;
    [[nodiscard]] ExportOptions options() const;
    [[nodiscard]] QString folder() const;
    void updateCommand();
    void updatePlan();
    void presentPlan(ExportPlan plan);
    void presentFile();
    void write();

    SnapshotPtr m_snapshot;
    ProjectState* m_project;
    QStringList m_rememberedArguments; ///< Those of the choices that the dialog started from, or last remembered.
    JobLane m_planner;
    JobLane m_writer;
    ExportPlan m_plan;
    QString m_writtenFolder;
    QComboBox* m_target;
    QLabel* m_verification;
    QComboBox* m_route;
    QLabel* m_routeSummary;
    QLineEdit* m_schema;
    QLineEdit* m_attributePrefix;
    QLineEdit* m_folder;
    QLabel* m_summary;
    QPlainTextEdit* m_notes;
    QComboBox* m_file;
    SqlView* m_preview;
    QLabel* m_commandTitle;
    SqlView* m_command;
    QLabel* m_resultText;
    Notice* m_result;
    QPushButton* m_export;
    QCheckBox* m_materializes;
    QCheckBox* m_evolves = nullptr;
    QCheckBox* m_replaces = nullptr;
    QLineEdit* m_prefix = nullptr;
    QCheckBox* m_validOnly;
    ChoicesEditor* m_choices;
    ExistingTableRows* m_existing = nullptr;
    ModelRows* m_modelRows = nullptr;
    WriteRows* m_writeRows = nullptr;
};

} // namespace pathlens::ui

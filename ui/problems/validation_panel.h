#pragma once

#include "ui/panels/panel.h"

class QAction;
class QLabel;

namespace pathlens::ui {

class RowTable;
struct ValidationReport;
class ViolationModel;

/// A row for each way in which the input breaks the loaded XSD.
class ValidationPanel : public Panel {
public:
    explicit ValidationPanel(Session& session);

protected:
    void refresh() override;
    void clear() override { present(nullptr); }

private:
    void present(std::shared_ptr<const ValidationReport> report);
    [[nodiscard]] bool isOnShow() const;
    void showViolation(const QModelIndex& index);
    void save();

    std::shared_ptr<const ValidationReport> m_report;
    JobLane m_saving;
    ViolationModel* m_model;
    QLabel* m_summary;
    QLabel* m_notes;
    QLabel* m_reason;
    RowTable* m_table;
    QAction* m_showInvalid;
    QAction* m_save;
};

} // namespace pathlens::ui

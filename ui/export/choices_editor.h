#pragma once

#include "core/model/export_selection.h"
#include "ui/session/snapshot.h"

#include <QWidget>

class QDoubleSpinBox;
class QListWidget;

namespace pathlens::ui {

class ColumnChoiceModel;

/// Chooses the types and paths of an export, and the names and data types of its columns.
class ChoicesEditor : public QWidget {
public:
    ChoicesEditor(const SnapshotPtr& snapshot, const std::function<void()>& changed);

    [[nodiscard]] ExportSelection choices() const;
    void setChoices(const ExportSelection& choices);

private:
    [[nodiscard]] QWidget* makeColumns();

    QListWidget* m_types;
    QDoubleSpinBox* m_minCoverage;
    ColumnChoiceModel* m_columns;
};

} // namespace pathlens::ui

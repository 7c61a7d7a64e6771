#pragma once

#include "ui/attributes/matrix_model.h"
#include "ui/panels/panel.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QStringListModel;

namespace pathlens::ui {

class MatrixView;

/// Paths down, and across the types or the values of any single-valued path.
class MatrixPanel : public Panel {
public:
    explicit MatrixPanel(Session& session);
    [[nodiscard]] QString sql() const override;

protected:
    void refresh() override;
    void clear() override;
    bool event(QEvent* event) override;

private:
    void addControls();
    void chooseColumns();
    void sortByColumn(int column);
    void present(MatrixLayout layout);
    [[nodiscard]] MatrixOptions options() const;
    [[nodiscard]] QString emptyText() const;

    MatrixModel* m_model;
    MatrixView* m_view;
    QComboBox* m_columns;
    QStringListModel* m_groupings;
    QComboBox* m_columnOrder;
    QComboBox* m_rowOrder;
    QLineEdit* m_search;
    QCheckBox* m_differences;
    QLabel* m_count;
    std::string m_by;
    std::optional<std::string> m_orderColumn;
    std::weak_ptr<const PathIndex> m_pathIndex;
};

} // namespace pathlens::ui

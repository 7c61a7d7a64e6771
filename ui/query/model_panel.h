#pragma once

#include "core/relational/relational.h"
#include "ui/panels/panel.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace pathlens::ui {

class DiagramView;
struct Diagram;

/// The relational model as a diagram and as a list, each of whose tables and columns leads to its path.
class ModelPanel : public Panel {
public:
    /// `showTree` brings the tree back into view.
    ModelPanel(Session& session, std::function<void()> showTree);

protected:
    void refresh() override;
    void clear() override;

private:
    [[nodiscard]] QLayout* makeTools();
    void present(Diagram diagram);
    void listMatches();
    void addColumns(QTreeWidgetItem* item, const QString& search);
    void select(TableId table, std::optional<std::size_t> column);
    void goToPath();
    void save();

    std::function<void()> m_showTree;
    std::shared_ptr<const RelationalModel> m_model;
    std::optional<PathId> m_path;
    JobLane m_saving;
    QComboBox* m_source;
    QCheckBox* m_elevates;
    QCheckBox* m_reuses;
    QLineEdit* m_search;
    QTreeWidget* m_list;
    DiagramView* m_view;
    QLabel* m_detail;
    QPushButton* m_goToPath;
};

} // namespace pathlens::ui

#pragma once

#include "core/relational/relational.h"
#include "ui/panels/panel.h"
#include "ui/query/table_list.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;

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
    void present(Diagram diagram, std::vector<ListedTable> tables);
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
    TableList* m_list;
    DiagramView* m_view;
    QLabel* m_detail;
    QPushButton* m_goToPath;
};

} // namespace pathlens::ui

#pragma once

#include "ui/panels/panel.h"

class QComboBox;

namespace pathlens::ui {

class GridView;

/// The rows of one view: at first that of the selected type, or any of its lists.
class RowsPanel : public Panel {
public:
    explicit RowsPanel(Session& session);

    [[nodiscard]] QString sql() const override;

protected:
    [[nodiscard]] bool isWorking() const override;
    void refresh() override;
    void clear() override;

private:
    QComboBox* m_views;
    GridView* m_grid;
    QString m_chosenView; ///< Empty for the type's own.
};

} // namespace pathlens::ui

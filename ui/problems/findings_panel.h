#pragma once

#include "ui/panels/panel.h"

class QPushButton;

namespace pathlens {
struct Finding;
}

namespace pathlens::ui {

class FindingModel;
class ItemView;

/// What deserves a look, the weightiest first. Its tab says how many there are, also while it is hidden.
class FindingsPanel : public Panel {
public:
    explicit FindingsPanel(Session& session);

    [[nodiscard]] QString sql() const override { return "SELECT * FROM finding"; }

protected:
    void refresh() override;
    void clear() override;

private:
    /// Null also while the list is that of an earlier snapshot.
    [[nodiscard]] const Finding* currentFinding() const;
    void followCurrent();
    void showCurrentRecords();
    void confirmCurrent();
    void recount();

    JobLane m_counter;
    FindingModel* m_model;
    ItemView* m_view;
    QPushButton* m_show;
    QPushButton* m_confirm;
};

} // namespace pathlens::ui

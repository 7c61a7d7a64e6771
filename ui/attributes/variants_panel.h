#pragma once

#include "ui/panels/panel.h"

namespace pathlens::ui {

class ShareTree;

/// Each selector of the selected type, its values, and the paths that each value brings.
class VariantsPanel : public Panel {
public:
    explicit VariantsPanel(Session& session);
    [[nodiscard]] QString sql() const override;

protected:
    void refresh() override;
    void clear() override;

private:
    ShareTree* m_tree;
};

} // namespace pathlens::ui

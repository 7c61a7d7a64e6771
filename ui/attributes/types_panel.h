#pragma once

#include "ui/panels/panel.h"

namespace pathlens::ui {

class ShareTree;

/// The required, variant and optional attributes of the selected type, the variants under the values that bring them.
class TypesPanel : public Panel {
public:
    explicit TypesPanel(Session& session);
    [[nodiscard]] QString sql() const override;

protected:
    void refresh() override;
    void clear() override;

private:
    ShareTree* m_tree;
};

} // namespace pathlens::ui

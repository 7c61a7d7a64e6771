#pragma once

#include "ui/panels/panel.h"

namespace pathlens::ui {

class AttributeModel;
class ItemView;
struct AttributeOutline;

/// Which paths are required, variant and optional in the selected type, with the variants' conditions.
class AttributesPanel : public Panel {
public:
    explicit AttributesPanel(Session& session);
    [[nodiscard]] QString sql() const override;

protected:
    void refresh() override;
    void clear() override;

private:
    void present(AttributeOutline attributes);
    /// Null for a heading, and while the rows are those of an earlier snapshot.
    [[nodiscard]] const PathStats* currentStatsAt(const QModelIndex& index) const;
    void spanHeadings(const QModelIndex& parent);

    AttributeModel* m_model;
    ItemView* m_view;
};

} // namespace pathlens::ui

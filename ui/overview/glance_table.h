#pragma once

#include "ui/overview/prose_label.h"
#include "ui/widgets/item_view.h"

namespace pathlens::ui {

struct GlanceCell {
    QString text;
    std::optional<Destination> destination;
    std::optional<double> share; ///< For a column of bars.
    bool isNumber = false;
};

using GlanceRows = std::vector<std::vector<GlanceCell>>;

/// A table as high as its few rows. One click on a cell leads where it says, and so does Enter.
class GlanceTable : public ItemView {
public:
    GlanceTable(const QString& name, const Follow& follow);

    /// Each row has a cell for each heading.
    void present(const QStringList& headings, GlanceRows rows);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

private:
    class CellModel;
    CellModel* m_model;
};

} // namespace pathlens::ui

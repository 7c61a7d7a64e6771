#pragma once

#include "core/export/folder/blueprint.h"
#include "core/export/frozen/export_input.h"
#include "core/model/export_selection.h"

namespace pathlens {

struct FittingViews {
    std::shared_ptr<const Model> model; ///< In the parts that the target needs.
    Blueprint blueprint;                ///< With the views' count and mapping, and notes on the target's limits.
};

using ViewDrawer = std::function<Blueprint(const std::shared_ptr<const Model>& parts)>;

/// Splits the views of `whole` until what `draw` makes of them is within all limits of the target. `choices` renames
/// their columns.
[[nodiscard]] FittingViews drawFitting(const ExportInput& input, const Model& whole, const ExportSelection& choices,
                                       const ViewDrawer& draw);

} // namespace pathlens

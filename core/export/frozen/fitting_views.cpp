#include "core/export/frozen/fitting_views.h"

#include "core/export/folder/folder_notes.h"
#include "core/export/folder/view_limits.h"
#include "core/model/view_parts.h"

namespace pathlens {

FittingViews drawFitting(const ExportInput& input, const Model& whole, const ExportSelection& choices,
                         const ViewDrawer& draw)
{
    const Sql& sql = input.sql;
    FittingViews fitting;
    auto& [model, blueprint] = fitting;
    std::string limitCause;
    for (std::optional limit = columnLimit(sql, whole, input.options.materializes); limit;
         limit = limitForText(sql, blueprint, *model, *limit)) {
        input.job.throwIfCancelled();
        model = withRenames(inParts(whole, limit->columns, limit->spanning), choices);
        model = withPossibleNames(sql, model, input.options.materializes);
        if (input.options.materializes)
            model = std::make_shared<Model>(Model{model->profile, model->views, model->ids, true});
        blueprint = draw(model);
        limitCause = limit->cause;
    }
    const std::vector<std::string> limits = targetNotes(sql, *model, limitCause);
    blueprint.notes.insert(blueprint.notes.begin(), limits.begin(), limits.end());
    blueprint.viewCount = model->views.size();
    blueprint.mapping = viewMapping(sql, *model);
    return fitting;
}

} // namespace pathlens

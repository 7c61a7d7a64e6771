#include "core/export/view_routes.h"

#include "core/export/cluster/spark_job.h"
#include "core/export/folder/folder_notes.h"
#include "core/export/folder/typed_tables.h"
#include "core/export/frozen/fitting_views.h"
#include "core/export/frozen/frozen_views.h"
#include "core/export/loads/guard.h"
#include "core/export/pipeline/pipeline.h"
#include "core/export/raw/raw_route.h"
#include "core/export/values/values_route.h"

namespace pathlens {
namespace {

/// Lays out the tables and the queries for views that all have their paths in the delivery.
using ViewDrawing = Blueprint (*)(const ExportInput& input, const Model& model);

Blueprint drawViews(const ExportInput& input, ViewDrawing draw)
{
    const Sql& sql = input.sql;
    std::shared_ptr<const Model> whole;
    if (Freezer* freezer = input.freezer) {
        whole = fitViews(*freezer, input.profile);
        freezer->settle([&](const std::string& name) { return hasColumnNamed(freezer->model().views, name); });
    } else {
        whole = buildModel(input.profile, exportModelOptions(input.options.choices, input.profile->types.size()));
    }

    std::shared_ptr<const Model> live;
    auto [model, blueprint] =
        drawFitting(input, *whole, input.freezer == nullptr ? input.options.choices : ExportSelection(),
                    [&](const std::shared_ptr<const Model>& parts) {
                        live = input.freezer != nullptr ? withoutAbsent(*parts) : parts;
                        Blueprint drawn = draw(input, *live);
                        addAbsent(drawn, sql, *parts);
                        return drawn;
                    });
    if (input.options.materializes)
        materialize(blueprint, sql, *model);
    addReplacingLoad(blueprint, input);

    blueprint.contents = viewsSection(sql, *model, blueprint) + tablesSection(sql, blueprint);
    if (sql.dialect().hasClusterJob)
        blueprint.supplement = sparkJobFolder(*live, sql.prefix());
    if (input.folder != nullptr)
        std::ranges::move(blueprint.writeData(*input.folder, input.job), std::back_inserter(blueprint.notes));
    blueprint.writeData = {};
    return std::move(blueprint);
}

} // namespace

Blueprint drawValuesRoute(const ExportInput& input)
{
    return drawViews(input,
                     [](const ExportInput& input, const Model& model) { return valuesBlueprint(input.sql, model); });
}

Blueprint drawRawRoute(const ExportInput& input)
{
    Blueprint blueprint = drawViews(input, [](const ExportInput& input, const Model& model) {
        return rawBlueprint(input.sql, model, input.options, input.job);
    });
    if (!input.sql.dialect().hasClusterJob)
        blueprint.supplement = pipelineFolder(input.sql, input.profile, input.job);
    return blueprint;
}

} // namespace pathlens

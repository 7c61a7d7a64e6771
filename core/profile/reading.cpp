#include "core/profile/reading.h"

namespace pathlens {

Route routeOf(const Paths& paths, PathId path)
{
    Route route{paths[path].inEnvelope, {}};
    for (const PathId step : paths.steps(path))
        route.names.push_back(paths[step].kind == StepKind::Member ? Route::anyMember : paths[step].name);
    return route;
}

} // namespace pathlens

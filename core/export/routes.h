#pragma once

#include "core/export/export.h"
#include "core/export/folder/blueprint.h"
#include "core/export/frozen/export_input.h"

namespace pathlens {

/// What the pipeline needs of a route.
struct ExportRoute : RouteDescription {
    /// Says what the database gets, and writes the data files if the input has a folder.
    Blueprint (*draw)(const ExportInput& input) = nullptr;

    /// Null, or names the paths that are lists on this route though they do not repeat in the delivery.
    std::vector<PathId> (*furtherLists)(const Profile& profile, const ExportOptions& options) = nullptr;

    /// Null, or makes text of the columns that the route cannot type on a target.
    void (*limitTypes)(const Sql& sql, ChosenProfile& chosen) = nullptr;
};

[[nodiscard]] std::span<const ExportRoute> allRoutes();

/// Throws Error for an id that no route has.
[[nodiscard]] const ExportRoute& findRoute(std::string_view id);

/// Throws Error for an option that is set, and that the route has no use for.
void requireSupport(const ExportRoute& route, const ExportOptions& options);

} // namespace pathlens

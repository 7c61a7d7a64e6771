#pragma once

#include "core/export/folder/blueprint.h"
#include "core/export/frozen/freezer.h"

namespace pathlens {

/// The frozen views over one delivery, each in one part, with the columns and views that it adds. Some columns of the
/// result have no path in the delivery, which `withoutAbsent` takes out. The renames to `otherNames` are
/// meant for something else than views.
[[nodiscard]] std::shared_ptr<const Model> fitViews(Freezer& freezer, const std::shared_ptr<const Profile>& profile,
                                                    const std::set<std::string>& otherNames = {});

/// A model's views, just as they are, in the terms of a schema.
[[nodiscard]] std::vector<FrozenView> describeViews(const Model& model, const SchemaFit& fit, const Schema& schema);

/// Frozen views over a delivery, with their own types and with nothing added. What the delivery lacks is left out.
[[nodiscard]] Model heldViews(std::span<const FrozenView> frozen, const SchemaFit& fit, const Schema& schema,
                              const std::shared_ptr<const Profile>& profile);

/// Whether a frozen view has a column of that name.
[[nodiscard]] bool hasColumnNamed(std::span<const FrozenView> views, const std::string& name);

[[nodiscard]] std::shared_ptr<const Model> withoutAbsent(const Model& model);

/// Gives a blueprint of `withoutAbsent(model)` the rest: NULL for a column, and no rows for a view.
void addAbsent(Blueprint& blueprint, const Sql& sql, const Model& model);

/// The note on frozen columns or fields whose paths the analyst has since given other names.
[[nodiscard]] std::string keptNamesNote(const std::set<std::string>& columns);

} // namespace pathlens

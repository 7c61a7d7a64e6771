#pragma once

#include "core/export/frozen/freezer.h"

#include <tuple>

namespace pathlens {

/// What a column shows: a path, or else a role. The columns of a long view that go by their meaning have a name.
using ColumnIdentity =
    std::tuple<ColumnRole, std::optional<SchemaId>, std::optional<std::uint32_t>, std::string, Derivation>;
using ViewIdentity = std::tuple<ViewKind, std::optional<std::string>, std::optional<SchemaId>>;

[[nodiscard]] ColumnIdentity identityOf(const FrozenColumn& column);
[[nodiscard]] ViewIdentity identityOf(const FrozenView& view);

/// Whether `v_all` will have the columns and lists of all types after this export. A project that was frozen without
/// them gets them only when it evolves, since a user's own views may rest on `v_all`, or have the names of its lists.
[[nodiscard]] bool willSpanTypes(Freezer& freezer);

/// Adds to the frozen views those views and columns of a delivery that they lack, and reports each. Nothing is dropped,
/// moved or renamed.
void growViews(Freezer& freezer, std::span<const FrozenView> needed);

} // namespace pathlens

#pragma once

#include "core/model/model.h"

#include <map>

namespace pathlens {

struct Reference;

/// The names that the views of records and lists show for references. A record does not hold them, so the routes
/// `values` and `raw` load them among the cells that they store for other views, one for each value.
class StoredNames {
public:
    /// The model must outlive it.
    explicit StoredNames(const Model& model);

    /// The `view_id` of a path's names, which is beyond those of all views.
    [[nodiscard]] std::uint64_t viewIdOf(PathId path) const;

    [[nodiscard]] bool isEmpty() const { return m_references.empty(); }

    /// How many there are in the profile's records.
    [[nodiscard]] std::uint64_t count() const;

    /// The name to store for a value, or nothing.
    [[nodiscard]] std::string_view at(PathId path, const Value& value) const;

    /// One number for the ordinals of all lists on the way to a value, outermost first.
    [[nodiscard]] std::uint64_t placeOf(PathId path, std::span<const std::uint32_t> ordinals) const;

    /// The same from SQL for the ordinals.
    [[nodiscard]] std::string placeSql(PathId path, std::span<const std::string> ordinals) const;

private:
    /// What each ordinal is multiplied by.
    [[nodiscard]] std::vector<std::uint64_t> weightsOf(PathId path) const;

    const Model* m_model;
    std::map<PathId, const Reference*> m_references;
};

} // namespace pathlens

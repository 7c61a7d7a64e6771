#pragma once

#include "core/profile/profile_copies.h"
#include "core/schema/schema.h"

namespace pathlens {

/// Lays one delivery over a schema. The schema gains what the delivery adds, and the delivery is read as the schema
/// reads it. Each method takes the profile that the fit was made for, or a copy with the same path ids.
class SchemaFit {
public:
    /// Gives the schema, which must outlive the fit, a node for each path and a place for each record type.
    SchemaFit(Schema& schema, const Profile& profile);

    [[nodiscard]] SchemaId nodeOf(PathId path) const { return m_nodes[path]; }
    [[nodiscard]] SchemaId unfoldedNodeOf(PathId path) const { return m_unfolded[path]; }

    /// The lists and spellings that the schema has and the delivery alone would not. The schema gains the delivery's
    /// lists.
    [[nodiscard]] KnownShape shape(const Profile& profile);

    /// Gives a path that the schema has no data type for one to start from, or none.
    using TypeHint = std::function<std::optional<ColumnType>(const PathStats& stats)>;

    /// The profile with the schema's data types, which are widened where a value does not fit. Throws Error for a
    /// cast to a narrower type than earlier deliveries have had.
    [[nodiscard]] std::shared_ptr<const Profile> typed(const Profile& profile, const TypeHint& hint = {});

private:
    Schema* m_schema;
    IdVector<PathId, SchemaId> m_nodes;
    IdVector<PathId, SchemaId> m_unfolded;
};

/// Whether the input is the catalog's frame without a record: `[]`, `<catalog/>`.
[[nodiscard]] bool isEmptyDelivery(const Schema& schema, const Profile& profile, const Job& job);

/// Where nothing lies at a project's record path, another record has been guessed. That is right for a comparison, but
/// would load or count an error page as a catalog. Returns the profile, or one without records for an empty delivery.
/// Throws Error for any other input.
[[nodiscard]] std::shared_ptr<const Profile> requireRecordsOf(const Schema& schema,
                                                              std::shared_ptr<const Profile> profile, const Job& job);

} // namespace pathlens

#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// One node of a path, and the row that holds it.
struct Occurrence {
    NodeId node;
    std::uint32_t row;
};

/// The things that are counted and compared: the records, or the items of one list. Each has its record's type.
class Rows {
public:
    /// `scope` is `Paths::record` or a list. In the envelope, every node of `scope` is a row of the first type.
    Rows(const Profile& profile, PathId scope);

    [[nodiscard]] const PathIndex& pathIndex() const { return *m_profile->pathIndex; }
    [[nodiscard]] PathId scope() const { return m_scope; }
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(m_nodes.size()); }
    [[nodiscard]] std::size_t typeCount() const { return std::max<std::size_t>(m_profile->types.size(), 1); }
    [[nodiscard]] TypeId typeOf(std::uint32_t row) const { return m_types[row]; }

    /// Writes the occurrences of a path at or below the scope to `out`, ordered by row, and returns their number. Rows
    /// that a filter has left out are passed over. `out` has room for all the path's nodes.
    std::size_t locate(PathId path, Occurrence* out) const;

private:
    const Profile* m_profile;
    PathId m_scope;
    std::span<const NodeId> m_nodes;
    Array<TypeId> m_ownTypes;
    const TypeId* m_types;
};

/// One path's occurrences, whole and type by type. It is meant to be used again and again by one thread.
class Occurrences {
public:
    struct OfType {
        TypeId type;
        std::span<const Occurrence> occurrences;
    };

    enum class Repeats { Keep, FirstInRow };

    void load(const Rows& rows, PathId path, Repeats repeats = Repeats::Keep);

    /// Ordered by row.
    [[nodiscard]] std::span<const Occurrence> all() const { return {m_all.data(), m_count}; }

    /// The types that have any, in order.
    [[nodiscard]] std::span<const OfType> byType() const { return m_byType; }

    /// Also takes `allTypes`.
    [[nodiscard]] std::span<const Occurrence> of(TypeId type) const;

private:
    Array<Occurrence> m_all;
    Array<Occurrence> m_sorted;
    std::size_t m_count = 0;
    std::vector<OfType> m_byType;
    IdVector<TypeId, std::uint32_t> m_places;
};

} // namespace pathlens

#pragma once

#include "core/base/job.h"
#include "core/profile/counts/inventory.h"
#include "core/profile/guesses/guesses.h"

namespace pathlens {

struct RecordType {
    std::string name;
    std::uint32_t records = 0;
    std::uint32_t first = 0; ///< Where its records start in `Profile::recordsByType`.
};

/// All that is known of one input: the guesses, and what is counted under them. Immutable once built, for any number
/// of threads.
struct Profile : Guesses {
    IdVector<TypeId, RecordType> types;
    Array<TypeId> typeOfRecord;
    Array<RecordIndex> recordsInOrder;
    Array<RecordIndex> recordsByType; ///< The records of the first type in input order, then those of the next.

    Inventory inventory;
    std::vector<VariantRule> rules;

    [[nodiscard]] IdRange<TypeId> typeIds() const { return IdRange<TypeId>(types.size()); }
    [[nodiscard]] std::optional<TypeId> findType(std::string_view name) const;

    /// The records of a type, or of `allTypes`, in input order. Every table, view and export lists records from here.
    [[nodiscard]] std::span<const RecordIndex> records(TypeId ofType = allTypes) const;

    /// Whether a record is one of `records(ofType)`.
    [[nodiscard]] bool includes(RecordIndex index, TypeId ofType = allTypes) const;

    /// A record's key as written. None without a key path, or where an overridden key is missing.
    [[nodiscard]] std::optional<std::string_view> keyOf(RecordIndex index) const;

    /// A variant's condition, or nothing.
    [[nodiscard]] std::string_view condition(const PathStats& stats) const;
};

} // namespace pathlens

#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// The first column of every table, and the first half of every key. Staging tables do without it.
inline constexpr std::string_view deliveryColumn = "delivery_id";

/// Twenty hexadecimal digits, which fit a `Dialect::wordType`.
[[nodiscard]] std::string shortDigest(std::string_view bytes);

/// What tells one delivery from another, in a database's ledger and in a project. It covers the names, values and
/// order of all that a profile keeps. The names and the order of the files, indentation, namespace prefixes and the
/// number of threads have no part in it.
struct DeliveryDigest {
    std::string whole;
    std::vector<std::string> files; ///< Of each file that has records, sorted.
};

[[nodiscard]] DeliveryDigest digestOf(const Profile& profile, const Job& job = {});

} // namespace pathlens

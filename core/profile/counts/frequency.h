#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// How often one value occurs. Values with the same text count together, and so do all that are NULL in a table.
struct Frequency {
    Value value;
    std::uint32_t count = 0;
};

/// Every distinct value of a path in one type's records, the commonest first, and equals in order of first occurrence.
[[nodiscard]] std::vector<Frequency> frequencies(const Profile& profile, TypeId type, PathId path, const Job& job = {});

} // namespace pathlens

#pragma once

#include <cstdint>

namespace pathlens {

class PathIndex;

/// A record's position in input order, from 0. Its `record_id` is one more.
using RecordIndex = std::uint32_t;

inline constexpr RecordIndex noRecord = 0xFFFFFFFF;

} // namespace pathlens

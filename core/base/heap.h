#pragma once

#include <cstddef>

namespace pathlens {

inline constexpr std::size_t hugePageBytes = std::size_t{2} << 20;

/// Puts the next 30 MB of the calling thread's heap on huge pages, and has the heap keep what is freed. Faulting in
/// small pages one by one would take a fifth of the time for a file of a few megabytes. Later calls do nothing.
void prepareHeap();

} // namespace pathlens

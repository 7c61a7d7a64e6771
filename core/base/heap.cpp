#include "core/base/heap.h"

#include <cstdint>
#include <cstdlib>
#include <malloc.h>
#include <memory>
#include <sys/mman.h>

namespace pathlens {
namespace {

constexpr std::size_t preparedBytes = 15 * hugePageBytes;

// NOLINTBEGIN(*-no-malloc): glibc has no call that says where a thread's heap will grow, but a large block shows it.

/// Returns a block that fills the heap up to its first huge page, and is never touched.
void* adviseHeap()
{
    mallopt(M_MMAP_THRESHOLD, preparedBytes + hugePageBytes);
    mallopt(M_TRIM_THRESHOLD, 2 * preparedBytes);
    auto* const block = static_cast<char*>(std::malloc(preparedBytes));
    if (block == nullptr)
        return nullptr;
    const std::size_t gap = hugePageBytes - reinterpret_cast<std::uintptr_t>(block) % hugePageBytes;
    madvise(block + gap, preparedBytes - hugePageBytes, MADV_HUGEPAGE);
    return std::realloc(block, gap);
}

// NOLINTEND(*-no-malloc)

} // namespace

void prepareHeap()
{
    thread_local const std::unique_ptr<void, decltype(&std::free)> filler(adviseHeap(), std::free);
}

} // namespace pathlens

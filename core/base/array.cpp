#include "core/base/array.h"

#include "core/base/error.h"
#include "core/base/heap.h"

#include <QString>
#include <QtGlobal>
#include <fmt/format.h>

#include <atomic>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace pathlens {
namespace {

/// Smaller blocks come from the heap, where they share huge pages and are used again.
constexpr std::size_t smallestMapping = hugePageBytes;
constexpr std::size_t smallestBlock = 256;
constexpr int defaultMemoryMegabytes = 700;

/// The size of all the mappings that are in memory alone.
std::atomic<std::size_t> anonymousBytes = 0;

std::size_t memoryBudget()
{
    bool isSet = false;
    const int megabytes = qEnvironmentVariableIntValue("PATHLENS_MEMORY_MB", &isSet);
    return static_cast<std::size_t>(isSet ? megabytes : defaultMemoryMegabytes) << 20;
}

/// /tmp is often memory itself.
std::string spillFolder()
{
    return qEnvironmentVariableIsEmpty("TMPDIR") ? "/var/tmp" : qgetenv("TMPDIR").toStdString();
}

Error noRoomOnDisk(int error)
{
    return Error(fmt::format("this input needs a temporary file, and {} cannot hold it ({})", spillFolder(),
                             std::generic_category().message(error)),
                 "Set TMPDIR to a folder with free space of twice the input's size");
}

std::byte* checkedMapping(void* data)
{
    if (data == MAP_FAILED)
        throw Error("there is not enough memory for this input", "Raise the memory limit, or read fewer files at once");
    return static_cast<std::byte*>(data);
}

/// Faulting in small pages one by one would cost more than parsing.
std::byte* mapHugePages(std::size_t size)
{
    std::byte* const data =
        checkedMapping(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    madvise(data, size, MADV_HUGEPAGE);
    return data;
}

} // namespace

MappedBuffer::~MappedBuffer()
{
    if (m_size < smallestMapping)
        delete[] m_data;
    else
        munmap(m_data, m_size);
    if (m_file >= 0)
        close(m_file);
    else
        anonymousBytes -= m_size;
}

void MappedBuffer::grow(std::size_t bytes)
{
    const std::size_t wanted = std::max(bytes, m_size + (m_size < 16 * hugePageBytes ? m_size : m_size / 8));
    const std::size_t unit = wanted < smallestMapping ? smallestBlock : hugePageBytes;
    const std::size_t size = (wanted + unit - 1) / unit * unit;
    if (m_file >= 0 || (size > 2 * hugePageBytes && anonymousBytes + size - m_size > memoryBudget())) {
        growOnDisk(size);
        return;
    }

    if (m_size >= smallestMapping) {
        m_data = checkedMapping(mremap(m_data, m_size, size, MREMAP_MAYMOVE));
    } else {
        std::byte* const data = size < smallestMapping ? new std::byte[size]() : mapHugePages(size);
        std::copy_n(m_data, m_size, data);
        delete[] std::exchange(m_data, data);
    }
    anonymousBytes += size - std::exchange(m_size, size);
}

void MappedBuffer::growOnDisk(std::size_t size)
{
    if (m_file < 0) {
        MappedBuffer onDisk;
        onDisk.m_file = open(spillFolder().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
        if (onDisk.m_file < 0)
            throw noRoomOnDisk(errno);
        onDisk.growOnDisk(size);
        std::copy_n(m_data, m_size, onDisk.m_data);
        return swap(onDisk);
    }
    // With the blocks reserved, a full disk is an error here and not a signal later.
    if (const int error = posix_fallocate(m_file, static_cast<off_t>(m_size), static_cast<off_t>(size - m_size)))
        throw noRoomOnDisk(error);
    m_data = checkedMapping(m_data == nullptr ? mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, m_file, 0)
                                              : mremap(m_data, m_size, size, MREMAP_MAYMOVE));
    madvise(m_data, size, MADV_HUGEPAGE);
    m_size = size;
}

} // namespace pathlens

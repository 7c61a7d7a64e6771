#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

namespace pathlens {

/// A zero-filled block of address space that grows without copying. Untouched pages cost no memory. Once all
/// mappings together pass a budget (`PATHLENS_MEMORY_MB`), a large one that grows moves to an unlinked file.
class MappedBuffer {
public:
    MappedBuffer() = default;
    MappedBuffer(MappedBuffer&& other) noexcept { swap(other); }
    MappedBuffer& operator=(MappedBuffer&& other) noexcept
    {
        swap(other);
        return *this;
    }
    MappedBuffer(const MappedBuffer&) = delete;
    MappedBuffer& operator=(const MappedBuffer&) = delete;
    ~MappedBuffer();

    /// Makes room for at least `bytes`. The block may move. Throws Error when the system has no room.
    void grow(std::size_t bytes);

    [[nodiscard]] std::byte* data() const { return m_data; }
    [[nodiscard]] std::size_t size() const { return m_size; }

private:
    void growOnDisk(std::size_t size);

    void swap(MappedBuffer& other) noexcept
    {
        std::swap(m_file, other.m_file);
        std::swap(m_data, other.m_data);
        std::swap(m_size, other.m_size);
    }

    std::byte* m_data = nullptr;
    std::size_t m_size = 0;
    int m_file = -1;
};

/// The container for whatever grows with the input: plain items in a MappedBuffer. New items are zero.
template <typename T>
class Array {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Array() = default;
    explicit Array(std::size_t count) { extend(count); }
    Array(Array&& other) noexcept : m_mapping(std::move(other.m_mapping)), m_size(std::exchange(other.m_size, 0)) {}
    Array& operator=(Array&& other) noexcept
    {
        m_mapping = std::move(other.m_mapping);
        std::swap(m_size, other.m_size);
        return *this;
    }
    Array(const Array&) = delete;
    Array& operator=(const Array&) = delete;
    ~Array() = default;

    void reserve(std::size_t count)
    {
        if (count * sizeof(T) > m_mapping.size())
            m_mapping.grow(count * sizeof(T));
    }

    /// Adds `count` zeroed items, and returns the first of them.
    T* extend(std::size_t count)
    {
        reserve(m_size + count);
        return data() + std::exchange(m_size, m_size + count);
    }

    void add(T item) { *extend(1) = item; }
    void append(std::span<const T> items) { std::ranges::copy(items, extend(items.size())); }

    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] bool empty() const { return m_size == 0; }
    [[nodiscard]] T* data() { return reinterpret_cast<T*>(m_mapping.data()); }
    [[nodiscard]] const T* data() const { return reinterpret_cast<const T*>(m_mapping.data()); }
    [[nodiscard]] T& operator[](std::size_t position) { return data()[position]; }
    [[nodiscard]] const T& operator[](std::size_t position) const { return data()[position]; }
    [[nodiscard]] T& back() { return data()[m_size - 1]; }
    [[nodiscard]] const T& back() const { return data()[m_size - 1]; }
    [[nodiscard]] T* begin() { return data(); }
    [[nodiscard]] T* end() { return data() + m_size; }
    [[nodiscard]] const T* begin() const { return data(); }
    [[nodiscard]] const T* end() const { return data() + m_size; }

private:
    MappedBuffer m_mapping;
    std::size_t m_size = 0;
};

} // namespace pathlens

#pragma once

#include "core/base/array.h"

namespace pathlens {

/// Plain items that come and go at one end, for the loops that every node passes through. Unlike a vector, it leaves
/// new items for the caller to fill, and adding one is never a call.
template <typename T>
class Stack {
public:
    [[gnu::always_inline]] T* extend(std::size_t count)
    {
        m_items.reserve(m_size + count);
        return m_items.data() + std::exchange(m_size, m_size + count);
    }
    [[gnu::always_inline]] T& push() { return *extend(1); }
    void pop() { --m_size; }
    void truncate(std::size_t size) { m_size = size; }

    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] bool empty() const { return m_size == 0; }
    [[nodiscard]] T* data() { return m_items.data(); }
    [[nodiscard]] const T* data() const { return m_items.data(); }
    [[nodiscard]] T& operator[](std::size_t position) { return m_items[position]; }
    [[nodiscard]] const T& operator[](std::size_t position) const { return m_items[position]; }
    [[nodiscard]] T& back() { return m_items[m_size - 1]; }
    [[nodiscard]] const T& back() const { return m_items[m_size - 1]; }

private:
    Array<T> m_items{1}; ///< Only its room is used.
    std::size_t m_size = 0;
};

} // namespace pathlens

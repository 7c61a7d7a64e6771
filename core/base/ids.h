#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace pathlens {

/// The position that an id stands for.
template <typename Id>
[[nodiscard]] constexpr std::underlying_type_t<Id> indexOf(Id id)
{
    return static_cast<std::underlying_type_t<Id>>(id);
}

/// A vector that only its own kind of id can index.
template <typename Id, typename T>
class IdVector : private std::vector<T> {
    using Base = std::vector<T>;

public:
    using Base::assign, Base::back, Base::Base, Base::begin, Base::empty, Base::end, Base::reserve, Base::resize,
        Base::size;

    [[nodiscard]] decltype(auto) operator[](Id id) { return Base::operator[](indexOf(id)); }
    [[nodiscard]] decltype(auto) operator[](Id id) const { return Base::operator[](indexOf(id)); }

    Id add(T item)
    {
        Base::push_back(std::move(item));
        return static_cast<Id>(size() - 1);
    }
};

/// Every id below a count, or from one position up to another, for a range-based loop: `for (const PathId id :
/// IdRange<PathId>(n))`.
template <typename Id>
class IdRange {
public:
    struct Iterator {
        std::size_t position;
        Id operator*() const { return static_cast<Id>(position); }
        void operator++() { ++position; }
        bool operator==(const Iterator&) const = default;
    };

    explicit IdRange(std::size_t count) : m_end(count) {}
    IdRange(std::size_t first, std::size_t end) : m_first(first), m_end(end) {}
    [[nodiscard]] Iterator begin() const { return {m_first}; }
    [[nodiscard]] Iterator end() const { return {m_end}; }

private:
    std::size_t m_first = 0;
    std::size_t m_end;
};

} // namespace pathlens

#pragma once

#include "core/base/array.h"

#include <cstdint>
#include <string_view>

namespace pathlens {

/// Numbers the distinct texts that it is given, from 0 in order of first occurrence. It keeps views, not copies. Every
/// value of the input passes through here, so it is made to be emptied and used again without allocating.
class DistinctTexts {
public:
    DistinctTexts() { clear(); }

    /// `expected` is how many texts may come at most; it only sizes the first table.
    void clear(std::size_t expected = 0);

    std::uint32_t add(std::string_view text)
    {
        std::uint32_t number = 0;
        addBlock({&text, 1}, &number);
        return number;
    }

    /// The cache misses of this many texts overlap, if they are added together.
    static constexpr std::size_t block = 64;

    /// Writes the number of each text.
    void add(std::span<const std::string_view> texts, std::uint32_t* numbers)
    {
        for (std::size_t first = 0; first < texts.size(); first += block)
            addBlock(texts.subspan(first, std::min(block, texts.size() - first)), numbers + first);
    }

    [[nodiscard]] std::uint32_t size() const { return m_size; }
    [[nodiscard]] std::string_view operator[](std::uint32_t number) const { return m_entries[number + 1].text; }

private:
    struct Entry {
        std::uint64_t word;
        std::uint64_t tail;
        std::string_view text;
    };

    void addBlock(std::span<const std::string_view> texts, std::uint32_t* numbers);
    void resize(std::size_t slotCount);

    Array<Entry> m_entries; ///< From 1, since 0 marks a free slot.
    Array<std::uint32_t> m_slots;
    std::size_t m_mask = 0;
    std::uint32_t m_size = 0;
};

} // namespace pathlens

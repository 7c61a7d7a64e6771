#include "core/profile/values/distinct_texts.h"

#include "core/tape/text_hash.h"

#include <QtEndian>

#include <array>
#include <bit>

namespace pathlens {
namespace {

constexpr std::size_t slotsInCache = 1U << 16;
constexpr std::size_t longestExact = 16;

/// With its length, this tells a text of up to `longestExact` bytes from all others. A longer one has its hash here.
struct Words {
    std::uint64_t word;
    std::uint64_t tail;
};

Words wordsOfText(std::string_view text)
{
    const std::size_t size = text.size();
    const char* const bytes = text.data();
    if (size > longestExact)
        return {hashOfText(text), 0};
    if (size >= 8) {
        const std::uint64_t tail = qFromUnaligned<std::uint64_t>(bytes + size - 8);
        return {qFromUnaligned<std::uint64_t>(bytes) + (tail ^ tail >> 29) * 0xBF58476D1CE4E5B9, tail};
    }
    if (size >= 4)
        return {qFromUnaligned<std::uint32_t>(bytes) | std::uint64_t{qFromUnaligned<std::uint32_t>(bytes + size - 4)}
                                                           << 32,
                0};
    const auto byte = [&](std::size_t at) { return std::uint64_t{static_cast<unsigned char>(bytes[at])}; };
    return {size == 0 ? 0 : byte(0) | byte(size / 2) << 8 | byte(size - 1) << 16, 0};
}

std::size_t slotOfWord(std::uint64_t word, std::size_t mask)
{
    return ((word ^ word >> 29) * 0x9E3779B97F4A7C15 >> 32) & mask;
}

} // namespace

void DistinctTexts::clear(std::size_t expected)
{
    m_size = 0;
    resize(std::bit_ceil(std::clamp<std::size_t>(expected * 4, 16, slotsInCache)));
}

void DistinctTexts::addBlock(std::span<const std::string_view> texts, std::uint32_t* numbers)
{
    if (m_size + texts.size() > m_mask / 2)
        resize(std::bit_ceil(m_size + texts.size()) * 4);
    m_entries.reserve(m_size + texts.size() + 1);
    Entry* const entries = m_entries.data();
    std::uint32_t* const slots = m_slots.data();
    const std::size_t mask = m_mask;

    std::array<Words, block> words; // NOLINT(*-member-init): it is filled as far as it is read
    for (std::size_t at = 0; at < texts.size(); ++at) {
        words[at] = wordsOfText(texts[at]);
        __builtin_prefetch(slots + slotOfWord(words[at].word, mask));
    }
    for (std::size_t at = 0; mask > slotsInCache && at < texts.size(); ++at)
        __builtin_prefetch(entries + slots[slotOfWord(words[at].word, mask)]);

    // Whether a text is new cannot be foreseen, so no branch depends on it: a free slot leads to an entry that matches.
    std::uint32_t size = m_size;
    for (std::size_t at = 0; at < texts.size(); ++at) {
        const Entry sought{words[at].word, words[at].tail, texts[at]};
        const auto differs = [&](const Entry& held) {
            return ((held.word ^ sought.word) | (held.tail ^ sought.tail) | (held.text.size() ^ sought.text.size())) !=
                       0 ||
                   (sought.text.size() > longestExact && held.text.data() != sought.text.data() &&
                    held.text != sought.text);
        };
        entries[0] = sought;
        entries[size + 1] = sought;
        std::size_t slot = slotOfWord(sought.word, mask);
        while (differs(entries[slots[slot]]))
            slot = (slot + 1) & mask;
        const auto isNew = static_cast<std::uint32_t>(slots[slot] == 0);
        size += isNew;
        slots[slot] |= size & (0 - isNew);
        numbers[at] = slots[slot] - 1;
    }
    m_size = size;
}

void DistinctTexts::resize(std::size_t slotCount)
{
    m_slots.reserve(slotCount);
    std::fill_n(m_slots.data(), slotCount, 0);
    m_mask = slotCount - 1;
    for (std::uint32_t held = 1; held <= m_size; ++held) {
        std::size_t slot = slotOfWord(m_entries[held].word, m_mask);
        while (m_slots[slot] != 0)
            slot = (slot + 1) & m_mask;
        m_slots[slot] = held;
    }
}

} // namespace pathlens

#include "core/tape/names.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/tape/limits.h"
#include "core/tape/short_text.h"
#include "core/tape/text_hash.h"

namespace pathlens {
namespace {

std::uint32_t hashOf(const Name& name, std::uint32_t space)
{
    const std::size_t hash = hashOfText(name.local);
    return static_cast<std::uint32_t>(hash) + (space * 4 + indexOf(name.role)) * 0x9E3779B1;
}

/// A slot holds a name's number from 1, and the top of its hash, so that most other names are passed without a look.
constexpr std::uint32_t numberBits = 0xFFFFFF;
static_assert(limits::names <= numberBits);

std::uint32_t slotFor(NameId id, std::uint32_t hash)
{
    return (hash & ~numberBits) | (indexOf(id) + 1);
}

NameId idInSlot(std::uint32_t slot)
{
    return NameId{(slot & numberBits) - 1};
}

} // namespace

Names::Names() : m_slots(1024), m_namespaces(1)
{
    intern({Role::Item});
    intern({Role::Text});
}

std::size_t Names::slotOf(const Name& name, std::uint32_t space, std::uint32_t hash) const
{
    const std::size_t mask = m_slots.size() - 1;
    for (std::size_t slot = hash & mask;; slot = (slot + 1) & mask) {
        if (m_slots[slot] == 0)
            return slot;
        if (((m_slots[slot] ^ hash) & ~numberBits) != 0)
            continue;
        const Entry& entry = m_entries[indexOf(idInSlot(m_slots[slot]))];
        if (entry.hash == hash && entry.space == space && entry.role == name.role &&
            isSameText(localOf(entry), name.local))
            return slot;
    }
}

NameId Names::intern(const Name& name)
{
    std::uint32_t space = 0;
    if (!name.uri.empty()) {
        const auto [found, isNew] =
            m_spaceOfUri.try_emplace(std::string(name.uri), static_cast<std::uint32_t>(m_namespaces.size()));
        space = found->second;
        if (isNew)
            m_namespaces.push_back({std::string(name.uri), std::string(name.prefix)});
    }
    const std::uint32_t hash = hashOf(name, space);
    std::uint32_t& slot = m_slots[slotOf(name, space, hash)];
    if (slot != 0)
        return idInSlot(slot);
    if (size() == limits::names)
        throw Error("the input has more than " + formatCount(limits::names, "different name"), "Read it in parts");

    m_entries.add({m_text.size(), static_cast<std::uint32_t>(name.local.size()), hash, space, name.role});
    m_text.append(name.local);
    slot = slotFor(static_cast<NameId>(size() - 1), hash);
    if (size() * 2 > m_slots.size())
        spread();
    return static_cast<NameId>(size() - 1);
}

void Names::spread()
{
    Array<std::uint32_t> slots(m_slots.size() * 4);
    const std::size_t mask = slots.size() - 1;
    for (std::uint32_t id = 0; id < size(); ++id) {
        std::size_t slot = m_entries[id].hash & mask;
        while (slots[slot] != 0)
            slot = (slot + 1) & mask;
        slots[slot] = slotFor(NameId{id}, m_entries[id].hash);
    }
    m_slots = std::move(slots);
}

std::optional<NameId> Names::find(const Name& name) const
{
    const auto found = m_spaceOfUri.find(name.uri);
    if (!name.uri.empty() && found == m_spaceOfUri.end())
        return std::nullopt;
    const std::uint32_t space = name.uri.empty() ? 0 : found->second;
    const std::uint32_t slot = m_slots[slotOf(name, space, hashOf(name, space))];
    return slot == 0 ? std::nullopt : std::optional(idInSlot(slot));
}

Name Names::operator[](NameId id) const
{
    const Entry& entry = m_entries[indexOf(id)];
    return {entry.role, localOf(entry), m_namespaces[entry.space].uri, m_namespaces[entry.space].prefix};
}

} // namespace pathlens

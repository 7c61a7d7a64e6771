#pragma once

#include "core/profile/paths/name_hints.h"

namespace pathlens {

/// The first items of a list as a small table, with a column for each field: the evidence for or against pairs.
class ItemFields {
public:
    struct Field {
        PathId path;
        PathId branch; ///< The child of the item that it lies in, or the item for its own text.
        NameHints hints;
        std::vector<std::uint32_t> codes;     ///< By item: its first value's place in `values`.
        std::vector<std::string_view> values; ///< Trimmed. The first is empty, and stands for no value.
        std::uint32_t filled = 0;
        bool isSingle = false; ///< No list lies between it and the item.

        [[nodiscard]] std::size_t valueCount() const { return values.size() - 1; }
    };

    /// Enough for shares to be steady, and quick for any size of input.
    static constexpr std::uint32_t mostItems = 20'000;

    ItemFields(const PathIndex& pathIndex, PathId list);

    [[nodiscard]] std::size_t itemCount() const { return m_parents.size(); }
    [[nodiscard]] std::size_t parentCount() const { return m_parents.empty() ? 0 : m_parents.back() + 1; }
    [[nodiscard]] const std::vector<Field>& fields() const { return m_fields; }
    [[nodiscard]] double share(const Field& field) const { return field.filled / static_cast<double>(itemCount()); }

    /// The share of a field's values that do not repeat an earlier one under the same parent.
    [[nodiscard]] double uniqueness(const Field& field) const;

    /// Of the items whose `name` came before, the share in which `field` is what it was then. None if none came before.
    [[nodiscard]] std::optional<double> steadiness(const Field& name, const Field& field) const;

    /// Whether the name foretells what the value looks like: digits under one name, words under another.
    [[nodiscard]] bool foretellsLook(const Field& name, const Field& value) const;

    /// Whether a name is mostly the item's value once more, but for case, spaces and signs.
    [[nodiscard]] static bool restates(const Field& name, const Field& value);

private:
    std::vector<std::uint32_t> m_parents; ///< By item: its parent's number.
    std::vector<Field> m_fields;
};

} // namespace pathlens

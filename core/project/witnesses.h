#pragma once

#include "core/profile/values/value_role.h"
#include "core/project/statistics.h"

namespace pathlens {

/// Picks, from any number of real values, the few that give a column the same data type as all of them do, also beside
/// further values: of each way to write a value, those with the most digits.
class WitnessPicker {
public:
    void add(Value value, bool isQuoted);
    void add(std::span<const TypeSample> witnesses);

    /// Sorted.
    [[nodiscard]] std::vector<TypeSample> witnesses() const;

private:
    /// What a value would be alone, and the other readings that it fits.
    using Look = std::tuple<DataType, Spelling, std::string_view, unsigned, unsigned>;

    /// For all digits, and for those before and after the point: the most, and a value that has them.
    std::map<Look, std::array<std::pair<std::uint32_t, TypeSample>, 3>> m_longest;
};

/// The data type that the values prove. Its `maxBytes` is only theirs. With a role, they are read by their meaning.
[[nodiscard]] ColumnType typeProvenBy(std::span<const TypeSample> witnesses, const std::optional<ValueRole>& role);

/// The same where some delivery has had amounts: their type, or else text.
[[nodiscard]] ColumnType amountTypeProvenBy(std::span<const TypeSample> witnesses);

} // namespace pathlens

#pragma once

#include "core/profile/values/number_text.h"

#include <map>

namespace pathlens {

/// Adds decimal numbers of any length without rounding, a decimal place at a time.
class ExactSum {
public:
    void add(const NumberText& number);

    /// The most decimals that a number had.
    [[nodiscard]] std::uint32_t decimals() const;

    /// The sum over `divisor`, in standard form without trailing zeros. Beyond `places` decimals, which are at least
    /// `decimals()`, a half is rounded away from zero.
    [[nodiscard]] std::string dividedBy(std::uint32_t divisor, std::uint32_t places) const;

private:
    std::map<int, std::int64_t> m_places; ///< By power of ten: the sum of the digits there, each with its sign.
};

} // namespace pathlens

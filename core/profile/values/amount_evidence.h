#pragma once

#include "core/profile/values/datatype.h"

#include <array>
#include <span>

namespace pathlens {

struct AmountText;

/// What is known of a column apart from its values.
enum class AmountHint : std::uint8_t {
    None,
    Measures, ///< Its name is that of something measured, so that `500g` is no code.
    Known     ///< Some of its values were amounts in another delivery.
};

/// All is empty for values that are nothing like amounts.
struct AmountVerdict {
    std::optional<ColumnType> type; ///< Without `maxBytes`.
    std::uint32_t exceptions = 0;   ///< The few values that `type` does not hold.
    std::string_view why;           ///< For the type, or for having none. A literal.
    std::string_view min;           ///< Empty where the units are mixed, since they are never converted.
    std::string_view max;
};

/// Gathers whether a column's real values are amounts. It keeps views of the texts.
class AmountEvidence {
public:
    void add(std::string_view written);

    /// Whether a column of at most so many values already has too many that are no amounts.
    [[nodiscard]] bool isHopeless(std::size_t values) const;

    /// A bare number counts as a unit of its own.
    [[nodiscard]] bool hasMixedUnits() const { return m_isMixed || (m_bare != 0 && m_withUnit != 0); }

    [[nodiscard]] AmountVerdict verdict(AmountHint hint) const;

private:
    /// The values that one spelling reads.
    struct Reading {
        Spelling spelling;
        std::uint32_t count = 0;
        std::uint32_t integerDigits = 0;
        std::uint32_t fractionDigits = 0;
        bool hasLoneGroup = false; ///< 1,250, which another spelling takes for a fraction.
        bool hasSureGroup = false; ///< 1,250.5 or 1,250,000
        bool hasSureFraction = false;
        std::pair<double, std::string_view> least;
        std::pair<double, std::string_view> greatest;
    };

    void noteUnit(const AmountText& amount);
    [[nodiscard]] const Reading* provenReading() const;

    std::array<Reading, 3> m_readings{{{Spelling::Standard}, {Spelling::ThousandsComma}, {Spelling::DecimalComma}}};
    std::uint32_t m_total = 0;
    std::uint32_t m_others = 0; ///< Neither amounts nor bare numbers.
    std::uint32_t m_bare = 0;   ///< Other than 0, which needs no unit.
    std::uint32_t m_withUnit = 0;
    std::string_view m_unit;
    bool m_isMixed = false;
    bool m_isClear = false;
    bool m_isMoney = true;
    bool m_isWrittenEnglish = false; ///< As `$12` and `£12` are, where a comma marks thousands.
};

/// Whether a path's name, as `wordsOf` splits it, is that of something measured or paid.
[[nodiscard]] bool namesMeasure(std::span<const std::string> words);

/// The same for the name of something that is never added up, however its values look: a model, a street.
[[nodiscard]] bool namesNoMeasure(std::span<const std::string> words);

} // namespace pathlens

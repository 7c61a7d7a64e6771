#pragma once

#include "core/export/targets/sql.h"
#include "core/model/model.h"

namespace pathlens {

/// How a view's column reads a table's, which may have another data type: one column holds the values of all pairs
/// and of all record types, and an XSD declares types of its own. What it cannot read is NULL, and never rounded.
class CellReading {
public:
    /// With `isFrozen`, the view's type holds the values of all deliveries. `sql` must outlive it.
    CellReading(const Sql& sql, const ColumnType& stored, const ColumnType& shown, bool isFrozen);

    /// For a column that may be derived from the table's.
    CellReading(const Sql& sql, const ColumnType& stored, const Column& shown, bool isFrozen);

    /// False if `of` would be NULL for every value.
    [[nodiscard]] bool isPossible() const { return m_way != Way::None; }

    /// Whether it takes numbers, dates or truth values out of texts as they were written.
    [[nodiscard]] bool parses() const { return m_way == Way::Parsed; }

    /// An expression of the view's type, for one of the table's that may be evaluated many times.
    [[nodiscard]] std::string of(std::string_view cell) const;

    /// The same for a text that has the standard spelling of the view's type.
    [[nodiscard]] std::string ofStandard(std::string_view text) const;

    /// NULL, of the view's type.
    [[nodiscard]] std::string null() const;

    /// Whether `of` is sure to turn a table's cell into a view's. Both are as `standardText` spells them.
    [[nodiscard]] bool gives(std::string_view stored, std::string_view shown) const;

private:
    enum class Way : std::uint8_t { Same, Number, Digits, Parsed, Unit, None };

    [[nodiscard]] std::string parsedNumber(std::string_view text) const;
    [[nodiscard]] std::string fitsDigits(std::string_view text) const;
    [[nodiscard]] std::string sized(std::string_view text, bool isLarge) const;

    const Sql* m_sql;
    ColumnType m_stored;
    ColumnType m_shown;
    bool m_isFrozen;
    bool m_hasFixedScale = false; ///< The view's type in the target would round a number with more digits.
    Way m_way = Way::None;
};

} // namespace pathlens

#pragma once

#include "core/export/targets/sql.h"

// Does in SQL what `splitAmount` does. The SQL knows no units, so it also reads those of other deliveries. Each `text`
// is an expression that may be evaluated many times.
namespace pathlens {

/// The number of an amount as written, with its points and commas as they were.
[[nodiscard]] std::string amountNumberSql(const Sql& sql, std::string_view text);

/// Its unit. NULL for a bare number, and for a text without a number.
[[nodiscard]] std::string amountUnitSql(const Sql& sql, std::string_view text);

/// An amount as its number in the standard spelling, a space and its unit. The two parts take less SQL to get.
[[nodiscard]] std::string plainAmount(std::string_view number, std::string_view written);
[[nodiscard]] std::string plainAmountNumberSql(const Sql& sql, std::string_view text);
[[nodiscard]] std::string plainAmountUnitSql(const Sql& sql, std::string_view text);

} // namespace pathlens

#pragma once

#include "core/profile/counts/rows.h"
#include "core/profile/paths/name_hints.h"
#include "core/profile/values/distinct_texts.h"

namespace pathlens {

/// One value for each row, as a number: what might explain which paths the rows have.
struct Selector {
    /// The code of a row without a real value.
    static constexpr std::uint32_t absent = 0;

    PathId path{};
    NameHints hints;
    std::vector<std::string_view> values{{}}; ///< By code, trimmed.
    Array<std::uint32_t> codes;               ///< By row.

    [[nodiscard]] std::size_t valueCount() const { return values.size() - 1; }

    /// The values that only one row has. Their share of the rows is the chance that the next row brings a new value.
    [[nodiscard]] std::size_t singleCount() const;
};

/// Reads a path that has at most one value in a row. None if it has more than `maxValues` different ones.
[[nodiscard]] std::optional<Selector> readSelector(const Rows& rows, PathId path, std::size_t maxValues);

/// Reads the likeliest of the candidates, and returns those that have a few short values, the likeliest first.
[[nodiscard]] std::vector<Selector> readSelectors(const Rows& rows, std::vector<PathId> candidates, const Job& job);

/// Whether a path has values, and at most one in each row of the scope above it.
[[nodiscard]] bool isSingleValued(const Paths& paths, PathId path, PathId scope = Paths::record);

} // namespace pathlens

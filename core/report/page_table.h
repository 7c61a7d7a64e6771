#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The markup of the report's tables. Every text is escaped here.
namespace pathlens {

/// `style` is a class of page.css.
[[nodiscard]] std::string pageCell(std::string_view text, std::string_view style = {});
[[nodiscard]] std::string pageCountCell(std::uint64_t count);

/// A bar, and its share in figures.
[[nodiscard]] std::string pageShareCell(std::uint64_t part, std::uint64_t whole);

struct PageColumn {
    std::string heading;
    std::string_view style;
};

/// The `thead` of a table.
[[nodiscard]] std::string pageHead(const std::vector<PageColumn>& columns);

/// Each row is the markup of its cells. Without rows, it is the sentence `whenEmpty`.
[[nodiscard]] std::string pageTable(const std::vector<PageColumn>& columns, const std::vector<std::string>& rows,
                                    std::string_view whenEmpty = {});

} // namespace pathlens

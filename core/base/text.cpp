#include "core/base/text.h"

#include <fmt/format.h>

namespace pathlens {

std::string backslashed(std::string_view text, std::string_view special)
{
    std::string result;
    for (const char c : text) {
        if (c == '\\' || std::ranges::find(special, c) != special.end())
            result += '\\';
        result += c;
    }
    return result;
}

std::string formatCount(std::uint64_t count)
{
    return fmt::format("{}", fmt::group_digits(count));
}

std::string formatCount(std::uint64_t count, std::string_view singular, std::string_view plural)
{
    if (count != 1 && !plural.empty())
        return fmt::format("{} {}", formatCount(count), plural);
    return fmt::format("{} {}{}", formatCount(count), singular, count == 1 ? "" : "s");
}

std::string formatShare(std::uint64_t part, std::uint64_t whole)
{
    if (part == 0 || whole == 0)
        return "0%";
    if (part >= whole)
        return "100%";
    const double percent = 100.0 * static_cast<double>(part) / static_cast<double>(whole);
    if (percent < 0.1)
        return "<0.1%";
    if (percent > 99.9)
        return ">99.9%";
    return fmt::format("{:.{}f}%", percent, percent < 1 || percent > 99 ? 1 : 0);
}

} // namespace pathlens

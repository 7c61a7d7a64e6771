#include "core/base/text.h"

#include <fmt/format.h>

#include <bitset>

namespace pathlens {

std::string backslashed(std::string_view text, std::string_view special)
{
    std::string result;
    appendBackslashed(result, text, special);
    return result;
}

void appendBackslashed(std::string& out, std::string_view text, std::string_view special)
{
    std::bitset<256> isSpecial;
    isSpecial['\\'] = true;
    for (const char c : special)
        isSpecial[static_cast<unsigned char>(c)] = true;
    std::size_t done = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (isSpecial[static_cast<unsigned char>(text[at])]) {
            (out += text.substr(done, at - done)) += '\\';
            done = at;
        }
    }
    out += text.substr(done);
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

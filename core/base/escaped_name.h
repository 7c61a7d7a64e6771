#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pathlens {

/// "Order ID" for `Order_x0020_ID`, which is how databases and office programs write a character that an XML name
/// cannot hold. None for a name without such an escape.
[[nodiscard]] std::optional<std::string> unescapedName(std::string_view name);

} // namespace pathlens

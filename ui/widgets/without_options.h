#pragma once

#include <QString>

#include <string_view>

namespace pathlens::ui {

/// A message of the core for the window. Such a message says in words what to do, and then names the command line's
/// option in brackets, as in "Choose a deeper record (--record)". This drops those brackets.
[[nodiscard]] QString withoutOptions(std::string_view message);

} // namespace pathlens::ui

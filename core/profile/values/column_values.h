#pragma once

#include "core/tape/value.h"

#include <absl/functional/function_ref.h>

#include <cstdint>

namespace pathlens {

/// Takes a real value that is more than spaces, and how often it occurs. Returns whether to go on.
using ValueVisitor = absl::FunctionRef<bool(const Value& value, std::uint32_t count)>;

/// Shows a visitor the values of a column, as often as it is called.
using ColumnValues = absl::FunctionRef<void(ValueVisitor visit)>;

} // namespace pathlens

#pragma once

#include "ui/filters/share_tree.h"

namespace pathlens::ui {

/// Adds under `parent` each selector of a type, its values and what each brings, and then the alternatives. For any
/// thread.
void addVariantRows(ShareOutline& rows, Outline::Node parent, TypeId type, const Job& job);

} // namespace pathlens::ui

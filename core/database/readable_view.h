#pragma once

#include "core/model/model.h"

namespace pathlens {

/// A view as a person reads it. Its columns are those of all its parts: the key and the title, those that the analyst
/// has named, the rest of the data's own, and last those that Pathlens adds.
struct ReadableView {
    View view;
    std::uint32_t pinnedColumns = 0; ///< How many of the first are the key and the title.
};

/// `view` is one of the model's, and the first of its parts.
[[nodiscard]] ReadableView readableView(const Model& model, const View& view);

/// The columns that say in which unit a column's numbers are: that of an amount, and fields beside the number, such as
/// `weight_unit` or a price's `currency`.
[[nodiscard]] std::vector<std::uint32_t> unitColumnsOf(const Profile& profile, const View& view, std::uint32_t column);

/// Whether a column holds numbers, or is text only because of a few values that are none.
[[nodiscard]] bool canBeSummed(const Profile& profile, const View& view, const Column& column);

} // namespace pathlens

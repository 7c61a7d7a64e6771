#pragma once

#include "core/profile/variants/selector.h"

namespace pathlens {

/// The bits that it takes to say which `present` of `total` rows hold something.
[[nodiscard]] double presenceBits(std::uint32_t present, std::uint32_t total);

/// A path that is not in every one of its parents.
[[nodiscard]] inline bool isFeature(const Paths& paths, PathId path)
{
    return paths[path].parentCount < paths[paths[path].parent].nodeCount && !paths[path].namesPair;
}

/// The features below a scope, parent by parent.
struct Features {
    struct Family {
        PathId parent;
        std::vector<PathId> children;
    };

    Features(const Paths& paths, PathId scope);

    std::vector<Family> families;
    std::size_t count = 0;
    std::size_t nodeCount = 0;
};

/// A selector under some of whose values a feature all but never occurs, among the rows that hold its parent.
struct Split {
    TypeId type{};
    PathId feature{};
    std::size_t selector = 0;
    std::vector<std::uint32_t> included; ///< The codes under which it occurs.
    std::vector<std::uint32_t> excluded; ///< The other codes that these rows have, if there are few.
    std::uint32_t excludedCount = 0;
    std::uint32_t rows = 0;
    std::uint32_t matching = 0;
    std::uint32_t holding = 0;
    std::uint32_t exceptions = 0;
    double bits = 0;      ///< What knowing the selector saves in saying where the feature is, less its own cost.
    bool isExact = false; ///< Present under the included values always, and under the others never.

    [[nodiscard]] double rate() const { return static_cast<double>(holding) / matching; }

    /// Whether the selector's values have two rows each, on average. A value with one row is exact about anything.
    [[nodiscard]] bool valuesRecur() const { return (included.size() + excludedCount) * 2 <= rows + 1; }
};

/// Every split that `keep` accepts, for `allTypes` and, if there are several, each type; in the order of the families.
[[nodiscard]] std::vector<Split> findSplits(const Rows& rows, const Features& features,
                                            std::span<const Selector> selectors,
                                            const std::function<bool(const Split&)>& keep, const Job& job);

} // namespace pathlens

#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// The outermost path of a variant rule, and some records that hold it, in input order.
struct VariantPath {
    PathId path{};
    std::uint32_t pathsBelow = 0; ///< The paths under it, which follow the same rule.
    bool isWeak = false;
    std::vector<RecordIndex> records;
};

struct SelectorValue {
    std::string_view text; ///< Trimmed; it points into the tape. Empty where the selector has no value.
    std::vector<RecordIndex> records;
    std::vector<VariantPath> brings; ///< With the records that hold each under this value.
};

struct SelectorSummary {
    PathId selector{};
    PathId scope{};                      ///< `Paths::record`, or the list in whose items the selector is.
    std::vector<SelectorValue> values;   ///< The commonest first. "No value" is there only if it brings something.
    std::vector<VariantPath> exceptions; ///< With the records that hold each under another value than its rule names.
};

/// Siblings that exclude each other with no selector. The paths of one side come together.
struct AlternativeSides {
    std::vector<std::vector<VariantPath>> sides;
};

/// The variant rules of one type, turned around: from the selectors to what they decide.
struct VariantSummary {
    std::vector<SelectorSummary> selectors;
    std::vector<AlternativeSides> alternatives;
};

/// Whether a selector's trimmed value, or with an empty text its absence, meets a rule's condition.
[[nodiscard]] bool meetsCondition(const VariantRule& rule, std::string_view value);

/// Also takes `allTypes`.
[[nodiscard]] VariantSummary summarizeVariants(const Profile& profile, TypeId type, const Job& job = {});

} // namespace pathlens

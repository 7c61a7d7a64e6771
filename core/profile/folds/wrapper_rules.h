#pragma once

#include "core/profile/folds/fold_rule.h"

namespace pathlens {

// The rules for values that something is wrapped around. Each has a file of its own.

/// `<key>Maker</key><string>Acme</string>` becomes `Maker`.
[[nodiscard]] std::vector<Reshaping> findKeysBeforeValues(const FoldScan& scan);

/// `{"N": "12"}` becomes 12. Its place is `/`, for the whole input.
[[nodiscard]] std::vector<Reshaping> findTypedWrappers(const FoldScan& scan);

/// `{"string_value": null, "int_value": "12"}` becomes 12.
[[nodiscard]] std::vector<Reshaping> findValueSlots(const FoldScan& scan);

/// A text that is JSON or XML becomes that document.
[[nodiscard]] std::vector<Reshaping> findEmbeddedDocuments(const FoldScan& scan);

/// `{"index": {"_id": "7"}}` and the line after it become one record.
[[nodiscard]] std::vector<Reshaping> findActionLines(const FoldScan& scan);

} // namespace pathlens

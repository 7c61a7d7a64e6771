#include "core/profile/folds/fold_rule.h"

#include "core/profile/folds/wrapper_rules.h"

namespace pathlens {

std::span<const FoldRule> foldRules()
{
    static const std::vector<FoldRule> rules{
        {"action-lines", "actions, each with its document", findActionLines},
        {"key-then-value", "keys, each with its value", findKeysBeforeValues},
        {"typed-wrappers", "values without their type tags", findTypedWrappers},
        {"value-slots", "one value in place of its slots", findValueSlots},
        {"embedded-document", "a document inside a value", findEmbeddedDocuments},
    };
    return rules;
}

} // namespace pathlens

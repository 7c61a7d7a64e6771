#include "core/profile/folds/fold_rule.h"

#include "core/profile/folds/table_parts.h"
#include "core/profile/folds/wrapper_rules.h"

namespace pathlens {

std::span<const FoldRule> foldRules()
{
    static const std::vector<FoldRule> rules{
        {"column-list", "a table under its list of columns", findColumnLists},
        {"header-row", "a table under its header row", findHeaderRows},
        {"parallel-arrays", "a table with a list for each column", findParallelArrays},
        {"column-maps", "a table with a map for each column", findColumnMaps},
        {"action-lines", "actions, each with its document", findActionLines},
        {"key-then-value", "keys, each with its value", findKeysBeforeValues},
        {"typed-wrappers", "values without their type tags", findTypedWrappers},
        {"value-slots", "one value in place of its slots", findValueSlots},
        {"embedded-document", "a document inside a value", findEmbeddedDocuments},
    };
    return rules;
}

} // namespace pathlens

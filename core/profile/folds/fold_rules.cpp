#include "core/profile/folds/fold_rule.h"

namespace pathlens {

std::span<const FoldRule> foldRules()
{
    static const std::vector<FoldRule> rules{};
    return rules;
}

} // namespace pathlens

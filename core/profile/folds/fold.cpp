#include "core/profile/folds/fold.h"

namespace pathlens {

Settings withFoldSwitched(Settings settings, const Fold& fold)
{
    std::erase(settings.unfolded, fold.path);
    if (fold.kind == FoldKind::Map)
        std::erase(settings.maps, fold.path);
    else
        settings.pairs.erase(fold.path);

    if (fold.isApplied)
        settings.unfolded.push_back(fold.path);
    else if (fold.kind == FoldKind::Map)
        settings.maps.push_back(fold.path);
    else
        settings.pairs[fold.path] = fold.namePath;
    return settings;
}

} // namespace pathlens

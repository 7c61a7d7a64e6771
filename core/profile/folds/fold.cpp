#include "core/profile/folds/fold.h"

#include <fmt/format.h>

namespace pathlens {

std::string_view Fold::option() const
{
    return kind == FoldKind::Map ? "--map" : kind == FoldKind::Pairs ? "--pair" : "--fold";
}

std::string Fold::setting() const
{
    return kind == FoldKind::Map ? path : fmt::format("{}={}", path, kind == FoldKind::Pairs ? namePath : rule);
}

std::string Fold::description() const
{
    if (kind == FoldKind::Pairs)
        return fmt::format("{} by {}", path, namePath);
    return fmt::format("{} as {}", path, kind == FoldKind::Map ? "a map" : title);
}

bool isChosen(const Fold& fold, const Settings& settings)
{
    if (fold.kind != FoldKind::Pairs)
        return std::ranges::count(fold.kind == FoldKind::Map ? settings.maps : settings.reshapings, fold.setting()) !=
               0;
    const auto pair = settings.pairs.find(fold.path);
    return pair != settings.pairs.end() && pair->second == fold.namePath;
}

void choose(const Fold& fold, Settings& settings)
{
    if (fold.kind == FoldKind::Pairs)
        settings.pairs[fold.path] = fold.namePath;
    else
        (fold.kind == FoldKind::Map ? settings.maps : settings.reshapings).push_back(fold.setting());
}

Settings withFoldSwitched(Settings settings, const Fold& fold)
{
    // The records are others once the document is rewritten, and with them all paths.
    if (fold.kind == FoldKind::Reshaping)
        settings.forgetRecord();
    settings.unfold(fold.path);
    if (!fold.isApplied) {
        std::erase(settings.unfolded, fold.path);
        choose(fold, settings);
    }
    return settings;
}

} // namespace pathlens

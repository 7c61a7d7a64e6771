#include "core/profile/build_profile.h"
#include "core/profile/paths/path_key.h"
#include "core/profile/settled_settings.h"
#include "core/profile/variants/selector.h"
#include "core/project/statistics.h"

namespace pathlens {
namespace {

Settings settingsThatFit(const std::shared_ptr<const Tape>& tape, Settings settings, const Job& job)
{
    std::shared_ptr<const Profile> bare;
    try {
        Settings folds = settings;
        folds.key = folds.type = std::nullopt;
        folds.placeholders.clear();
        bare = profileWithWhatFits(tape, folds, job);
    } catch (const Error&) {
        settings.forgetRecord();
        settings.findsFolds = true;
        return settings;
    }
    settings.pairs = bare->settings.pairs;
    settings.maps = bare->settings.maps;
    for (std::optional<std::string>* setting : {&settings.key, &settings.type}) {
        if (!*setting || **setting == Settings::none || **setting == Settings::elementName)
            continue;
        // A pair's path is only there once it is folded, which `bare` has done.
        if (const std::optional<PathId> path = findSetting(*bare->pathIndex, **setting);
            !path || !isSingleValued(bare->paths(), *path))
            setting->reset();
    }
    return settings;
}

} // namespace

std::shared_ptr<const Profile> profileAsSettled(const std::shared_ptr<const Tape>& tape, const Settings& settled,
                                                const Job& job)
{
    try {
        return buildProfile(tape, settled, job);
    } catch (const Error&) {
        return buildProfile(tape, settingsThatFit(tape, settled, job), job);
    }
}

} // namespace pathlens

#include "core/profile/settled_settings.h"

#include "core/profile/build_profile.h"
#include "core/profile/paths/path_key.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathlens {

Settings settledSettings(const Profile& profile)
{
    Settings settings{.record = profile.record.chosen.setting,
                      .key = profile.key.chosen.setting,
                      .type = profile.type.chosen.setting,
                      .placeholders = profile.settings.placeholders,
                      .findsMeanings = profile.settings.findsMeanings};
    for (const Fold& fold : profile.folds) {
        if (fold.isApplied)
            choose(fold, settings);
    }
    // The envelope's maps lead to the records, and an outer map to those in it.
    std::ranges::stable_sort(settings.maps, {}, &std::string::size);
    return settings;
}

std::shared_ptr<const Profile> profileWithWhatFits(const std::shared_ptr<const Tape>& tape, const Settings& settled,
                                                   const Job& job)
{
    const std::string none(Settings::none);
    Settings settings{.record = settled.record, .key = none, .type = none, .findsFolds = false};
    settings.reshapings = settled.reshapings;
    settings.readsAsWritten = settled.readsAsWritten;
    settings.findsMeanings = settled.findsMeanings;
    std::shared_ptr<const Profile> profile = buildProfile(tape, settings, job);
    const auto rebuildIfChanged = [&] {
        if (settings != profile->settings)
            profile = buildProfile(tape, settings, job);
    };
    const auto hasValuesAt = [&](const std::string& text) {
        const std::optional<PathId> path = findSetting(*profile->pathIndex, text);
        return path && profile->paths()[*path].hasValues;
    };
    for (const std::string& map : settled.maps) {
        if (profile->paths().find(map) || profile->paths().find(map, Paths::envelope))
            settings.maps.push_back(map);
        rebuildIfChanged();
    }
    for (const auto& [list, name] : settled.pairs) {
        const std::string text = fmt::format("{}/{}", list, name);
        const std::optional<PathId> inEnvelope =
            profile->paths().find(list) ? std::nullopt : profile->paths().find(text, Paths::envelope);
        if (inEnvelope ? profile->paths()[*inEnvelope].hasValues : hasValuesAt(text))
            settings.pairs[list] = name;
    }
    rebuildIfChanged();
    if (hasValuesAt(settled.key.value_or(none)) && settled.key != none)
        settings.key = settled.key;
    if (settled.type == Settings::elementName || (hasValuesAt(settled.type.value_or(none)) && settled.type != none))
        settings.type = settled.type;
    settings.placeholders = settled.placeholders;
    rebuildIfChanged();
    return profile;
}

} // namespace pathlens

#include "core/profile/attribute_settings.h"

#include "core/profile/guesses/captions.h"
#include "core/profile/paths/path_key.h"

#include <algorithm>
#include <map>

namespace pathlens {
namespace {

/// `changes` has an entry for each key that gets one, and none for a key that loses its own.
template <typename Entry>
void replaceByKey(std::vector<Entry>& entries, const std::map<std::string, std::optional<Entry>>& changes)
{
    std::erase_if(entries, [&](const Entry& entry) { return changes.contains(entry.key); });
    for (const auto& change : changes) {
        if (const std::optional<Entry>& entry = change.second)
            entries.push_back(*entry);
    }
    std::ranges::stable_sort(
        entries, {}, [](const Entry& entry) { return std::pair(entry.key.empty(), std::string_view(entry.key)); });
}

std::optional<PathText> entryFor(const AttributeEdit& edit, const std::string& text)
{
    return text.empty() ? std::nullopt : std::optional(PathText{edit.path, text, edit.key});
}

} // namespace

AttributeEdit editOf(const Profile& profile, PathId path)
{
    return {.path = std::string(profile.paths()[path].text), .key = keyOf(*profile.pathIndex, path).text()};
}

AttributeSettings edited(AttributeSettings settings, std::span<const AttributeEdit> edits)
{
    std::map<std::string, std::optional<PathText>> labels;
    std::map<std::string, std::optional<PathText>> descriptions;
    std::map<std::string, std::optional<Cast>> casts;
    for (const AttributeEdit& edit : edits) {
        if (edit.name)
            labels[edit.key] = entryFor(edit, tidyName(*edit.name));
        if (edit.description)
            descriptions[edit.key] = entryFor(edit, tidyDescription(*edit.description));
        if (edit.type) {
            casts[edit.key] =
                *edit.type == DataType::Group ? std::nullopt : std::optional(Cast{edit.path, *edit.type, edit.key});
        }
    }
    replaceByKey(settings.labels, labels);
    replaceByKey(settings.descriptions, descriptions);
    if (!casts.empty())
        replaceByKey(settings.casts, casts);
    return settings;
}

} // namespace pathlens

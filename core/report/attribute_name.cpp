#include "core/report/attribute_name.h"

#include "core/base/text_table.h"
#include "core/profile/paths/pair_value.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathlens {
namespace {

constexpr std::size_t widestStepInSentence = 60;

std::string stepInWords(const Profile& profile, const Disclosure& shown, PathId id)
{
    const Path& path = profile.paths()[id];
    if (const std::string_view name = shownName(profile, shown, id); !name.empty())
        return excerptText(name, widestStepInSentence);
    if (path.kind != StepKind::Pair || shown.step(id) != path.step)
        return excerptText(shown.step(id), widestStepInSentence);
    return fmt::format("{} “{}”", excerptText(path.step.substr(0, path.step.find('[')), widestStepInSentence),
                       excerptText(path.pairName, widestStepInSentence));
}

/// Whether another path has the same steps as this one, from `first` on.
bool hasNamesake(const Paths& paths, PathId path, PathId first)
{
    const std::string_view ending = paths[path].text.substr(paths[paths[first].parent].text.size());
    return std::ranges::any_of(paths.inTreeOrder(),
                               [&](PathId other) { return other != path && paths[other].text.ends_with(ending); });
}

} // namespace

std::string_view shownName(const Profile& profile, const Disclosure& shown, PathId path)
{
    const std::string& own = profile.captionOf(path).name;
    return own.empty() ? shown.label(profile.paths()[path].label) : std::string_view(own);
}

std::string attributeName(const Profile& profile, const Disclosure& shown, PathId path)
{
    const Paths& paths = profile.paths();
    if (const std::string& own = profile.captionOf(path).name; !own.empty())
        return own;
    if (paths[path].depth == 0)
        return "the record's own text";
    const PathId last = isValueChild(*profile.pathIndex, path) ? paths[path].parent : path;
    std::string name = stepInWords(profile, shown, last);
    for (PathId first = last; paths[first].depth > 1;) {
        const bool saysLittle = first == last && paths[last].kind != StepKind::Pair;
        if (!saysLittle && !hasNamesake(paths, last, first))
            break;
        first = paths[first].parent;
        name.insert(0, stepInWords(profile, shown, first) + '/');
    }
    return name;
}

Phrase attributePhrase(const Profile& profile, const Disclosure& shown, PathId path)
{
    return {attributeName(profile, shown, path), Destination{.shows = Destination::Shows::Attributes, .path = path}};
}

std::string typeInSentence(const Disclosure& shown, TypeId type)
{
    return excerptText(shown.type(type), widestStepInSentence);
}

} // namespace pathlens

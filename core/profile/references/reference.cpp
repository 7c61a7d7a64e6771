#include "core/profile/references/reference.h"

#include "core/base/text.h"
#include "core/profile/counts/frequency.h"
#include "core/profile/paths/path_index.h"

#include <fmt/format.h>

#include <algorithm>

namespace pathlens {

bool Reference::hasNames(const Paths& paths) const
{
    return !namePaths.empty() && std::ranges::all_of(namePaths, [&](PathId id) { return paths[id].nodeCount != 0; });
}

const Referent* Reference::referentOf(std::string_view text) const
{
    const auto found = referents.find(trimmed(text));
    return found != referents.end() ? &found->second : nullptr;
}

std::string_view Reference::nameOf(std::string_view text) const
{
    const Referent* referent = referentOf(text);
    return referent != nullptr ? referent->name : std::string_view();
}

std::string_view Reference::labelOf(std::string_view text) const
{
    const Referent* referent = referentOf(text);
    return referent != nullptr && !referent->label.empty() ? referent->label : text;
}

std::span<const Reference> referencesOf(const Guesses& guesses)
{
    return guesses.references ? std::span<const Reference>(*guesses.references) : std::span<const Reference>();
}

const Reference* referenceAt(const Guesses& guesses, PathId path)
{
    const std::span<const Reference> all = referencesOf(guesses);
    const auto found = std::ranges::lower_bound(all, path, {}, &Reference::path);
    return found != all.end() && found->path == path ? &*found : nullptr;
}

std::string_view shownValue(const Guesses& guesses, PathId path, std::string_view text)
{
    const Reference* reference = referenceAt(guesses, path);
    return reference != nullptr ? reference->labelOf(text) : text;
}

std::string describeTarget(const Paths& paths, const Reference& reference)
{
    return fmt::format("refers to {}", paths[reference.targets.front()].text);
}

ReferenceCounts countMatches(const Profile& profile, const Reference& reference)
{
    ReferenceCounts counts;
    for (const Frequency& frequency : frequencies(profile, allTypes, reference.path)) {
        if (const Referent* referent = reference.referentOf(frequency.value.text)) {
            counts.matched += referent->match == Referent::Match::Found ? frequency.count : 0;
            counts.unmatched += referent->match == Referent::Match::Missing ? frequency.count : 0;
        }
    }
    return counts;
}

std::string_view writtenTypeName(const Profile& profile, TypeId type)
{
    const std::string_view name = profile.types[type].name;
    const Reference* reference = profile.typePath ? referenceAt(profile, *profile.typePath) : nullptr;
    if (reference == nullptr || profile.records(type).empty())
        return name;
    const std::optional<NodeId> node = profile.pathIndex->firstNode(reference->path, profile.records(type).front());
    const std::string_view text = node ? trimmed(profile.pathIndex->value(reference->path, *node).text) : "";
    return text.empty() ? name : text;
}

} // namespace pathlens

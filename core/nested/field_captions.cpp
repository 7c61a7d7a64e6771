#include "core/nested/field_captions.h"

#include "core/model/column_captions.h"

#include <algorithm>

namespace pathlens {
namespace {

std::optional<PathId> onlyPathOf(const Profile& profile, const NestedField& field)
{
    if (profile.captions.empty() || field.kind != FieldKind::Named || field.paths.size() != 1)
        return std::nullopt;
    const auto isPair = [&profile](PathId step) { return profile.paths()[step].kind == StepKind::Pair; };
    return std::ranges::any_of(profile.paths().steps(field.paths.front()), isPair) ? std::nullopt
                                                                                   : std::optional(field.paths.front());
}

} // namespace

std::string descriptionOf(const Profile& profile, const NestedField& field)
{
    const std::optional<PathId> path = onlyPathOf(profile, field);
    return path ? profile.captionOf(*path).description : "";
}

void forNamedFields(const Profile& profile, NestedField& parent,
                    const std::function<void(NestedField&, const std::string&)>& visit)
{
    for (NestedField& field : parent.fields) {
        const std::optional<PathId> path = onlyPathOf(profile, field);
        if (const std::string name = path ? plainNameOf(profile, *path) : ""; !name.empty())
            visit(field, name);
        forNamedFields(profile, field, visit);
    }
}

void takeAnalystsNames(const Profile& profile, NestedField& root)
{
    forNamedFields(profile, root, [](NestedField& field, const std::string& name) { field.name = name; });
}

} // namespace pathlens

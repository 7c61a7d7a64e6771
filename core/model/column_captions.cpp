#include "core/model/column_captions.h"

#include "core/model/derived_columns.h"
#include "core/model/path_words.h"

#include <fmt/format.h>

namespace pathlens {

std::string_view labelOf(const Profile& profile, PathId path)
{
    const Paths& paths = profile.paths();
    PathId owner = path;
    while (profile.shownLabel(owner).empty() && paths[owner].depth > 0 && paths[owner].kind != StepKind::Pair)
        owner = paths[owner].parent;
    const bool isNamed =
        (owner == path || paths[owner].kind == StepKind::Pair) && !profile.captionOf(owner).name.empty();
    return isNamed ? profile.captionOf(owner).name : labelOf(paths, path);
}

std::string plainNameOf(const Profile& profile, PathId path)
{
    return sqlWord(profile.captionOf(path).name);
}

void addCaptions(View& view, const Profile& profile, const PathWords& words)
{
    if (profile.captions.empty() || view.kind == ViewKind::Pairs)
        return;
    for (Column& column : view.columns) {
        if (column.role != ColumnRole::Value && column.role != ColumnRole::Envelope)
            continue;
        if (column.derivation == Derivation::None)
            column.description = words.textFor(column.path, &Caption::description);
        const std::string& name = words.textFor(column.path, &Caption::name);
        column.isNamed = !name.empty();
        if (!column.isNamed)
            continue;
        column.label = column.ordinal ? fmt::format("{} {}", name, *column.ordinal) : name;
        if (column.derivation != Derivation::None)
            column.label.append(" ").append(suffixOf(column.derivation).substr(1));
    }
}

} // namespace pathlens

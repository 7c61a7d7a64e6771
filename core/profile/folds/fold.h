#pragma once

#include "core/profile/paths/paths.h"
#include "core/profile/paths/settings.h"

namespace pathlens {

enum class FoldKind : std::uint8_t { Map, Pairs };

/// A map or a list of pairs: folded, or offered for folding.
struct Fold {
    FoldKind kind = FoldKind::Pairs;
    bool isApplied = false;
    bool inEnvelope = false;
    std::string path;      ///< The group or the list, spelled without predicates: `/datafield/subfield`.
    std::string namePath;  ///< For pairs, from the item: `FTEMPLATE/FT_ID`.
    std::string labelPath; ///< The same for the label, if there is one.
    std::string reason;    ///< A clause for the analyst: "41 names, each with a value".

    /// If applied, the paths that it made: one Pair for each name under each parent, or a Member for each parent.
    std::vector<PathId> paths;

    std::vector<NameId> name; ///< `namePath` as a route of names.

    /// Routes of names from an item. The value is at the first route that has one; an empty route is the item's text.
    std::vector<std::vector<NameId>> values;
    std::optional<std::vector<NameId>> unit;
    std::optional<std::vector<NameId>> language;
};

/// The settings that switch one fold on if it is off, and off if it is on.
[[nodiscard]] Settings withFoldSwitched(Settings settings, const Fold& fold);

} // namespace pathlens

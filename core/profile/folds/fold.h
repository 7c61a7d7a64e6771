#pragma once

#include "core/profile/paths/paths.h"
#include "core/profile/paths/settings.h"

namespace pathlens {

/// Maps and pairs are kinds of step in a path. A reshaping is the work of a `FoldRule`, and leaves plain steps.
enum class FoldKind : std::uint8_t { Map, Pairs, Reshaping };

/// A fold that is applied, or only offered.
struct Fold {
    FoldKind kind = FoldKind::Pairs;
    bool isApplied = false;
    bool inEnvelope = false;
    std::string path;      ///< The group or the list, spelled without predicates: `/datafield/subfield`, or `//rows`.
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

    std::string_view rule; ///< For a reshaping: the name and the title of its rule.
    std::string_view title;

    /// What switches it on: the option, and the option's value as `Settings` has it.
    [[nodiscard]] std::string_view option() const;
    [[nodiscard]] std::string setting() const;

    /// "/param by @name", "//rows as a table under its header row".
    [[nodiscard]] std::string description() const;
};

/// Whether settings name a fold as one to apply.
[[nodiscard]] bool isChosen(const Fold& fold, const Settings& settings);

/// Makes settings name a fold as one to apply.
void choose(const Fold& fold, Settings& settings);

/// The settings that switch one fold on if it is off, and off if it is on.
[[nodiscard]] Settings withFoldSwitched(Settings settings, const Fold& fold);

} // namespace pathlens

#pragma once

#include "core/profile/paths/paths.h"
#include "core/profile/paths/record_pattern.h"
#include "core/tape/tape.h"

#include <map>
#include <set>

namespace pathlens {

/// A path as bare names, which stays the same whichever pairs are folded along it.
struct NamePath {
    /// Stands for the `*` of a map.
    static constexpr NameId anyMember{0xFFFFFFFF};

    bool inEnvelope = false;
    std::vector<NameId> names;

    auto operator<=>(const NamePath&) const = default;
};

/// For `Paths`, and for their draft.
[[nodiscard]] NamePath namePathOf(const auto& paths, PathId path)
{
    NamePath namePath{paths[path].inEnvelope, std::vector<NameId>(paths[path].depth)};
    for (auto name = namePath.names.rbegin(); name != namePath.names.rend(); ++name, path = paths[path].parent)
        *name = paths[path].kind == StepKind::Member ? NamePath::anyMember : paths[path].name;
    return namePath;
}

/// Where each item of a list says what it is. Both routes start at the item.
struct PairFold {
    std::vector<NameId> name;
    std::vector<NameId> label;       ///< Empty with no label.
    bool labelIsFixed = false;       ///< A name always has the same label, so that the label needs no column.
    std::vector<NameId> bookkeeping; ///< The children that only number or place an item.
};

/// How to interpret a tape.
struct Interpretation {
    std::optional<RecordPattern> record; ///< With none, everything is envelope.
    std::set<NamePath> maps;             ///< The groups whose member names are data.
    std::map<NamePath, PairFold> pairs;  ///< The lists whose items are named by a value.
};

/// The first node at the end of a route of names below `from`.
[[nodiscard]] inline std::optional<NodeId> descend(const Tape& tape, NodeId from, std::span<const NameId> names)
{
    for (const NameId name : names) {
        const NodeId end = tape[from].end;
        for (++from; from < end && tape[from].name() != name;)
            from = tape[from].end;
        if (from == end)
            return std::nullopt;
    }
    return from;
}

} // namespace pathlens

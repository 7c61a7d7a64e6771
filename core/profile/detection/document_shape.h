#pragma once

#include "core/profile/paths/name_hints.h"
#include "core/profile/paths/path_scan.h"

namespace pathlens {

/// What the record finder asks about the paths of documents that have no records yet. The questions that are not
/// `const` read values: the first costs a pass over the tape and takes the scan's `pathOf` away, so ask them last.
class DocumentShape {
public:
    DocumentShape(std::shared_ptr<const Tape> tape, PathScan& scan, const Job& job);

    [[nodiscard]] const Paths& paths() const { return m_scan->paths; }
    [[nodiscard]] const Path& operator[](PathId id) const { return paths()[id]; }
    [[nodiscard]] std::string_view nameOf(PathId id) const { return m_tape->names()[paths()[id].name].local; }
    [[nodiscard]] NameHints hints(PathId id) const { return hintsOf(paths(), m_tape->names(), id); }

    [[nodiscard]] bool isJson() const { return m_tape->size() != 0 && m_tape->isQuoted(0); }
    /// Whether the documents are the items of an array.
    [[nodiscard]] bool isTopLevelArray() const { return m_tape->size() != 0 && (*m_tape)[0].has(Node::inArray); }

    /// The records that a path would give.
    [[nodiscard]] double records(PathId id) const { return m_scan->recordCounts[id]; }
    /// The values at and below a path.
    [[nodiscard]] double values(PathId id) const { return m_values[id]; }
    /// The same without those of an inline schema, which describes the data and is none of it.
    [[nodiscard]] double weight(PathId id) const { return m_weights[id]; }
    [[nodiscard]] PathId heaviest(std::span<const PathId> paths) const;

    /// A header, or an inline schema.
    [[nodiscard]] bool isPreamble(PathId id) const { return hints(id).isHeader || isInSchema(id); }
    [[nodiscard]] bool isInSchema(PathId id) const { return m_weights[id] == 0 && m_values[id] != 0; }

    /// Whether anything below a path has a name.
    [[nodiscard]] bool hasFields(PathId id) const;

    /// The share of what the second group holds that has a name which the first one holds too.
    [[nodiscard]] double likeness(PathId first, PathId second) const;
    /// Whether that is most of it.
    [[nodiscard]] bool resembles(PathId first, PathId second) const;

    /// Whether each instance of the group has one value of this child, and the child is named like an identifier or
    /// a name.
    [[nodiscard]] bool couldIdentify(PathId child) const;
    /// Whether such a child tells the instances apart.
    [[nodiscard]] bool hasIdentifier(PathId group, std::optional<PathId> except = std::nullopt);

    /// Whether, under one parent, either name comes back after the other.
    [[nodiscard]] bool isMixedWith(PathId first, PathId second);
    /// Whether the first value of one path is among those of another.
    [[nodiscard]] bool startsWithValueOf(PathId path, PathId other);
    /// Whether the items of a list clearly are name/value pairs.
    [[nodiscard]] bool arePairs(PathId items);

private:
    [[nodiscard]] bool isInlineSchema(PathId id) const;
    [[nodiscard]] bool hasVariedValues(PathId path);
    const PathIndex& indexed();

    std::shared_ptr<const Tape> m_tape;
    PathScan* m_scan;
    const Job* m_job;
    IdVector<PathId, double> m_values;
    IdVector<PathId, double> m_weights;
    std::shared_ptr<const PathIndex> m_indexed;
};

} // namespace pathlens

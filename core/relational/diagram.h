#pragma once

#include "core/relational/relational.h"

#include <QList>
#include <QRectF>

// The entity-relationship diagram. Graphviz's `dot` lays it out, as a process: its licence does not allow linking.
namespace pathlens {

/// A box shows no more columns than this, and says how many it leaves out.
inline constexpr std::size_t mostColumnsInBox = 24;

/// "PK", "FK", "REF" for the ids of another table's rows, or nothing.
[[nodiscard]] std::string_view keyMark(const RelationalColumn& column);

/// A table, and one whose rows hold its rows or are referred to by them.
struct Relation {
    TableId parent{};
    TableId child{};
    bool isReference = false;
    bool repeats = false;

    auto operator<=>(const Relation&) const = default;
};

[[nodiscard]] std::vector<Relation> relationsOf(const RelationalModel& model);

/// The diagram in Graphviz's language. A box counts the columns that it leaves out.
[[nodiscard]] std::string diagramSource(const RelationalModel& model, std::size_t mostColumns = SIZE_MAX);

/// The same as an image, with as many columns as Graphviz can draw. `format` is "svg" or "png". Throws Error if `dot`
/// is missing or fails.
[[nodiscard]] std::string drawDiagram(const RelationalModel& model, const std::string& format, const Job& job = {});

struct DiagramLayout {
    struct Edge {
        Relation relation;
        QList<QPointF> curve; ///< The control points of cubic pieces, from parent to child.
    };

    IdVector<TableId, QRectF> boxes;
    std::vector<Edge> edges;
};

/// Places boxes of the given sizes, for a view that paints them itself. Throws as `drawDiagram` does.
[[nodiscard]] DiagramLayout layOutDiagram(const RelationalModel& model, const IdVector<TableId, QSizeF>& sizes,
                                          const Job& job = {});

/// The profile's path for one that starts at the document, as a table or column names it.
[[nodiscard]] std::optional<PathId> findDocumentPath(const Profile& profile, std::string_view path);

} // namespace pathlens

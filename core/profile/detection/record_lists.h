#pragma once

#include "core/profile/detection/document_shape.h"
#include "core/profile/guesses/guesses.h"

namespace pathlens {

/// A record's instances.
struct RecordList {
    enum class Form : std::uint8_t {
        Plain,     ///< Those of one path, or of several that lie side by side or under sibling wrappers.
        Recursive, ///< Those of one path, and those of its name that they contain.
        Scattered, ///< Those of one name, wherever they are.
    };

    std::vector<PathId> paths;
    Form form = Form::Plain;
    double records = 0;
    double weight = 0; ///< As `DocumentShape::weight`.
};

[[nodiscard]] RecordList plainList(const DocumentShape& shape, std::vector<PathId> paths);

/// Each document: the JSON values at the top, or the XML roots.
[[nodiscard]] RecordList documentList(const DocumentShape& shape);

/// The instances of a path, with those of the same name that they contain, if those are of the same make.
[[nodiscard]] RecordList listAt(const DocumentShape& shape, PathId id);

/// The XML children that are records side by side: they are of one make, or come in mixed order. It may have no path.
[[nodiscard]] RecordList siblingsUnder(DocumentShape& shape, PathId parent);

/// A list together with those of similar things beside it: under sibling wrappers, or in sibling arrays.
[[nodiscard]] RecordList withSimilarLists(DocumentShape& shape, PathId items);

/// Where most of what a path holds is a hierarchy whose every level is a thin frame around one thing: those things.
[[nodiscard]] std::optional<RecordList> thingsInHierarchy(const DocumentShape& shape, PathId outer);

[[nodiscard]] Candidate describeList(const DocumentShape& shape, const RecordList& list);

} // namespace pathlens

#pragma once

#include "core/profile/paths/paths.h"
#include "core/profile/paths/record_index.h"
#include "core/tape/serialize.h"

namespace pathlens::ui {

/// A record as the viewer shows it: indented, in its file's format, and of a bounded size.
struct RecordText {
    std::string text;
    Format format = Format::Xml;
    std::vector<NodeSpan> marks; ///< The occurrences of the path, in the order of the text.
    std::size_t focus = 0;       ///< Where the chosen one starts, or else their nearest ancestor.
    NodeId focusNode = 0;
    bool hasPath = false;
    bool isShortened = false; ///< Only the record's start and the surroundings of the path are there.
};

/// `node` is the occurrence of the path to go to, if the record has any. The records inside the record are left out.
/// For any thread.
[[nodiscard]] RecordText recordText(const PathIndex& pathIndex, RecordIndex record, std::optional<PathId> path,
                                    std::optional<NodeId> node);

} // namespace pathlens::ui

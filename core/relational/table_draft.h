#pragma once

#include "core/model/namer.h"
#include "core/relational/shape_graph.h"

namespace pathlens {

inline constexpr std::size_t maxTableWords = 16;
inline constexpr std::uint32_t longestKeyword = 16;

/// What is known of a table while it has its values' columns, but neither names nor keys.
struct TableDraft {
    NodeShapeId shape{};
    std::vector<NameRequest::Word> words; ///< The last steps of its path.
    std::size_t fewestWords = 1;
    bool holdsRecords = false;
    std::vector<NameRequest> requests; ///< By column.
    std::vector<SpotId> spots;         ///< Those with a column.
    std::vector<TableId> below;
    std::string shownPath; ///< Its path, with the prefixes that tell namesakes apart. Empty for a JSON document.
};

[[nodiscard]] RelationalColumn wordsColumn(std::string name, TableColumnRole role, bool isRequired,
                                           std::size_t maxBytes, std::string comment);

/// What a step adds to the name of a table or column.
[[nodiscard]] std::string wordOfStep(const KeyStep& step);

/// A path from the document, for one from a table's row.
[[nodiscard]] std::string wholePath(const RelationalTable& table, const std::string& path);

/// Names the tables and their columns, puts the key columns in front, and adds the overflow table.
void finishTables(RelationalModel& model, IdVector<TableId, TableDraft> drafts, const ShapeGraph& graph);

/// A namer without the names that no table can have for a column of its own.
[[nodiscard]] Namer tableColumnNamer();

} // namespace pathlens

#pragma once

#include "core/profile/counts/profile.h"
#include "core/profile/paths/path_key.h"
#include "core/relational/relational_options.h"

namespace pathlens {

struct Xsd;

/// A position in `RelationalModel::tables`.
enum class TableId : std::uint32_t {};

/// A position in `RelationalModel::spots`.
enum class SpotId : std::uint32_t {};

enum class TableColumnRole : std::uint8_t {
    RowId,    ///< The primary key, and always the first column.
    ParentId, ///< The row that holds this one. It is a foreign key if it has `references`.
    Origin,   ///< In a table that is fed from several spots: the `NodePlacement::origin` of the row's.
    Ordinal,  ///< The position among the siblings of one name, a map's members, or the documents. From 1.
    RecordId,
    Source, ///< A document's file.
    MapKey,
    Value,
    ValueKind, ///< `null`, `empty`, `number` and so on, where the value's column cannot tell. Else NULL.
    Overflow   ///< See `OverflowColumn`.
};

/// The columns of the overflow table, in order. `Path` leads from the row `OwnerId` of `Table` to the value. With no
/// table, it starts above the document whose number is `OwnerId`.
enum class OverflowColumn : std::uint8_t { RowId, RecordId, Table, OwnerId, Path, Kind, Value, Reason, Source, Line };

struct RelationalColumn {
    std::string name;
    TableColumnRole role = TableColumnRole::Value;
    /// Never Group. Every cell fits its digits and its `maxBytes`, which is 0 where no length is known.
    ColumnType type;
    Kind kind = Kind::Text;  ///< Of a Value, unless a ValueKind or the overflow table says otherwise.
    bool isRequired = false; ///< NOT NULL.
    std::optional<TableId> references;
    std::vector<TableId> pointsTo; ///< Of a Value that holds the ids of these tables' rows. No constraint says so.

    std::string path;                       ///< Of a Value, ValueKind or MapKey, from the document; see `mappingOf`.
    std::string shownPath;                  ///< The same with the prefixes that tell namesakes apart, if it has any.
    std::string comment;                    ///< Its path or purpose, with what the XSD says.
    std::string declaredType;               ///< The XSD's name for the type, if the type comes from there.
    std::optional<std::uint32_t> maxLength; ///< As declared, in characters.
    std::vector<std::string> enumeration;   ///< As declared. Every cell of a text column is one of them.
    bool isUndeclared = false;              ///< The data has it, and the XSD does not.
    /// Where its path has since become a list, and moved to another table: the way from the row to the first item.
    std::vector<KeyStep> firstItem;
};

/// Where the nodes of one path go. Each table has a tree of spots, whose root is the row's own node.
struct NodePlacement {
    KeyStep step;    ///< Not set for a root.
    TableId table{}; ///< Whose tree it is in. Not set for `RelationalModel::top` and its children.
    std::vector<SpotId> children;
    std::optional<std::uint32_t> valueColumn;
    std::optional<std::uint32_t> kindColumn;

    std::optional<TableId> target; ///< Its nodes are rows of that table, and it has no children.
    bool repeats = false;          ///< With a target: a parent may hold several.
    std::string origin;            ///< With a target: its table's name, and its path from that table's row.
};

struct RelationalTable {
    std::string name;
    std::string path; ///< From the document; the shortest, if there are several.
    std::string comment;
    std::vector<RelationalColumn> columns; ///< Values and their kinds come last.
    std::uint32_t keyColumns = 0;          ///< How many come before them.
    SpotId root{};
    std::vector<SpotId> feeds;  ///< The spots that have it as their target.
    std::uint64_t rowCount = 0; ///< In the input that the model was built with.
    bool isRecursive = false;   ///< Its rows can lie below its own rows, directly or by way of other tables.
    bool isUndeclared = false;
};

/// Tables with keys, and the way from a document into them. It is plain data, and refers to no input.
///
/// A table comes after the one that first leads to it. Shared tables can also refer to later ones, and recursive ones
/// in a circle, so foreign keys are best added once the rows are in.
struct RelationalModel {
    static constexpr SpotId top{0}; ///< Above the documents. All its children have a target.

    ModelSource source = ModelSource::Data;
    IdVector<TableId, RelationalTable> tables; ///< The last is the overflow table.
    IdVector<SpotId, NodePlacement> spots;
    std::vector<std::string> notes; ///< Sentences for the summary.

    [[nodiscard]] IdRange<TableId> tableIds() const { return IdRange<TableId>(tables.size()); }
    [[nodiscard]] TableId overflow() const { return static_cast<TableId>(tables.size() - 1); }
};

/// Either input may be null. With `ModelSource::Xsd`, a profile only settles what the XSD leaves open, and lifts a NOT
/// NULL that the data breaks. Throws Error if the source needs an input that is missing.
[[nodiscard]] std::shared_ptr<const RelationalModel> buildRelationalModel(const Profile* profile, const Xsd* xsd,
                                                                          const RelationalOptions& options = {},
                                                                          const Job& job = {});

/// The source-to-target map: a row of titles, and then one row for each column.
[[nodiscard]] std::vector<std::vector<std::string>> mappingOf(const RelationalModel& model);

} // namespace pathlens

#pragma once

#include "core/model/model.h"
#include "core/nested/shape.h"
#include "core/relational/relational.h"

#include <nlohmann/json_fwd.hpp>

namespace pathlens {

struct FrozenColumn {
    std::string name;
    ColumnRole role = ColumnRole::Value;
    std::string indexedPath;
    std::optional<SchemaId> node; ///< What it shows; in a long view, unfolded. None for a column without a path.
    std::string path;             ///< Only from a project of format 1: the text by which it finds its node.
    std::optional<std::uint32_t> ordinal;
    ColumnType type;
    Derivation derivation = Derivation::None;
};

/// A view before any target splits it into parts.
struct FrozenView {
    std::string name;
    ViewKind kind = ViewKind::Records;
    std::optional<std::string> type; ///< None for all types.
    std::optional<SchemaId> node;    ///< Its rows; for a long view, its `View::subject`, unfolded.
    std::string rowPath;             ///< The text of that.
    std::uint32_t identifyingColumns = 0;
    std::vector<FrozenColumn> columns;
};

/// A column that the tables of an earlier version lack, or have in a narrower form.
struct EvolvedColumn {
    std::string table; ///< Empty for the nested table.
    std::string column;
    bool isAdded = false;
    bool isWidened = false;
    bool isLifted = false; ///< It was NOT NULL.
};

/// What the views of the route `tables` remember of earlier deliveries, whose records they still show. Each entry goes
/// by a digest of the view, column or fold that it is about.
struct TableViewFacts {
    std::map<std::string, std::vector<std::vector<KeyStep>>> routes; ///< Where a fold has its names, values and units.
    std::set<std::string> marks; ///< What some delivery has needed beside the tables' own columns.
    bool countsTime = false;     ///< The timestamps are revision numbers.

    bool operator==(const TableViewFacts&) const = default;
};

/// The schema that every delivery of a project is read with, and what each route has made of it in the database: the
/// names of its views, tables or fields, and the types that they were created with. A route's part is frozen by its
/// first export. Plain data, which refers to no input.
struct FrozenModel {
    std::uint32_t version = 1; ///< Counts the evolutions.
    std::string databaseName;  ///< For the commands that an export prints: that of the first export's input.
    Schema schema;
    std::vector<FrozenView> views;
    /// False for views that were frozen when `v_all` had only the shared columns and no lists, until they evolve.
    bool viewsSpanTypes = false;
    std::optional<RelationalModel> tables;
    TableViewFacts tableViews;
    std::optional<NestedField> nested;
    std::vector<EvolvedColumn> evolved; ///< Since the first version.
};

/// `frozenModelFromJson` throws Error for damage.
[[nodiscard]] nlohmann::json toJson(const FrozenModel& model);
[[nodiscard]] FrozenModel frozenModelFromJson(const nlohmann::json& json);

} // namespace pathlens

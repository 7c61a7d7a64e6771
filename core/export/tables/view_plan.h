#pragma once

#include "core/export/plan/frozen_model.h"
#include "core/export/tables/table_ways.h"

namespace pathlens {

/// A column of a table, as it is reached from a view's row.
struct CellSource {
    std::size_t from = 0; ///< After so many of the arm's hops.
    std::vector<Hop> hops;
    TableId table{};
    std::uint32_t column = 0;
    std::size_t route = 0; ///< Which of `ColumnPlan::routes` it is for.
    bool isCurrent = true; ///< As `TableWay::isCurrent`.
};

struct ArmCell {
    std::vector<CellSource> sources;       ///< The first that has a value gives it.
    std::optional<std::size_t> countedHop; ///< For an ordinal: the hop whose rows it counts.
    bool isOnlyItem = false;               ///< For an ordinal: these rows are from before the list was one.
};

/// A condition on the rows of an arm.
struct RowTest {
    std::size_t from = 0;
    std::vector<Hop> hops;         ///< That they lead to a row. Without any:
    std::vector<CellSource> cells; ///< that one of these has a value.
    bool isWanted = true;
};

/// One SELECT of a view: the rows that one way leads to from one table of records.
struct Arm {
    TableId records{};
    std::vector<Hop> hops;
    std::vector<RowTest> tests;
    std::vector<ArmCell> cells; ///< By column.
    bool isMain = false;        ///< The first for its table, with the rows that this delivery has there.
};

struct ColumnPlan {
    std::string key;              ///< Its `cell_key`, the same in every delivery.
    std::vector<KeySteps> routes; ///< From the record, or for a value of the envelope from the document.
    bool trims = false;
    bool skipsEmpty = false; ///< An empty text counts as none.

    /// The key of the cells that are NULL, though the tables have a value.
    [[nodiscard]] std::string blankKey() const;
};

/// A view before it is split into parts, in the terms of the tables.
struct TableViewPlan {
    std::optional<std::string> type; ///< None for all.
    std::string key;                 ///< Marks each row that `view_cell` holds whole.
    KeySteps row;
    std::vector<Arm> arms; ///< None for a view of the envelope.
    std::vector<ColumnPlan> columns;

    /// Marks each record whose rows it takes from there, in place of those in the tables.
    [[nodiscard]] std::string recordKey() const;
};

/// Where the records of a delivery lie, and which of them the tables name the pairs of as Pathlens does.
struct RecordPlaces {
    std::vector<TableId> tables;                 ///< Also those that only earlier deliveries have filled.
    std::vector<std::optional<TableId>> tableOf; ///< By record. None for one that is no row of these.
    std::vector<bool> hasUnnamedPair;            ///< By record: some pair's name is not in its table.
};

/// Finds the views' rows and cells in the tables. It works from the steps of paths and not from a delivery's paths,
/// since a view also shows what only earlier deliveries have had. All arguments must outlive it.
class ViewPlanner {
public:
    /// `facts` gains what the profile tells.
    ViewPlanner(const Profile& profile, const RelationalModel& model, const StoredLayout& layout, const Schema& schema,
                TableViewFacts& facts, const Job& job);

    [[nodiscard]] const RecordPlaces& places() const { return m_places; }

    /// `view` is `frozen` over this delivery, which may lack it and any of its columns.
    [[nodiscard]] TableViewPlan plan(const View& view, const FrozenView& frozen);

    /// The columns of a table of records that may hold the value at one of the delivery's paths.
    [[nodiscard]] std::vector<CellSource> sourcesOf(TableId records, PathId path) const;

private:
    struct Subject;

    void placeRecords(const Job& job);
    void learnFold(const Fold& fold, const Job& job);
    [[nodiscard]] KeySteps stepsOf(std::optional<SchemaId> node) const;
    [[nodiscard]] KeySteps withNamelessPairs(KeySteps steps) const;
    [[nodiscard]] std::vector<WayStep> wayOf(const KeySteps& steps) const;
    [[nodiscard]] std::vector<KeySteps> routesOf(const Subject& subject, std::size_t column, const std::string& key);
    [[nodiscard]] std::vector<TableId> tablesOf(const std::optional<std::string>& type) const;
    void addArms(Subject& subject, TableId records) const;
    [[nodiscard]] Arm armOf(const Subject& subject, TableId records, const TableWay& way) const;
    [[nodiscard]] ArmCell cellOf(const Subject& subject, std::size_t column, const TableWay& way) const;
    [[nodiscard]] std::vector<CellSource> sourcesBelow(const TableWay::Level& level,
                                                       std::span<const WayStep> steps) const;
    [[nodiscard]] std::vector<CellSource> envelopeSources(const KeySteps& steps) const;

    const Profile* m_profile;
    const RelationalModel* m_model;
    const Schema* m_schema;
    TableViewFacts* m_facts;
    TableWays m_ways;
    RecordPlaces m_places;
};

/// The paths of the records that have these steps, under any names of their pairs.
[[nodiscard]] std::vector<PathId> pathsAlong(const PathIndex& pathIndex, std::span<const KeyStep> unfolded);

/// Whether a table's rows are records, as far as its keys tell.
[[nodiscard]] bool startsRecords(const RelationalModel& model, TableId table);

} // namespace pathlens

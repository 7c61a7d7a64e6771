#pragma once

#include "core/database/grid.h"

// Filtering by a column of a view, as from a spreadsheet's header.
namespace pathlens {

/// What the analyst asks of a column's cells. If there are `values`, only they count.
struct ColumnChoice {
    std::vector<GridCell>
        values;           ///< As `countValues` gives them. NULL stands for the blank cells, empty text included.
    std::string contains; ///< In any mix of capitals.
    std::string from;     ///< A number, or the start of a date or time. Both ends are included.
    std::string to;
    bool excludes = false;

    [[nodiscard]] bool isEmpty() const { return values.empty() && contains.empty() && from.empty() && to.empty(); }
};

/// A column of a view in the unfiltered model, whose tables filters read.
struct FilterColumn {
    const View* view = nullptr;
    const Column* column = nullptr;
};

/// The counterpart in `whole` of a column that is shown under filters: in the view over all types, unless only the
/// type's own view has its data type. None for the envelope, which has no records.
[[nodiscard]] std::optional<FilterColumn> filterColumnFor(const Model& whole, const Profile& shown, const View& view,
                                                          const Column& column);

/// Whether two views have the same things as their rows, whatever their types and parts.
[[nodiscard]] bool haveSameRows(const View& one, const View& other);

struct ColumnFilter {
    Filter filter;         ///< The records that have a row which meets the condition.
    std::string condition; ///< On the columns of `viewName`.
    std::string viewName;
    std::string columnName;
    ColumnChoice choice;
};

/// Throws Error for a bound that the column's data type cannot have.
[[nodiscard]] ColumnFilter filterByColumn(const Profile& whole, FilterColumn where, ColumnChoice choice);

/// The nodes of the rows that meet all the conditions, in document order. The filters are on views of one list.
[[nodiscard]] std::vector<NodeId> rowsPassing(const std::shared_ptr<const Model>& whole,
                                              std::span<const ColumnFilter> filters, const Job& job = {});

struct ValueCounts {
    struct Entry {
        GridCell value;
        std::uint64_t rows = 0;
    };

    std::vector<Entry> entries; ///< The blanks, and then the commonest values.
    std::uint64_t rows = 0;
    std::uint64_t distinct = 0; ///< Those beyond `entries` too.
};

/// The values of a column that meet a choice's text and range, in the rows that pass the filters. Of these,
/// `rowFilters` pick rows of the same list, and `filters` whole records. It throws like `filterByColumn`.
[[nodiscard]] ValueCounts countValues(const std::shared_ptr<const Model>& whole, FilterColumn where,
                                      const ColumnChoice& choice, std::span<const Filter> filters,
                                      std::span<const ColumnFilter> rowFilters, const Job& job = {});

/// A value of `countValues` for a person: "true", "(blank)".
[[nodiscard]] std::string valueTitle(const GridCell& value, const ColumnType& type);

} // namespace pathlens

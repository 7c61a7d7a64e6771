#pragma once

#include "core/database/column_filter.h"
#include "ui/session/snapshot.h"

namespace pathlens::ui {

/// The records behind a number.
struct RecordRequest {
    Filter filter;
    std::optional<PathId> path;
};

/// What Data is asked to show.
struct DataChoice {
    SnapshotPtr snapshot;
    TypeId type = allTypes;
    QString table;                        ///< A tab's title. Without such a tab, the records are shown.
    std::optional<RecordRequest> request; ///< Its records stand in for those of the type.
    std::vector<ColumnFilter> made;       ///< The filters that headers have made, whether they still hold or not.
};

struct DataRows {
    SnapshotPtr snapshot;
    QStringList tables; ///< The titles of the tabs: the records, their lists, and the envelope.
    QString table;
    View view; ///< With the grid's columns.
    GridPtr grid;
    std::optional<std::uint32_t> spotlight; ///< A column that SQL lacks: the request's path, or a list's title.
    std::optional<Filter> scope;            ///< The request, or the selected type.
    std::size_t records = 0;                ///< How many are in that scope.
    std::vector<ColumnFilter> filters;      ///< Those of the snapshot that are on this table's columns.

    /// "FROM … WHERE …" for these rows.
    [[nodiscard]] QString sourceSql() const;
};

/// For a background job.
[[nodiscard]] DataRows findDataRows(const DataChoice& choice, const Job& job);

} // namespace pathlens::ui

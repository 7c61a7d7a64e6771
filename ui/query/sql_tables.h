#pragma once

#include "core/database/completion.h"
#include "ui/query/table_list.h"

namespace pathlens::ui {

struct SqlTables {
    TableColumns columns;
    /// Spelled as a query must: the views over all types, those of each type, and then Pathlens's own tables.
    std::vector<ListedTable> listed;
};

/// For a background job.
[[nodiscard]] SqlTables listSqlTables(const std::shared_ptr<const Model>& model, const Job& job);

} // namespace pathlens::ui

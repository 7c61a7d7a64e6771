#pragma once

#include "core/database/table.h"
#include "core/profile/paths/path_index.h"

#include <absl/container/flat_hash_map.h>

#include <exception>

struct sqlite3;

namespace pathlens {

/// Serves a model's tables to one SQLite connection, as virtual tables. It must outlive the connection.
class TableModule {
public:
    explicit TableModule(std::shared_ptr<const Model> model);

    /// Lists the tables in the schema of an empty database. Each is declared only when a statement first names it.
    void install(sqlite3* connection);

    Job job;                    ///< That of the statement that is running.
    std::exception_ptr failure; ///< What a table threw at it, which SQLite cannot carry.

private:
    struct Callbacks;

    [[nodiscard]] std::optional<PathId> findPath(std::string_view text, bool inEnvelope);

    /// Narrows a selection to the stretch of records that have this key. False if there are none.
    bool narrowToKey(Selection& selection, std::string_view key);

    std::shared_ptr<const Model> m_model;
    std::vector<Table> m_tables;

    // Both are filled on first use.
    absl::flat_hash_map<std::pair<bool, std::string_view>, PathId> m_paths; ///< By `inEnvelope` and spelling.
    std::optional<absl::flat_hash_map<std::string_view, PathIndex::RecordRange>> m_keys;
};

} // namespace pathlens

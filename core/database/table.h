#pragma once

#include "core/model/model.h"

#include <variant>

namespace pathlens {

/// A cell as SQLite holds it. Text is valid until the cursor is used again.
using SqlValue = std::variant<std::monostate, std::int64_t, double, std::string_view>;

[[nodiscard]] inline SqlValue sqlValue(std::optional<std::string_view> text)
{
    return text ? SqlValue(*text) : SqlValue();
}

[[nodiscard]] inline SqlValue sqlValue(const Value& value)
{
    return value.isSqlNull() ? SqlValue() : SqlValue(value.text);
}

[[nodiscard]] inline SqlValue sqlInteger(std::uint64_t number)
{
    return static_cast<std::int64_t>(number);
}

/// Text for which empty means that there is none.
[[nodiscard]] inline SqlValue sqlTextOrNull(std::string_view text)
{
    return text.empty() ? SqlValue() : SqlValue(text);
}

/// What a condition on a column lets a table pass over.
enum class Narrows : std::uint8_t { Nothing, RecordId, RecordKey, RecordType, Path, EnvelopePath };

struct VirtualColumn {
    std::string_view name;
    std::string_view type;
    Narrows narrows = Narrows::Nothing;
};

/// The rows that a query may want. A cursor can return more, since SQLite tests each row again.
struct Selection {
    RecordIndex first = 0;
    RecordIndex end = noRecord;
    TypeId type = allTypes;
    std::optional<PathId> path;

    /// The selected records among those of one type.
    [[nodiscard]] std::span<const RecordIndex> records(const Profile& profile, TypeId ofType = allTypes) const;
};

class TableCursor {
public:
    TableCursor() = default;
    TableCursor(const TableCursor&) = delete;
    TableCursor& operator=(const TableCursor&) = delete;
    virtual ~TableCursor() = default;

    /// Starts before the first row.
    virtual void start(const Selection& selection) = 0;
    virtual bool next(const Job& job) = 0;
    [[nodiscard]] virtual SqlValue cell(std::size_t column) = 0;

    /// The same for a row whatever the selection, as SQLite merges the branches of an OR by it.
    [[nodiscard]] virtual std::uint64_t rowId() const = 0;
};

/// One table of the database. Its names and its cursors point into the model.
struct Table {
    std::string_view name;
    std::vector<VirtualColumn> columns;
    std::uint64_t rowCount = 0; ///< An estimate, for the query planner.
    std::function<std::unique_ptr<TableCursor>()> open;
    bool isInRecordOrder = false;
};

/// `record`, `path_value`, `presence` and `envelope_value`.
[[nodiscard]] std::vector<Table> valueTables(const Profile& profile);

/// `inventory`, `inventory_all`, `frequency`, `mapping`, `reference` and `rejected`.
[[nodiscard]] std::vector<Table> summaryTables(const Model& model);

/// A cell of `RowWalker` as a view holds it.
[[nodiscard]] SqlValue viewValue(std::optional<std::string_view> text, const ColumnType& type);

[[nodiscard]] Table viewTable(const Profile& profile, const View& view);

} // namespace pathlens

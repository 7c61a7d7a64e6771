#include "core/database/table_module.h"

#include "core/database/review_tables.h"
#include "core/filter/filter_functions.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <cmath>

namespace pathlens {
namespace {

struct ConnectedTable : sqlite3_vtab {
    TableModule* module = nullptr;
    const Table* table = nullptr;
};

struct OpenCursor : sqlite3_vtab_cursor {
    std::unique_ptr<TableCursor> rows;
    bool hasRow = false;
};

/// One pushed-down condition. A plan is a string with one of these for each argument of `xFilter`.
enum class Test : char { Id = 'i', LeastId = '>', GreatestId = '<', Key = 'k', Type = 't', Path = 'p', Envelope = 'e' };

std::optional<Test> testOf(Narrows column, int operation)
{
    const bool isEqual = operation == SQLITE_INDEX_CONSTRAINT_EQ || operation == SQLITE_INDEX_CONSTRAINT_IS;
    if (column == Narrows::RecordId) {
        if (operation == SQLITE_INDEX_CONSTRAINT_GE || operation == SQLITE_INDEX_CONSTRAINT_GT)
            return Test::LeastId;
        if (operation == SQLITE_INDEX_CONSTRAINT_LE || operation == SQLITE_INDEX_CONSTRAINT_LT)
            return Test::GreatestId;
        return isEqual ? std::optional(Test::Id) : std::nullopt;
    }
    if (column == Narrows::Nothing || operation != SQLITE_INDEX_CONSTRAINT_EQ)
        return std::nullopt;
    if (column == Narrows::RecordKey || column == Narrows::RecordType)
        return column == Narrows::RecordKey ? Test::Key : Test::Type;
    return column == Narrows::Path ? Test::Path : Test::Envelope;
}

/// The share of a table's rows that is likely to pass a test.
double shareOf(Test test, const Profile& profile)
{
    const auto oneOf = [](std::size_t count) { return 1 / static_cast<double>(count + 1); };
    switch (test) {
    case Test::Id:
        return oneOf(profile.records().size());
    case Test::Key:
        return oneOf(profile.records().size() / 2);
    case Test::Type:
        return oneOf(profile.types.size());
    case Test::Path:
    case Test::Envelope:
        return oneOf(profile.paths().size());
    default:
        return oneOf(3);
    }
}

void narrowToIds(Selection& selection, Test test, double id)
{
    const auto clamped = [](double index) { return static_cast<RecordIndex>(std::clamp<double>(index, 0, noRecord)); };
    if (test != Test::GreatestId)
        selection.first = std::max(selection.first, clamped(std::ceil(id) - 1));
    if (test != Test::LeastId)
        selection.end = std::min(selection.end, clamped(std::floor(id)));
}

/// Names are generated, and need quotes only because they may be keywords.
std::string columnList(const Table& table)
{
    std::string text;
    for (const VirtualColumn& column : table.columns)
        text.append(text.empty() ? "(\"" : ", \"").append(column.name).append("\" ").append(column.type);
    return text + ')';
}

void expectSuccess(sqlite3* connection, int result)
{
    if (result != SQLITE_OK)
        throw Error(fmt::format("SQLite cannot set up the tables: {}", sqlite3_errmsg(connection)));
}

} // namespace

struct TableModule::Callbacks {
    template <typename Work>
    static int guarded(sqlite3_vtab* table, const Work& work)
    {
        TableModule& module = *static_cast<ConnectedTable*>(table)->module;
        try {
            work(module, *static_cast<ConnectedTable*>(table)->table);
            return SQLITE_OK;
        } catch (...) {
            module.failure = std::current_exception();
            return SQLITE_ERROR;
        }
    }

    static int connect(sqlite3* connection, void* self, int /*count*/, const char* const* arguments,
                       sqlite3_vtab** made, char** /*error*/)
    {
        auto* module = static_cast<TableModule*>(self);
        const auto table = std::ranges::find(module->m_tables, std::string_view(arguments[2]), &Table::name);
        if (table == module->m_tables.end())
            return SQLITE_ERROR;
        const int result = sqlite3_declare_vtab(connection, ("CREATE TABLE x" + columnList(*table)).c_str());
        if (result == SQLITE_OK)
            *made = new ConnectedTable{{}, module, &*table};
        return result;
    }

    static int disconnect(sqlite3_vtab* table)
    {
        delete static_cast<ConnectedTable*>(table);
        return SQLITE_OK;
    }

    static int plan(sqlite3_vtab* connected, sqlite3_index_info* info)
    {
        return guarded(connected, [&](const TableModule& module, const Table& table) {
            const auto narrowing = [&](int column) {
                return column < 0 ? Narrows::Nothing : table.columns[column].narrows;
            };
            std::string tests;
            double rows = static_cast<double>(table.rowCount) + 1;
            for (int at = 0; at < info->nConstraint; ++at) {
                const auto& constraint = info->aConstraint[at];
                const std::optional<Test> test = testOf(narrowing(constraint.iColumn), constraint.op);
                if (constraint.usable == 0 || !test || sqlite3_stricmp(sqlite3_vtab_collation(info, at), "BINARY") != 0)
                    continue;
                tests += indexOf(*test);
                info->aConstraintUsage[at].argvIndex = static_cast<int>(tests.size());
                rows *= shareOf(*test, *module.m_model->profile);
            }
            info->idxStr = sqlite3_mprintf("%s", tests.c_str());
            info->needToFreeIdxStr = 1;
            info->estimatedRows = static_cast<sqlite3_int64>(rows) + 1;
            info->estimatedCost = rows + 1;
            const bool wantsRecordOrder = info->nOrderBy == 1 && info->aOrderBy[0].desc == 0 &&
                                          narrowing(info->aOrderBy[0].iColumn) == Narrows::RecordId;
            info->orderByConsumed = wantsRecordOrder && table.isInRecordOrder ? 1 : 0;
        });
    }

    static int open(sqlite3_vtab* connected, sqlite3_vtab_cursor** made)
    {
        return guarded(connected, [&](TableModule&, const Table& table) { *made = new OpenCursor{{}, table.open()}; });
    }

    static int close(sqlite3_vtab_cursor* cursor)
    {
        delete static_cast<OpenCursor*>(cursor);
        return SQLITE_OK;
    }

    /// A value of another type than its column's narrows nothing, since SQLite may convert either side.
    static bool narrow(TableModule& module, Selection& selection, Test test, sqlite3_value* value)
    {
        const int type = sqlite3_value_type(value);
        if (type == SQLITE_NULL)
            return false;
        if (test == Test::Id || test == Test::LeastId || test == Test::GreatestId) {
            if (type == SQLITE_INTEGER || type == SQLITE_FLOAT)
                narrowToIds(selection, test, sqlite3_value_double(value));
            return true;
        }
        if (type != SQLITE_TEXT)
            return true;
        const auto* bytes = reinterpret_cast<const char*>(sqlite3_value_text(value));
        const std::string_view text(bytes, sqlite3_value_bytes(value));
        if (test == Test::Key)
            return module.narrowToKey(selection, text);
        if (test == Test::Type) {
            const std::optional<TypeId> found = module.m_model->profile->findType(text);
            selection.type = found.value_or(allTypes);
            return found.has_value();
        }
        selection.path = module.findPath(text, test == Test::Envelope);
        return selection.path.has_value();
    }

    static int filter(sqlite3_vtab_cursor* base, int /*number*/, const char* tests, int count, sqlite3_value** values)
    {
        return guarded(base->pVtab, [&](TableModule& module, const Table&) {
            auto& cursor = *static_cast<OpenCursor*>(base);
            cursor.hasRow = false;
            Selection selection;
            for (int at = 0; at < count; ++at) {
                if (!narrow(module, selection, Test{tests[at]}, values[at]))
                    return;
            }
            cursor.rows->start(selection);
            cursor.hasRow = cursor.rows->next(module.job);
        });
    }

    static int next(sqlite3_vtab_cursor* base)
    {
        return guarded(base->pVtab, [&](const TableModule& module, const Table&) {
            auto& cursor = *static_cast<OpenCursor*>(base);
            cursor.hasRow = cursor.rows->next(module.job);
        });
    }

    static int isAtEnd(sqlite3_vtab_cursor* cursor) { return static_cast<OpenCursor*>(cursor)->hasRow ? 0 : 1; }

    static int column(sqlite3_vtab_cursor* cursor, sqlite3_context* result, int column)
    {
        return guarded(cursor->pVtab, [&](TableModule&, const Table&) {
            const SqlValue value = static_cast<OpenCursor*>(cursor)->rows->cell(column);
            if (const auto* text = std::get_if<std::string_view>(&value))
                sqlite3_result_text64(result, text->empty() ? "" : text->data(), text->size(), SQLITE_TRANSIENT,
                                      SQLITE_UTF8);
            else if (const auto* integer = std::get_if<std::int64_t>(&value))
                sqlite3_result_int64(result, *integer);
            else if (const auto* real = std::get_if<double>(&value))
                sqlite3_result_double(result, *real);
        });
    }

    static int rowId(sqlite3_vtab_cursor* cursor, sqlite3_int64* id)
    {
        *id = static_cast<sqlite3_int64>(static_cast<OpenCursor*>(cursor)->rows->rowId());
        return SQLITE_OK;
    }

    /// Distinct from `connect`, or SQLite would offer the module itself as a table.
    static int create(sqlite3*, void*, int, const char* const*, sqlite3_vtab**, char**) { return SQLITE_READONLY; }
};

TableModule::TableModule(std::shared_ptr<const Model> model)
    : m_model(std::move(model)), m_tables(valueTables(*m_model->profile))
{
    std::ranges::move(summaryTables(*m_model), std::back_inserter(m_tables));
    std::ranges::move(reviewTables(*m_model->profile), std::back_inserter(m_tables));
    for (const View& view : m_model->views)
        m_tables.push_back(viewTable(*m_model->profile, view));
}

void TableModule::install(sqlite3* connection)
{
    static constexpr sqlite3_module callbacks{.iVersion = 1,
                                              .xCreate = Callbacks::create,
                                              .xConnect = Callbacks::connect,
                                              .xBestIndex = Callbacks::plan,
                                              .xDisconnect = Callbacks::disconnect,
                                              .xDestroy = Callbacks::disconnect,
                                              .xOpen = Callbacks::open,
                                              .xClose = Callbacks::close,
                                              .xFilter = Callbacks::filter,
                                              .xNext = Callbacks::next,
                                              .xEof = Callbacks::isAtEnd,
                                              .xColumn = Callbacks::column,
                                              .xRowid = Callbacks::rowId};
    expectSuccess(connection, sqlite3_create_module(connection, "pathlens", &callbacks, this));
    installFilterFunctions(connection, *m_model->profile->pathIndex);

    // CREATE VIRTUAL TABLE would declare every column of every view now, and read the schema again for each. So the
    // rows go straight into the schema, as in a dump, with the columns in a comment for those who read it.
    std::string script = "PRAGMA writable_schema = ON; BEGIN;";
    for (const Table& table : m_tables) {
        fmt::format_to(std::back_inserter(script),
                       "INSERT INTO sqlite_master VALUES ('table', '{0}', '{0}', 0, "
                       "'CREATE VIRTUAL TABLE {0} USING pathlens(/* {1} */)');",
                       table.name, columnList(table));
    }
    script += "COMMIT; PRAGMA writable_schema = RESET;";
    expectSuccess(connection, sqlite3_exec(connection, script.c_str(), nullptr, nullptr, nullptr));
}

std::optional<PathId> TableModule::findPath(std::string_view text, bool inEnvelope)
{
    const Paths& paths = m_model->profile->paths();
    if (m_paths.empty()) {
        for (const PathId id : paths.ids())
            m_paths.try_emplace({paths[id].inEnvelope, paths[id].text}, id);
    }
    const auto found = m_paths.find({inEnvelope, text});
    return found != m_paths.end() ? std::optional(found->second) : std::nullopt;
}

bool TableModule::narrowToKey(Selection& selection, std::string_view key)
{
    const Profile& profile = *m_model->profile;
    if (!m_keys) {
        m_keys.emplace();
        for (const RecordIndex record : profile.records()) {
            if (const std::optional<std::string_view> text = profile.keyOf(record))
                m_keys->try_emplace(*text, PathIndex::RecordRange{record}).first->second.end = record + 1;
        }
    }
    const auto found = m_keys->find(key);
    if (found == m_keys->end())
        return false;
    selection.first = std::max(selection.first, found->second.first);
    selection.end = std::min(selection.end, found->second.end);
    return true;
}

} // namespace pathlens

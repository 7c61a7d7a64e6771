#include "core/export/plan/frozen_model.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace pathlens {
namespace {

/// The words for an enumeration's values, in their order.
template <typename Enum>
constexpr std::nullptr_t frozenWords{};
template <>
constexpr std::array frozenWords<DataType>{"group", "boolean", "integer",   "decimal",     "double",
                                           "date",  "time",    "timestamp", "timestamptz", "text"};
template <>
constexpr std::array frozenWords<Spelling>{"standard",       "decimal_comma",  "thousands_comma", "day_month_year",
                                           "month_day_year", "year_month_day", "named_month",     "capitalised_boolean",
                                           "yes_no",         "loose_iso",      "day_first_clock", "month_first_clock",
                                           "worded",         "compact",        "epoch_seconds",   "epoch_milliseconds",
                                           "wrapped_epoch"};
template <>
constexpr std::array frozenWords<Kind>{"group", "text",  "number",     "boolean",
                                       "null",  "empty", "empty_list", "empty_group"};
template <>
constexpr std::array frozenWords<Role>{"child", "attribute", "item", "text"};
template <>
constexpr std::array frozenWords<StepKind>{"root", "named", "member", "key", "pair"};
template <>
constexpr std::array frozenWords<ColumnRole>{
    "record_id",       "record_key",     "record_type", "parent_record_id", "ordinal", "value", "envelope",    "source",
    "first_record_id", "last_record_id", "pair_name",   "pair_label",       "map_key", "field", "field_number"};
template <>
constexpr std::array frozenWords<Derivation>{"none", "unit", "name"};
template <>
constexpr std::array frozenWords<ViewKind>{"records", "list", "pairs", "envelope"};
template <>
constexpr std::array frozenWords<TableColumnRole>{"row_id", "parent_id", "origin", "ordinal",    "record_id",
                                                  "source", "map_key",   "value",  "value_kind", "overflow"};
template <>
constexpr std::array frozenWords<ModelSource>{"data", "xsd", "both"};
template <>
constexpr std::array frozenWords<FieldKind>{"named", "item", "entry", "key", "own_value", "added"};

/// A Schema without its indexes.
struct StoredSchema {
    std::string recordPath;
    std::vector<std::string> recordTypes;
    std::vector<SchemaNode> nodes;
};

/// Calls `each` with the name and address of every stored member, so that one list serves reading and writing.
template <typename T, typename Each>
void forFrozenMembers(const Each& each)
{
    if constexpr (std::is_same_v<T, ColumnType>) {
        each("name", &T::type);
        each("spelling", &T::spelling);
        each("integer_digits", &T::integerDigits);
        each("fraction_digits", &T::fractionDigits);
        each("bytes", &T::maxBytes);
        each("has_unit", &T::hasUnit);
    } else if constexpr (std::is_same_v<T, FrozenColumn>) {
        each("name", &T::name);
        each("role", &T::role);
        each("indexed_path", &T::indexedPath);
        each("node", &T::node);
        each("path", &T::path);
        each("ordinal", &T::ordinal);
        each("derivation", &T::derivation);
        each("type", &T::type);
    } else if constexpr (std::is_same_v<T, FrozenView>) {
        each("name", &T::name);
        each("kind", &T::kind);
        each("type", &T::type);
        each("node", &T::node);
        each("row_path", &T::rowPath);
        each("identifying_columns", &T::identifyingColumns);
        each("columns", &T::columns);
    } else if constexpr (std::is_same_v<T, RelationalColumn>) {
        each("name", &T::name);
        each("role", &T::role);
        each("type", &T::type);
        each("kind", &T::kind);
        each("required", &T::isRequired);
        each("references", &T::references);
        each("path", &T::path);
        each("shown_path", &T::shownPath);
        each("comment", &T::comment);
        each("declared_type", &T::declaredType);
        each("max_length", &T::maxLength);
        each("enumeration", &T::enumeration);
        each("undeclared", &T::isUndeclared);
    } else if constexpr (std::is_same_v<T, RelationalTable>) {
        each("name", &T::name);
        each("path", &T::path);
        each("comment", &T::comment);
        each("columns", &T::columns);
        each("key_columns", &T::keyColumns);
        each("root", &T::root);
        each("feeds", &T::feeds);
        each("recursive", &T::isRecursive);
        each("undeclared", &T::isUndeclared);
    } else if constexpr (std::is_same_v<T, SchemaNode>) {
        each("parent", &T::parent);
        each("step", &T::step);
        each("shown", &T::shown);
        each("list", &T::isList);
        each("exported", &T::isExported);
        each("type", &T::type);
        each("type_in", &T::typeIn);
    } else if constexpr (std::is_same_v<T, StoredSchema>) {
        each("record", &T::recordPath);
        each("record_types", &T::recordTypes);
        each("paths", &T::nodes);
    } else if constexpr (std::is_same_v<T, KeyStep>) {
        each("kind", &T::kind);
        each("role", &T::role);
        each("uri", &T::uri);
        each("local", &T::local);
        each("pair", &T::pairName);
    } else if constexpr (std::is_same_v<T, NodePlacement>) {
        each("step", &T::step);
        each("table", &T::table);
        each("children", &T::children);
        each("value_column", &T::valueColumn);
        each("kind_column", &T::kindColumn);
        each("target", &T::target);
        each("repeats", &T::repeats);
        each("origin", &T::origin);
    } else if constexpr (std::is_same_v<T, RelationalModel>) {
        each("source", &T::source);
        each("tables", &T::tables);
        each("spots", &T::spots);
    } else if constexpr (std::is_same_v<T, NestedField>) {
        each("name", &T::name);
        each("kind", &T::kind);
        each("path", &T::path);
        each("type", &T::type);
        each("node", &T::node);
        each("array", &T::isArray);
        each("attribute", &T::isAttribute);
        each("fields", &T::fields);
    } else if constexpr (std::is_same_v<T, TableViewFacts>) {
        each("routes", &T::routes);
        each("marks", &T::marks);
        each("counts_time", &T::countsTime);
    } else if constexpr (std::is_same_v<T, EvolvedColumn>) {
        each("table", &T::table);
        each("column", &T::column);
        each("added", &T::isAdded);
        each("widened", &T::isWidened);
        each("lifted", &T::isLifted);
    } else {
        each("version", &T::version);
        each("database", &T::databaseName);
        each("schema", &T::schema);
        each("views", &T::views);
        each("views_span_types", &T::viewsSpanTypes);
        each("tables", &T::tables);
        each("table_views", &T::tableViews);
        each("nested", &T::nested);
        each("evolved", &T::evolved);
    }
}

template <typename T>
concept FrozenScalar = std::is_arithmetic_v<T> || std::is_same_v<T, std::string> || std::is_same_v<T, TableId> ||
    std::is_same_v<T, SpotId> || std::is_same_v<T, SchemaId>;

void requireIntact(bool isIntact, std::string_view part)
{
    if (!isIntact)
        throw Error(fmt::format("the frozen model is damaged: {}", part), "Restore the project from a copy");
}

/// A member is left out where it has its default.
template <typename T>
nlohmann::json writeFrozen(const T& value)
{
    if constexpr (FrozenScalar<T>) {
        return value;
    } else if constexpr (std::is_enum_v<T>) {
        return frozenWords<T>.at(indexOf(value));
    } else if constexpr (requires { value.has_value(); }) {
        return value ? writeFrozen(*value) : nlohmann::json();
    } else if constexpr (std::is_same_v<T, Schema>) {
        return writeFrozen(
            StoredSchema{value.recordPath, value.recordTypes, {value.nodes().begin(), value.nodes().end()}});
    } else if constexpr (requires { typename T::mapped_type; }) {
        nlohmann::json object = nlohmann::json::object();
        for (const auto& [name, item] : value)
            object[name] = writeFrozen(item);
        return object;
    } else if constexpr (requires { value.begin(); }) {
        nlohmann::json items = nlohmann::json::array();
        for (const auto& item : value)
            items.push_back(writeFrozen(item));
        return items;
    } else {
        static const T blank{};
        nlohmann::json object = nlohmann::json::object();
        forFrozenMembers<T>([&](const char* name, auto member) {
            if (nlohmann::json written = writeFrozen(value.*member); written != writeFrozen(blank.*member))
                object[name] = std::move(written);
        });
        return object;
    }
}

template <typename T>
void readFrozen(const nlohmann::json& json, T& value)
{
    if constexpr (FrozenScalar<T>) {
        json.get_to(value);
    } else if constexpr (std::is_enum_v<T>) {
        const std::string word = json.get<std::string>();
        const auto* found = std::find(frozenWords<T>.begin(), frozenWords<T>.end(), word);
        requireIntact(found != frozenWords<T>.end(), fmt::format("'{}' means nothing there", word));
        value = static_cast<T>(found - frozenWords<T>.begin());
    } else if constexpr (requires { value.has_value(); }) {
        readFrozen(json, *(value = typename T::value_type{}));
    } else if constexpr (std::is_same_v<T, Schema>) {
        StoredSchema stored;
        readFrozen(json, stored);
        requireIntact(stored.nodes.size() >= 2, "the schema has no roots");
        for (std::size_t at = 2; at < stored.nodes.size(); ++at)
            requireIntact(indexOf(stored.nodes[at].parent) < at, "a path of the schema has no parent");
        value = Schema(stored.nodes);
        value.recordPath = std::move(stored.recordPath);
        value.recordTypes = std::move(stored.recordTypes);
    } else if constexpr (requires { typename T::mapped_type; }) {
        requireIntact(json.is_object(), "an object is none");
        for (const auto& member : json.items())
            readFrozen(member.value(), value[member.key()]);
    } else if constexpr (std::is_same_v<T, std::set<std::string>>) {
        json.get_to(value);
    } else if constexpr (requires { value.begin(); }) {
        requireIntact(json.is_array(), "a list is none");
        for (const nlohmann::json& item : json) {
            value.resize(value.size() + 1);
            readFrozen(item, value.back());
        }
    } else {
        requireIntact(json.is_object(), "an object is none");
        forFrozenMembers<T>([&](const char* name, auto member) {
            if (const auto found = json.find(name); found != json.end())
                readFrozen(*found, value.*member);
        });
    }
}

void checkFrozenTables(const RelationalModel& model)
{
    const auto isTable = [&](std::optional<TableId> id) { return !id || indexOf(*id) < model.tables.size(); };
    const auto isSpot = [&](SpotId id) { return indexOf(id) < model.spots.size(); };
    requireIntact(!model.tables.empty() && !model.spots.empty(), "it has no tables");
    for (const RelationalTable& table : model.tables) {
        requireIntact(table.keyColumns > 0 && table.keyColumns <= table.columns.size() && isSpot(table.root) &&
                          std::ranges::all_of(table.feeds, isSpot) &&
                          std::ranges::all_of(table.columns, isTable, &RelationalColumn::references),
                      "the table " + table.name);
    }
    for (const SpotId id : IdRange<SpotId>(model.spots.size())) {
        const NodePlacement& spot = model.spots[id];
        const auto isChild = [&](SpotId child) { return child > id && isSpot(child); };
        const auto isColumn = [&](std::optional<std::uint32_t> at) {
            return !at || *at < model.tables[spot.table].columns.size();
        };
        requireIntact(isTable(spot.table) && isTable(spot.target) && std::ranges::all_of(spot.children, isChild) &&
                          isColumn(spot.valueColumn) && isColumn(spot.kindColumn),
                      fmt::format("spot {}", indexOf(id)));
    }
}

bool isInSchema(const Schema& schema, std::optional<SchemaId> node)
{
    return !node || indexOf(*node) < schema.nodes().size();
}

void checkFrozenField(const Schema& schema, const NestedField& field)
{
    requireIntact(isInSchema(schema, field.node), "the field " + field.name);
    for (const NestedField& child : field.fields)
        checkFrozenField(schema, child);
}

} // namespace

nlohmann::json toJson(const FrozenModel& model)
{
    return writeFrozen(model);
}

FrozenModel frozenModelFromJson(const nlohmann::json& json)
{
    FrozenModel model;
    try {
        readFrozen(json, model);
    } catch (const nlohmann::json::exception& error) {
        requireIntact(false, error.what());
    }
    const auto hasNode = [&](const auto& part) { return isInSchema(model.schema, part.node); };
    for (const FrozenView& view : model.views) {
        requireIntact(!view.name.empty() && view.identifyingColumns <= view.columns.size() && hasNode(view) &&
                          std::ranges::all_of(view.columns, hasNode),
                      "the view " + view.name);
    }
    if (model.nested)
        checkFrozenField(model.schema, *model.nested);
    if (model.tables)
        checkFrozenTables(*model.tables);
    return model;
}

} // namespace pathlens

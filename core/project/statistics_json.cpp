#include "core/base/text.h"
#include "core/project/count_tables.h"
#include "core/project/notation_names.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <charconv>

namespace pathlens {
namespace {

using StoredJson = nlohmann::json;

// The file has words for enums, so that their order in the code may change.
template <std::size_t Count>
using StoredWords = std::array<std::string_view, Count>;
constexpr StoredWords<5> storedSteps{"root", "named", "member", "key", "pair"};
constexpr StoredWords<4> storedRoles{"child", "attribute", "item", "text"};
constexpr StoredWords<3> storedClasses{"required", "variant", "optional"};
constexpr StoredWords<10> storedDataTypes{"group", "boolean", "integer",   "decimal",     "double",
                                          "date",  "time",    "timestamp", "timestamptz", "text"};
/// A witness starts with one of these: quoted, and then unquoted by Kind.
constexpr std::string_view witnessMarks = "qtnb";

constexpr std::array otherStoredCounts{&StoredEntry::minRepeat, &StoredEntry::maxRepeat, &StoredEntry::leastDistinct,
                                       &StoredEntry::mostDistinct};

void requireOfStatistics(bool holds, std::string_view what)
{
    if (!holds)
        throw Error(fmt::format("the stored statistics are damaged: {}", what), "Restore the project, or save it anew");
}

template <typename Enum, std::size_t Count>
Enum storedEnum(const StoredWords<Count>& words, std::string_view word)
{
    const auto found = std::ranges::find(words, word);
    requireOfStatistics(found != words.end(), "a word is unknown");
    return static_cast<Enum>(found - words.begin());
}

/// Reads a row of words and numbers. Each row is one string, and so one line of the file.
struct StoredRow {
    std::string_view rest;

    std::string_view word()
    {
        const std::string_view first = rest.substr(0, rest.find_first_of(" :"));
        rest.remove_prefix(std::min(rest.size(), first.size() + 1));
        return first;
    }

    template <typename Number = std::uint64_t>
    Number number()
    {
        const std::string_view digits = word();
        Number result = 0;
        const std::from_chars_result read = std::from_chars(digits.begin(), digits.end(), result);
        requireOfStatistics(read.ec == std::errc() && read.ptr == digits.end(), "a count is no number");
        return result;
    }
};

template <typename Member>
void putUnlessEmpty(StoredJson& json, const char* name, const Member& member)
{
    if (!member.empty())
        json[name] = member;
}

template <typename Member>
void takeIfThere(const StoredJson& json, const char* name, Member& member)
{
    if (const auto found = json.find(name); found != json.end())
        found->get_to(member);
}

/// Each selector's values, sorted. Count tables name them by their place.
using SelectorValues = std::vector<std::vector<std::string>>;

StoredJson entryToJson(const StoredEntry& entry, const SelectorValues& values)
{
    const ColumnType& type = entry.dataType;
    std::string row = fmt::format("{} {} {} {} {} {} {}", storedClasses[indexOf(entry.pathClass)],
                                  storedDataTypes[indexOf(type.type)], spellingNames[indexOf(type.spelling)],
                                  type.integerDigits, type.fractionDigits, type.maxBytes, entry.staysText ? 1 : 0);
    for (const auto& count : addedCounts)
        row += fmt::format(" {}", entry.*count.second);
    for (const auto count : otherStoredCounts)
        row += fmt::format(" {}", entry.*count);
    StoredJson json;
    json["counts"] = row;
    for (const TypeSample& witness : entry.witnesses)
        json["witnesses"].push_back(witnessMarks.at(witness.isQuoted ? 0 : indexOf(witness.kind)) + witness.text);
    putUnlessEmpty(json, "units", entry.units);
    if (entry.rule) {
        json["condition"] = entry.rule->condition;
        putUnlessEmpty(json, "selector", entry.rule->selector);
        putUnlessEmpty(json, "when", entry.rule->values);
        putUnlessEmpty(json, "rivals", entry.rule->rivals);
    }
    std::string tables;
    for (const auto& table : entry.tables) {
        const std::vector<std::string>& known = values[table.first];
        for (const auto& count : table.second)
            tables += fmt::format("{}{}:{}:{}", tables.empty() ? "" : " ", table.first,
                                  std::ranges::lower_bound(known, count.first) - known.begin(), count.second);
    }
    putUnlessEmpty(json, "tables", tables);
    return json;
}

StoredEntry entryFromJson(const StoredJson& json, const SelectorValues& values)
{
    StoredEntry entry;
    StoredRow row{json.at("counts").get_ref<const std::string&>()};
    entry.pathClass = storedEnum<PathClass>(storedClasses, row.word());
    entry.dataType = {storedEnum<DataType>(storedDataTypes, row.word()),
                      storedEnum<Spelling>(spellingNames, row.word()), row.number<std::uint32_t>(),
                      row.number<std::uint32_t>(), row.number<std::uint32_t>()};
    takeIfThere(json, "units", entry.units);
    entry.dataType.hasUnit = !entry.units.empty() && entry.dataType.isNumeric();
    entry.staysText = row.number() != 0;
    for (const auto& count : addedCounts)
        entry.*count.second = row.number();
    for (const auto count : otherStoredCounts)
        entry.*count = row.number();
    std::vector<std::string> witnesses;
    takeIfThere(json, "witnesses", witnesses);
    for (const std::string& witness : witnesses) {
        const std::size_t mark = witness.empty() ? std::string::npos : witnessMarks.find(witness.front());
        requireOfStatistics(mark != std::string::npos, "a witness has no kind");
        entry.witnesses.push_back({mark == 0 ? Kind::Text : static_cast<Kind>(mark), mark == 0, witness.substr(1)});
    }
    if (json.contains("condition")) {
        entry.rule = StoredRule{json.at("condition").get<std::string>()};
        takeIfThere(json, "selector", entry.rule->selector);
        takeIfThere(json, "when", entry.rule->values);
        takeIfThere(json, "rivals", entry.rule->rivals);
    }
    const std::string tables = json.value("tables", "");
    for (StoredRow cells{tables}; !cells.rest.empty();) {
        const std::uint64_t selector = cells.number();
        const std::uint64_t value = cells.number();
        requireOfStatistics(selector < values.size() && value < values[selector].size(), "a table has no selector");
        entry.tables[selector][values[selector][value]] = cells.number();
    }
    return entry;
}

StoredJson storedPathToJson(const StoredPath& path, std::size_t depth, const SelectorValues& values)
{
    StoredJson json;
    json["path"] = path.text;
    json["step"] = fmt::format("{} {} {} {}", depth, storedSteps[indexOf(path.step.kind)],
                               storedRoles[indexOf(path.step.role)], path.isList ? "list" : "single");
    putUnlessEmpty(json, "name", path.step.local);
    putUnlessEmpty(json, "namespace", path.step.uri);
    putUnlessEmpty(json, "pair", path.step.pairName);
    putUnlessEmpty(json, "label", path.label);
    json["all"] = entryToJson(path.all, values);
    for (const auto& typed : path.byType)
        json["types"][typed.first] = entryToJson(typed.second, values);
    if (path.values)
        json["values"] = *path.values;
    for (const StoredColumn& column : path.columns)
        json["columns"].push_back(column.view + '.' + column.column);
    return json;
}

/// Reads one tree, whose paths come parents first, and returns their ids in that order.
std::vector<PathId> readStoredTree(Statistics& statistics, const StoredJson& tree, PathId root,
                                   const SelectorValues& values)
{
    std::vector<PathId> order;
    std::vector<PathId> ancestors;
    requireOfStatistics(tree.is_array() && !tree.empty(), "a tree has no root");
    for (const StoredJson& json : tree) {
        StoredPath path{
            .parent = root, .text = json.at("path").get<std::string>(), .inEnvelope = root == Paths::envelope};
        StoredRow step{json.at("step").get_ref<const std::string&>()};
        const std::uint64_t depth = step.number();
        path.step = {storedEnum<StepKind>(storedSteps, step.word()), storedEnum<Role>(storedRoles, step.word())};
        path.isList = step.word() == "list";
        requireOfStatistics(depth <= ancestors.size() && (depth == 0) == order.empty() &&
                                (depth == 0) == (path.step.kind == StepKind::Root),
                            "a path has no parent");
        takeIfThere(json, "name", path.step.local);
        takeIfThere(json, "namespace", path.step.uri);
        takeIfThere(json, "pair", path.step.pairName);
        takeIfThere(json, "label", path.label);
        path.all = entryFromJson(json.at("all"), values);
        if (json.contains("types")) {
            for (const auto& typed : json.at("types").get_ref<const StoredJson::object_t&>())
                path.byType[typed.first] = entryFromJson(typed.second, values);
        }
        if (json.contains("values"))
            path.values = json.at("values").get<CountTable>();
        std::vector<std::string> columns;
        takeIfThere(json, "columns", columns);
        for (const std::string& column : columns)
            path.columns.push_back({column.substr(0, column.find('.')), column.substr(column.find('.') + 1)});

        ancestors.resize(depth);
        if (depth == 0) {
            statistics.paths[root] = std::move(path);
            order.push_back(root);
        } else {
            path.parent = ancestors.back();
            order.push_back(statistics.paths.add(std::move(path)));
            statistics.paths[ancestors.back()].children.push_back(order.back());
        }
        ancestors.push_back(order.back());
    }
    return order;
}

Statistics readStatistics(const StoredJson& json)
{
    Statistics statistics;
    if (json.is_null())
        return statistics;
    const StoredJson& reading = json.at("reading");
    statistics.reading = {.record = reading.at("record").get<std::string>(),
                          .key = reading.at("key").get<std::string>(),
                          .type = reading.at("type").get<std::string>(),
                          .findsFolds = false};
    takeIfThere(reading, "pairs", statistics.reading.pairs);
    takeIfThere(reading, "maps", statistics.reading.maps);
    takeIfThere(reading, "reshapings", statistics.reading.reshapings);
    statistics.reading.findsMeanings = reading.value("finds_meanings", false);
    for (const StoredJson& placeholder : reading.at("placeholders"))
        statistics.reading.placeholders.push_back(readPlaceholder(placeholder.get<std::string>()));
    statistics.notation = storedEnum<Notation>(notationNames, reading.at("notation").get<std::string>());
    for (const StoredJson& each : json.at("deliveries"))
        statistics.deliveries.push_back({each.at("name").get<std::string>(), each.at("digest").get<std::string>(),
                                         each.at("records").get<std::uint64_t>(),
                                         each.at("files").get<std::vector<std::string>>()});
    for (const auto& type : json.at("types").get_ref<const StoredJson::object_t&>())
        statistics.types[type.first] = {type.second.at("records").get<std::uint64_t>(),
                                        type.second.at("views").get<std::vector<std::string>>()};
    SelectorValues values;
    for (const StoredJson& selector : json.at("selectors"))
        values.push_back(selector.at("values").get<std::vector<std::string>>());
    statistics.paths.resize(2);
    const std::vector<PathId> order = readStoredTree(statistics, json.at("paths"), Paths::record, values);
    readStoredTree(statistics, json.at("envelope"), Paths::envelope, values);
    for (const StoredJson& selector : json.at("selectors")) {
        const auto path = selector.at("path").get<std::size_t>();
        const auto scope = selector.at("scope").get<std::size_t>();
        requireOfStatistics(path < order.size() && scope < order.size(), "a selector has no path");
        statistics.selectors.push_back({order[path], order[scope]});
    }
    return statistics;
}

} // namespace

nlohmann::json toJson(const Statistics& statistics)
{
    StoredJson json;
    if (statistics.isEmpty())
        return json;
    StoredJson& reading = json["reading"];
    reading["record"] = statistics.reading.record.value_or("/");
    reading["key"] = statistics.reading.key.value_or("none");
    reading["type"] = statistics.reading.type.value_or("none");
    reading["finds_meanings"] = statistics.reading.findsMeanings;
    reading["notation"] = notationNames[indexOf(statistics.notation)];
    putUnlessEmpty(reading, "pairs", statistics.reading.pairs);
    putUnlessEmpty(reading, "maps", statistics.reading.maps);
    putUnlessEmpty(reading, "reshapings", statistics.reading.reshapings);
    reading["placeholders"] = json["deliveries"] = json["selectors"] = StoredJson::array();
    for (const Placeholder& placeholder : statistics.reading.placeholders)
        reading["placeholders"].push_back(spellPlaceholder(placeholder));
    for (const CountedDelivery& each : statistics.deliveries)
        json["deliveries"].push_back(
            {{"name", each.name}, {"digest", each.digest}, {"records", each.records}, {"files", each.fileDigests}});
    json["types"] = StoredJson::object();
    for (const auto& type : statistics.types)
        json["types"][type.first] = {{"records", type.second.records}, {"views", type.second.views}};

    SelectorValues values;
    const std::vector<PathId> order = statistics.inTreeOrder();
    const auto placeOf = [&](PathId id) { return std::ranges::find(order, id) - order.begin(); };
    for (const StoredSelector& selector : statistics.selectors) {
        std::vector<std::string> known;
        for (const auto& count : countTableOf(statistics, selector.scope, std::nullopt, values.size()))
            known.push_back(count.first);
        json["selectors"].push_back(
            {{"path", placeOf(selector.path)}, {"scope", placeOf(selector.scope)}, {"values", known}});
        values.push_back(std::move(known));
    }
    IdVector<PathId, std::size_t> depths(statistics.paths.size());
    for (const PathId root : {Paths::record, Paths::envelope}) {
        for (const PathId id : statistics.inTreeOrder(root)) {
            depths[id] = id == root ? 0 : depths[statistics.paths[id].parent] + 1;
            json[root == Paths::record ? "paths" : "envelope"].push_back(
                storedPathToJson(statistics.paths[id], depths[id], values));
        }
    }
    return json;
}

Statistics statisticsFromJson(const nlohmann::json& json)
{
    try {
        return readStatistics(json);
    } catch (const StoredJson::exception& fault) {
        requireOfStatistics(false, fault.what());
        return {};
    }
}

} // namespace pathlens

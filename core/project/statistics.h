#pragma once

#include "core/model/model.h"
#include "core/profile/paths/path_key.h"

#include <nlohmann/json_fwd.hpp>

#include <map>

namespace pathlens {

/// One input that was counted.
struct CountedDelivery {
    std::string name;   ///< Its first file, without the folder.
    std::string digest; ///< As `DeliveryDigest::whole`.
    std::uint64_t records = 0;
    std::vector<std::string> fileDigests; ///< Of each file that has records, sorted.

    bool operator==(const CountedDelivery&) const = default;
};

/// Why a variant is there when it is. Paths are spelled out.
struct StoredRule {
    std::string condition;
    std::string selector;            ///< Empty for siblings that merely exclude each other.
    std::vector<std::string> values; ///< Sorted. The empty text stands for a selector without a value.
    std::vector<std::string> rivals;

    bool operator==(const StoredRule&) const = default;
};

/// A real value that bears on a column's data type. A few of them give the same verdict as all.
struct TypeSample {
    Kind kind = Kind::Text;
    bool isQuoted = false;
    std::string text;

    auto operator<=>(const TypeSample&) const = default;
};

/// Rows by the value of one selector. The empty text stands for the rows without a value.
using CountTable = std::map<std::string, std::uint64_t>;

/// What one type's records hold at one path. The counts are those of PathStats.
struct StoredEntry {
    PathClass pathClass = PathClass::Optional;
    std::optional<StoredRule> rule; ///< Only the path's own. A variant without one follows its parent.

    std::uint64_t holders = 0;
    std::uint64_t filled = 0;
    std::uint64_t nodeCount = 0;
    std::uint64_t valueCount = 0;
    std::uint64_t nullCount = 0;
    std::uint64_t emptyCount = 0;
    std::uint64_t placeholderCount = 0;
    std::uint64_t minRepeat = 0;
    std::uint64_t maxRepeat = 0;
    std::uint64_t leastDistinct = 0; ///< The distinct count is exact where its two bounds meet.
    std::uint64_t mostDistinct = 0;

    ColumnType dataType;
    bool staysText = false; ///< No further value can give it another type, so that it needs no witnesses.
    std::vector<TypeSample> witnesses;
    std::set<std::string> units; ///< Where the values are amounts, or were in some delivery.

    /// The rows that hold the path, by the selector's place in `Statistics::selectors`. A table that equals the
    /// parent's is left out.
    std::map<std::size_t, CountTable> tables;

    [[nodiscard]] std::uint64_t realValues() const { return valueCount - nullCount - emptyCount - placeholderCount; }
    bool operator==(const StoredEntry&) const = default;
};

/// Where a path shows. The column is empty for the view whose rows are the path's items.
struct StoredColumn {
    std::string view;
    std::string column;

    auto operator<=>(const StoredColumn&) const = default;
};

struct StoredPath {
    PathId parent{};
    KeyStep step;
    std::string text;
    std::string label;
    bool inEnvelope = false;
    bool isList = false;
    std::vector<PathId> children;

    StoredEntry all;                           ///< For all types together. It has no holders if a filter left none.
    std::map<std::string, StoredEntry> byType; ///< Only the types that hold the path.
    std::optional<CountTable> values;  ///< Every real value with its count, if there are few and they are short.
    std::vector<StoredColumn> columns; ///< Sorted.

    /// Null if no record of the type holds the path. No type stands for all.
    [[nodiscard]] const StoredEntry* find(const std::optional<std::string>& type) const;
    bool operator==(const StoredPath&) const = default;
};

struct StoredType {
    std::uint64_t records = 0;
    std::vector<std::string> views; ///< Sorted.

    bool operator==(const StoredType&) const = default;
};

/// A path whose values decide on variants, and the list whose items it describes, or the record.
struct StoredSelector {
    PathId path{};
    PathId scope{};

    bool operator==(const StoredSelector&) const = default;
};

/// What is known of some deliveries once their files are gone. Plain data. Its path ids are its own, with the two
/// roots of `Paths`.
struct Statistics {
    Settings reading; ///< Record, key, type, folds and placeholders, with nothing left to a guess.
    Notation notation = Notation::Plain;
    std::vector<CountedDelivery> deliveries;
    std::map<std::string, StoredType> types;
    IdVector<PathId, StoredPath> paths; ///< Empty where nothing has been counted.
    std::vector<StoredSelector> selectors;

    [[nodiscard]] bool isEmpty() const { return paths.empty(); }

    /// No type stands for all.
    [[nodiscard]] std::uint64_t records(const std::optional<std::string>& type = {}) const;

    /// `root` and all below it, parents first.
    [[nodiscard]] std::vector<PathId> inTreeOrder(PathId root = Paths::record) const;

    /// For each path, the one with the same steps in `other`.
    [[nodiscard]] IdVector<PathId, std::optional<PathId>> pathsIn(const Statistics& other) const;

    [[nodiscard]] bool hasCounted(const CountedDelivery& delivery) const;
};

/// The digests of a profile's input.
[[nodiscard]] CountedDelivery deliveryOf(const Profile& profile, const Job& job = {});

/// All that is worth keeping of one delivery. The names of views and columns are the model's.
[[nodiscard]] Statistics statisticsOf(const Model& model, const Job& job = {});

/// Only what drift needs, which is quicker: no digests, witnesses or count tables. It is not meant to be stored.
[[nodiscard]] Statistics statisticsForDrift(const Model& model, const Job& job = {});

/// Counts a further delivery, which must have been read with `statistics.reading`. Returns false, and changes nothing,
/// for one that is counted already. Throws Error for another reading, or if only some of its files are counted.
bool addDelivery(Statistics& statistics, const Model& model, const Job& job = {});

/// Profiles a later delivery with a settled reading. Whatever part of that fits nothing in the input is found from the
/// data instead, which drift then reports.
[[nodiscard]] std::shared_ptr<const Profile> profileAsSettled(const std::shared_ptr<const Tape>& tape,
                                                              const Settings& settled, const Job& job = {});

/// Members are in a stable order. `statisticsFromJson` throws Error for anything that `toJson` cannot have written.
[[nodiscard]] nlohmann::json toJson(const Statistics& statistics);
[[nodiscard]] Statistics statisticsFromJson(const nlohmann::json& json);

/// The inventory from the statistics alone. `format` is "text", "json" or "csv"; it throws Error for another.
[[nodiscard]] std::string storedInventory(const Statistics& statistics, std::string_view format);

} // namespace pathlens

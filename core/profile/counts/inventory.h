#pragma once

#include "core/profile/paths/paths.h"
#include "core/profile/paths/record_index.h"
#include "core/profile/values/datatype.h"
#include "core/tape/source.h"

#include <array>
#include <span>

namespace pathlens {

/// Types are numbered in the order of their names.
enum class TypeId : std::uint32_t {};

/// Stands for every record, whatever its type.
inline constexpr TypeId allTypes{0xFFFFFFFF};

/// The type of a record that a filter has left out.
inline constexpr TypeId noType{0xFFFFFFFE};

enum class PathClass : std::uint8_t { Required, Variant, Optional };

/// "required", "variant", "optional".
[[nodiscard]] std::string_view className(PathClass pathClass);

/// Why a path is there when it is.
struct VariantRule {
    TypeId type{};
    PathId feature{};                ///< The outermost path that follows the rule; those below it inherit it.
    PathId scope{};                  ///< The rows that were compared: `Paths::record`, or the items of this list.
    std::optional<PathId> selector;  ///< None for siblings that merely exclude each other.
    std::vector<std::string> values; ///< The selector's values, trimmed, under which the feature occurs.
    bool whenAbsent = false;         ///< It also occurs where the selector has no value.
    std::vector<PathId> rivals;      ///< Without a selector: the siblings that it never occurs with.
    std::uint32_t matching = 0;      ///< Rows that meet the condition.
    std::uint32_t holding = 0;       ///< Those of them that have the feature.
    std::uint32_t exceptions = 0;    ///< Rows that have the feature without meeting the condition.
    bool isWeak = false;             ///< It rests on a name or on very few rows.
    std::string condition;           ///< `/Drivetrain/@kind = 'hub'`.
};

/// What one type's records hold at one path. Its views point into the tape.
struct PathStats {
    TypeId type{};
    PathId path{};
    PathClass pathClass = PathClass::Optional;
    std::optional<std::uint32_t> rule; ///< For a variant: its place in `Profile::rules`.

    std::uint32_t records = 0;       ///< Of the type, whether they hold the path or not.
    std::uint32_t holders = 0;       ///< Records in which the path is present.
    std::uint32_t filled = 0;        ///< Records in which it has a real value, or is a group with content.
    std::uint32_t parentHolders = 0; ///< Records in which its parent is present.

    std::uint32_t nodeCount = 0;        ///< Occurrences, groups included.
    std::uint32_t valueCount = 0;       ///< Its rows in `path_value`.
    std::uint32_t nullCount = 0;        ///< Of those, kind null.
    std::uint32_t emptyCount = 0;       ///< Of those, kinds empty, empty_list and empty_group.
    std::uint32_t placeholderCount = 0; ///< Of those, confirmed placeholders.
    std::uint32_t suspectCount = 0;     ///< Of those, others that look like placeholders.
    std::uint32_t distinctCount = 0;    ///< As COUNT(DISTINCT value) counts: the empty string is one, NULL is none.
    std::uint32_t minRepeat = 0;        ///< The fewest occurrences in a record that has any.
    std::uint32_t maxRepeat = 0;        ///< The most occurrences in one record.

    ColumnType dataType; ///< What these values show.
    /// How every view, table and file holds them. All record types share it, unless their values disagree: then each
    /// has its own, and `allTypes` has text. Never Group.
    ColumnType columnType;
    bool isCast = false; ///< The analyst has chosen the type.
    std::optional<NearType> nearType;
    std::string_view whyText; ///< Why something that looks like numbers or dates stays text: "leading zeros".
    std::string_view whyType; ///< Why values have a type that is not plain to see: "seconds since 1970". A literal.
    std::string_view min;     ///< The least real value in the data type's order, as written; empty with none.
    std::string_view max;
    std::array<std::string_view, 3> samples; ///< The commonest real values; unused ones are empty.

    [[nodiscard]] double coverage() const { return records == 0 ? 0 : static_cast<double>(holders) / records; }
    [[nodiscard]] double filledShare() const { return records == 0 ? 0 : static_cast<double>(filled) / records; }

    /// Whether the class rests on too few records to trust.
    [[nodiscard]] bool isWeak() const { return records < 5; }
};

/// For each path, the entries of the types that hold it, and last that of `allTypes`.
struct StatsTable : IdVector<PathId, std::span<PathStats>> {
    std::vector<Arena<PathStats>> arenas; ///< What the entries lie in.
};

/// Exact statistics for each type and each path that the type holds, `Paths::record` included, and the same for
/// `allTypes`. An envelope path has only an `allTypes` entry, in which each node counts as a record.
class Inventory {
public:
    Inventory() = default;
    explicit Inventory(StatsTable byPath) : m_byPath(std::move(byPath)) {}

    /// Null if no record of the type holds the path.
    [[nodiscard]] const PathStats* find(TypeId type, PathId path) const;

    /// The entries of the types that hold a path, in type order, without the one for `allTypes`.
    [[nodiscard]] std::span<const PathStats> byType(PathId path) const;

    /// Those of `byType`, and last the one for `allTypes`.
    [[nodiscard]] std::span<const PathStats> entries(PathId path) const { return m_byPath[path]; }

private:
    StatsTable m_byPath;
};

} // namespace pathlens

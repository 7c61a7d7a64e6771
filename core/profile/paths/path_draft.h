#pragma once

#include "core/base/job.h"
#include "core/profile/paths/interpretation.h"
#include "core/profile/paths/path_tally.h"

namespace pathlens {

/// A group with more member names than this is read as a map, whatever else is asked.
inline constexpr std::size_t maxNamesInGroup = 50'000;

/// The most paths in one reading.
inline constexpr std::size_t maxPaths = 1'000'000;

/// The paths while a pass over the tape is still finding them. They are small, and have their ids in the order in which
/// they were met.
class PathDraft {
public:
    /// Thrown when names flood the paths. The pass can be run again with those groups as maps.
    struct Flood : std::exception {
        explicit Flood(std::vector<NamePath> groups) : groups(std::move(groups)) {}
        std::vector<NamePath> groups;
    };

    struct Step {
        PathId parent{};
        NameId name{};
        std::uint32_t children = 0;
        std::uint32_t link = 0; ///< A Pair's place in `m_pairs`; for others the id of their `@#key` child, or 0.
        std::uint16_t depth = 0;
        StepKind kind = StepKind::Root;
        bool inEnvelope = false;
        bool isMap = false;
        bool isMixed = false;
        bool holdsRecords = false; ///< It is in the envelope, and records are its children.
    };

    struct Pair {
        std::string_view name;
        std::string_view label;
        const PairFold* fold;
    };

    /// Starts with the two roots.
    PathDraft(const Tape& tape, const Interpretation& interpretation);

    void reserve(std::size_t paths);

    /// `step` may be `NamePath::anyMember`. These three throw Flood, or Error where no map would help.
    PathId addChild(PathId parent, NameId step);
    PathId addPair(PathId parent, NameId element, const Pair& pair);
    PathId keyPathOf(PathId member);

    /// The first record's name is the one that a DTD's defaults are looked up by.
    void noteRecordName(NameId name) { m_recordName = m_recordName.value_or(name); }
    [[nodiscard]] std::optional<NameId> recordName() const { return m_recordName; }

    [[nodiscard]] std::size_t size() const { return m_steps.size(); }
    [[nodiscard]] Step& operator[](PathId id) { return m_steps[indexOf(id)]; }
    [[nodiscard]] const Step& operator[](PathId id) const { return m_steps[indexOf(id)]; }
    [[nodiscard]] PathTally& tally(PathId id) { return m_tallies[indexOf(id)]; }
    [[nodiscard]] const PathTally& tally(PathId id) const { return m_tallies[indexOf(id)]; }
    [[nodiscard]] Pair& pair(PathId id) { return m_pairs[(*this)[id].link]; }
    [[nodiscard]] const Pair& pair(PathId id) const { return m_pairs[(*this)[id].link]; }

    /// The records that a path would give: an empty array is none.
    [[nodiscard]] std::uint32_t recordCount(PathId id) const;

    /// The id that each path has among the finished ones.
    [[nodiscard]] IdVector<PathId, PathId> finalIds() const;

    /// The paths, not yet spelled.
    [[nodiscard]] Paths finish(const IdVector<PathId, PathId>& finalIds, const Job& job) const;

private:
    PathId add(PathId parent, StepKind kind, NameId name);
    [[noreturn]] void throwTooManyPaths() const;
    [[nodiscard]] bool isAttribute(const Step& step) const;
    [[nodiscard]] const std::string* defaultOf(const Step& attribute) const;
    void describe(PathId id, const IdVector<PathId, PathId>& finalIds, Path& path) const;

    const Tape* m_tape;
    const Interpretation* m_interpretation;
    Array<Step> m_steps;
    Array<PathTally> m_tallies;
    std::vector<Pair> m_pairs;
    std::optional<NameId> m_recordName;
};

} // namespace pathlens

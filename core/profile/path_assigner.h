#pragma once

#include "core/base/job.h"
#include "core/profile/pair_list.h"
#include "core/profile/path_tally.h"
#include "core/profile/reading.h"

#include <absl/container/flat_hash_map.h>

#include <memory>

namespace pathlens {

/// One pass over a range of a tape that decides each node's path under a reading, and measures the paths.
class PathAssigner {
public:
    /// Thrown when names flood the paths. The pass can be run again with those groups as maps.
    struct Flood : std::exception {
        explicit Flood(std::vector<Route> groups) : groups(std::move(groups)) {}
        std::vector<Route> groups;
    };

    /// `pathOf` has room for each node's path. The range may start and end at any depth, unless records
    /// can nest or the tape has damage: then it is the whole tape.
    PathAssigner(const Tape& tape, const Reading& reading, NodeId first, NodeId end, PathId* pathOf, const Job& job);

    void run();

    /// Takes in the range that follows, as if this pass had gone on. Returns the id here of each of that range's paths.
    IdVector<PathId, PathId> append(const PathAssigner& later);

    /// Returns the paths, not yet spelled.
    Paths finish();

    /// The nodes of a path that stand for no item, as `"items": []` does.
    [[nodiscard]] std::uint32_t noItemCount(PathId path) const { return m_tallies[path].noItems; }

    /// The envelope paths that hold records directly.
    [[nodiscard]] const std::set<PathId>& recordParents() const { return m_recordParents; }

private:
    enum class Action : std::uint8_t { Step, Record, Pair };

    /// What a name means under one parent path.
    struct Link {
        std::uint64_t key = ~std::uint64_t{0};
        PathId path{};
        Action action = Action::Step;
    };

    struct Frame {
        NodeId node;
        NodeId end;
        PathId path;
    };

    void walkDocument(NodeId top);
    void walkChildren(Frame frame);
    [[gnu::always_inline]] inline void count(PathId path, NodeId node, NodeId parent);
    void leaveOut(NodeId node);
    [[nodiscard]] bool isRejected(NodeId record) const;
    [[nodiscard]] bool isDamagedLeaf(NodeId node) const;
    [[nodiscard]] std::optional<std::string> defaultOf(const Path& attribute) const;
    /// Puts a link among the recent ones.
    void recall(PathId parent, NameId name);
    Action actionOf(PathId parent, NameId step);
    void makeRoomForLinks(std::size_t links);
    [[nodiscard]] Link& recentLink(PathId parent, NameId name);
    [[gnu::always_inline]] inline PathId pathOfChild(const Frame& parent, NodeId node);
    PathId pathOfRecord(PathId parent, NodeId node);
    PathId pathOfPair(PathId parent, NodeId node, NodeId end);
    PairList& pairList(PathId parent, NameId element, const PairFold& fold);
    PathId pairChild(PathId parent, NameId element, const PairList::Entry& entry);
    PathId plainChild(PathId parent, NameId name);
    PathId addPath(PathId parent, StepKind kind, NameId name);
    [[noreturn]] void throwTooManyPaths() const;
    PathId keyPathOf(PathId member);
    [[nodiscard]] bool holdsMixedContent(NodeId node) const;
    [[nodiscard]] const PairFold* foldOf(PathId parent, NameId name) const;
    [[nodiscard]] bool isRecord(PathId parent, NameId name) const;
    [[nodiscard]] bool isMap(PathId path) const { return m_isMap[path]; }

    const Tape& m_tape;
    const Reading& m_reading;
    NodeId m_first;
    NodeId m_end;
    PathId* m_pathOf;
    const Job& m_job;
    bool m_hasDamage;
    std::optional<NameId> m_recordName; ///< That of the first record.
    std::set<NameId> m_listNames;       ///< Those of the folded lists.

    Paths m_paths;
    IdVector<PathId, PathTally> m_tallies;
    IdVector<PathId, PathTally> m_openTallies; ///< For the nodes whose parent starts before the range.
    IdVector<PathId, bool> m_isMap;
    std::set<PathId> m_recordParents;
    std::vector<Frame> m_stack;
    std::vector<NodeId> m_nestedRecords;

    std::vector<Link> m_recentLinks; ///< A direct-mapped cache in front of the two maps, which grows with them.
    std::size_t m_recentMask = 0;
    absl::flat_hash_map<std::uint64_t, PathId> m_children;
    absl::flat_hash_map<std::uint64_t, Action> m_otherActions; ///< The links that are no plain step.
    absl::flat_hash_map<std::uint64_t, std::unique_ptr<PairList>> m_pairLists;
};

} // namespace pathlens

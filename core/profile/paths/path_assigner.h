#pragma once

#include "core/base/job.h"
#include "core/profile/paths/pair_list.h"
#include "core/profile/paths/path_draft.h"

#include <absl/container/flat_hash_map.h>

#include <memory>

namespace pathlens {

/// One pass over a range of a tape that decides each node's path under a reading, and measures the paths.
class PathAssigner {
public:
    /// `pathOf` has room for each node's path. The range may start and end at any depth, unless records
    /// can nest or the tape has damage: then it is the whole tape.
    PathAssigner(const Tape& tape, const Interpretation& interpretation, NodeId first, NodeId end, PathId* pathOf,
                 const Job& job);

    void run();

    /// Takes in the range that follows, as if this pass had gone on. Returns the id here of each of that range's paths.
    IdVector<PathId, PathId> append(const PathAssigner& later);

    [[nodiscard]] const PathDraft& draft() const { return m_draft; }

private:
    enum class Action : std::uint8_t { Step, Record, Pair };

    /// What a name means under one parent path.
    struct Link {
        PathId path =
            Paths::record; ///< Beside records and pairs, that of the nodes which are neither, once there is one.
        Action action = Action::Step;
    };

    struct RecentLink {
        std::uint64_t key = ~std::uint64_t{0};
        Link link;
    };

    struct Frame {
        NodeId node;
        NodeId end;
        PathId path;
    };

    /// A node whose path is known, and has yet to count it.
    struct Visit {
        PathId path;
        NodeId node;
        NodeId parent;
    };

    void walkDocument(NodeId top);
    void walkChildren(Frame frame);
    [[gnu::always_inline]] inline void count(PathId path, NodeId node, NodeId parent);
    void tallyVisits();
    void leaveOut(NodeId node);
    [[nodiscard]] bool isRejected(NodeId record) const;
    [[nodiscard]] bool isDamagedLeaf(NodeId node) const;
    /// Puts a link among the recent ones.
    void recall(const Frame& frame, NodeId node);
    /// Good until the next call.
    Link& linkOf(PathId parent, NameId step);
    void makeRoomForLinks(std::size_t links);
    [[nodiscard]] RecentLink& recentLink(PathId parent, NameId name);
    [[gnu::always_inline]] inline PathId pathOfChild(const Frame& parent, NodeId node);
    PathId pathOfRecord(PathId parent, NodeId node);
    PathId pathOfPair(PathId parent, NodeId node, NodeId end);
    PairList& pairList(PathId parent, NameId element, const PairFold& fold);
    PathId pairChild(PathId parent, NameId element, const PairList& list, const PairList::Entry& entry);
    PathId plainChild(PathId parent, NameId step);
    [[nodiscard]] bool holdsMixedContent(NodeId node) const;
    [[nodiscard]] const PairFold* foldOf(PathId parent, NameId name) const;
    [[nodiscard]] bool isRecord(PathId parent, NameId name) const;

    const Tape& m_tape;
    const Interpretation& m_interpretation;
    NodeId m_first;
    NodeId m_end;
    PathId* m_pathOf;
    const Job& m_job;
    bool m_hasDamage;
    std::set<NameId> m_listNames; ///< Those of the folded lists.

    PathDraft m_draft;
    IdVector<PathId, PathTally> m_openTallies; ///< For the nodes whose parent starts before the range.
    std::array<Visit, 128> m_visits{};         ///< They wait until their tallies have had time to arrive in the cache.
    std::size_t m_visitCount = 0;
    std::vector<Frame> m_stack;
    std::vector<NodeId> m_nestedRecords;

    std::vector<RecentLink> m_recentLinks; ///< A direct-mapped cache in front of `m_links`, which grows with it.
    std::size_t m_recentMask = 0;
    absl::flat_hash_map<std::uint64_t, Link> m_links;
    absl::flat_hash_map<std::uint64_t, std::unique_ptr<PairList>> m_pairLists;
};

} // namespace pathlens

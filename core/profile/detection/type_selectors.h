#pragma once

#include "core/profile/counts/rows.h"

namespace pathlens {

/// How much of the records lies below each path.
class GroupSizes {
public:
    explicit GroupSizes(const Paths& paths);

    /// The nodes below a path, in all records.
    [[nodiscard]] double below(PathId path) const { return m_nodes[path]; }
    [[nodiscard]] bool isMostOfRecord(double nodes) const;

    /// Whether a group is as good as the record.
    [[nodiscard]] bool isBody(PathId group) const { return group == Paths::record || isMostOfRecord(below(group)); }

private:
    IdVector<PathId, double> m_nodes;
};

struct RankedType {
    double score; ///< Above 0, it is good enough to be chosen.
    Candidate choice;
};

/// The paths whose values could be the type of `records`, in no order.
[[nodiscard]] std::vector<RankedType> rankTypeSelectors(const Rows& records, const GroupSizes& sizes, const Job& job);

} // namespace pathlens

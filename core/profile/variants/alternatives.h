#pragma once

#include "core/profile/counts/rows.h"

#include <map>

namespace pathlens {

/// Siblings that exclude each other: nearly every row that holds their parent holds exactly one alternative.
struct Alternatives {
    std::vector<std::vector<PathId>> groups; ///< The paths of one alternative always come together.
    std::uint32_t rows = 0;                  ///< Those that hold the parent.
    std::uint32_t covered = 0;               ///< Those of them that hold an alternative.
};

/// Finds alternatives among children of one path, in the rows of one type or of `allTypes`.
class AlternativeFinder {
public:
    explicit AlternativeFinder(const Rows& rows) : m_rows(&rows) {}

    /// Fewer rows cannot make it unlikely enough that siblings never meet.
    static constexpr std::uint32_t fewestRows = 7;

    /// A child, and the rows of the type that hold it.
    struct Sibling {
        PathId path;
        std::uint32_t holders;
    };

    [[nodiscard]] std::vector<Alternatives> find(TypeId type, std::uint32_t parentRows,
                                                 std::vector<Sibling> candidates);

private:
    const Occurrences& occurrencesOf(PathId path);

    const Rows* m_rows;
    Array<std::uint64_t> m_masks; ///< By row: which candidates it holds. Zero between uses.
    std::map<PathId, Occurrences> m_loaded;
};

} // namespace pathlens

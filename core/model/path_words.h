#pragma once

#include "core/model/namer.h"
#include "core/profile/counts/profile.h"

namespace pathlens {

/// The words that paths give to the names of columns and views.
class PathWords {
public:
    explicit PathWords(const Profile& profile);

    /// For a path as seen from `scope`, which lies above it. With `item`, its innermost list gets that number.
    [[nodiscard]] NameRequest request(PathId path, PathId scope, std::optional<std::uint32_t> item = {}) const;

    /// One step alone: `part`, `nettogewicht`, `datafield_245`.
    [[nodiscard]] const std::string& word(PathId step) const { return m_steps[step].word; }

    /// The step's element or member name, whichever pair it may be.
    [[nodiscard]] const std::string& element(PathId step) const { return m_steps[step].element; }

    /// The same as a word of a name.
    [[nodiscard]] NameRequest::Word elementWord(PathId step) const;

private:
    struct Step {
        std::string word;
        std::string element;
        std::string fullWord;
        std::string_view source;  ///< What `word` is made from.
        bool standsAlone = false; ///< A pair whose name says it all, without the groups that lead to it.
        bool isImplied = false;   ///< It adds nothing to a name: the value of a pair, or the only root element.
    };

    void describe(PathId id);
    void implyValueOf(PathId pair, const Fold& fold, bool prefersWording);

    const PathIndex* m_pathIndex;
    IdVector<PathId, Step> m_steps;
};

} // namespace pathlens

#pragma once

#include "core/model/model.h"
#include "core/model/namer.h"

namespace pathlens {

/// The words that paths give to the names of columns and views.
class PathWords {
public:
    /// The profile must outlive it.
    explicit PathWords(const Profile& profile);

    /// For a path as seen from `scope`, which lies above it. With `item`, its innermost list gets that number.
    [[nodiscard]] NameRequest request(PathId path, PathId scope, std::optional<std::uint32_t> item = {}) const;

    /// One step alone: `part`, `nettogewicht`, `datafield_245`.
    [[nodiscard]] const std::string& word(PathId step) const { return m_steps[step].word; }

    /// The step's element or member name, whichever pair it may be.
    [[nodiscard]] const std::string& element(PathId step) const { return m_steps[step].element; }

    /// The same as a word of a name.
    [[nodiscard]] NameRequest::Word elementWord(PathId step) const;

    /// The analyst's name or description for a path's column: the path's own, or that of the pair whose value it is.
    [[nodiscard]] const std::string& textFor(PathId path, std::string Caption::*text) const;

    /// Gives each column the name that it asks for or a near one, and those that the analyst has named the first
    /// choice.
    void nameColumns(std::span<Column> columns, std::vector<NameRequest> requests, Namer& namer) const;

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

    const Profile* m_profile;
    const PathIndex* m_pathIndex;
    IdVector<PathId, Step> m_steps;
};

} // namespace pathlens

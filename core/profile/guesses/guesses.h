#pragma once

#include "core/profile/folds/fold.h"
#include "core/profile/paths/placeholders.h"

#include <map>
#include <memory>

namespace pathlens {

struct References;

/// One way to set the record, key or type.
struct Candidate {
    std::string setting; ///< What Settings takes for it.
    std::string name;    ///< Short, for a button: "Configuration", "@id", "none".
    std::string reason;  ///< A clause for the analyst: "3,000 records that hold 99% of the values".
};

/// As many as a menu shows at a glance.
inline constexpr std::size_t mostRunnersUp = 8;

struct Guess {
    Candidate chosen;
    bool isOverridden = false;
    std::vector<Candidate> others; ///< The runners-up, best first. For a key, also the near misses.
};

/// What the analyst calls a path, and says of it. Either may be empty.
struct Caption {
    std::string name; ///< One line.
    std::string description;
};

/// What an input is taken to mean, whether found or chosen. None of it changes when records are filtered.
struct Guesses {
    std::shared_ptr<const PathIndex> pathIndex;
    Settings settings;
    std::vector<Fold> folds; ///< Those applied and those only offered, in tree order.
    Guess record;
    Guess key;
    Guess type;
    std::optional<PathId> keyPath;
    std::optional<PathId> typePath; ///< None also where the type is an element's name.
    Placeholders placeholders;
    std::shared_ptr<const References> references; ///< See `referencesOf`.
    std::vector<std::string> notes;               ///< Sentences for the analyst, such as the files that hold no record.
    std::map<PathId, Caption> captions;           ///< From `Settings::labels` and `descriptions`.

    [[nodiscard]] const Paths& paths() const;

    /// An empty one for a path without.
    [[nodiscard]] const Caption& captionOf(PathId path) const;

    /// The analyst's name for a path, or else `Path::label`. Whatever people read shows this one.
    [[nodiscard]] std::string_view shownLabel(PathId path) const;
};

[[nodiscard]] Candidate candidateOf(const Path& path, std::string reason);

/// The first candidate, or the override, with the best of the others as runners-up.
[[nodiscard]] Guess guessOf(std::vector<Candidate> candidates, std::optional<Candidate> override);

} // namespace pathlens

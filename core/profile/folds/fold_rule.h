#pragma once

#include "core/profile/folds/fold_scan.h"
#include "core/tape/tape_writer.h"

namespace pathlens {

enum class Evidence : std::uint8_t {
    Possible, ///< The shape fits, as it may in a delivery of one row. It applies only where it was chosen.
    Likely,   ///< It is offered.
    Clear     ///< It applies unasked.
};

/// One place where a document is written in a roundabout way, and how to write it plainly.
struct Reshaping {
    /// Its last name is what settings and projects know the fold by, as in `//rows`; the root of the envelope is `/`.
    /// All that one rule finds under one such name are applied together, or not at all.
    PathId place{};
    Evidence evidence = Evidence::Possible;
    std::string reason; ///< A clause for the analyst: "12 rows under a header of 4 names".

    std::vector<PathId> paths;   ///< The paths whose nodes `rewrite` is offered.
    TapeWriter::Rewrite rewrite; ///< It must lose no value: a node that does not fit the shape is copied as it is.

    /// The path that the rows of a table have once it is rewritten, if they are what the input is about.
    std::string records;
};

/// A kind of fold that rewrites the tape. All later stages see only the plain document, so a rule is one file.
///
/// Rules run in rounds, until none applies, so that one fold may lie inside another. A rule must therefore find
/// nothing in what it has written. `find` runs on every input: it looks at the paths first, and at nodes only where
/// their shape fits.
struct FoldRule {
    std::string_view name;  ///< For `--fold` and for projects, so it never changes: "header-row".
    std::string_view title; ///< For the analyst: "a table under its header row".
    std::vector<Reshaping> (*find)(const FoldScan& scan);
};

/// Where two rules want the same path in one round, the earlier wins.
[[nodiscard]] std::span<const FoldRule> foldRules();

} // namespace pathlens

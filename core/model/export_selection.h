#pragma once

#include "core/model/model.h"

#include <map>

namespace pathlens {

/// What the analyst wants of a catalog in an export, spelled as on the command line. A path is a `PathKey`'s text, or
/// as the profile shows it.
struct ExportSelection {
    std::vector<std::string> types;         ///< None stands for all.
    std::vector<std::string> paths;         ///< Each with all below it. None stands for all.
    std::vector<std::string> excludedPaths; ///< In the records or in the envelope, each with all below it.
    double minCoverage = 0;                 ///< A path goes if no chosen type has it in this share of its records.

    /// New names for columns, by indexed path, by `view.column`, or by a column's name in any view.
    std::map<std::string, std::string> renames;
    std::map<std::string, DataType> dataTypes; ///< By path.

    bool operator==(const ExportSelection&) const = default;
};

class Schema;

struct ChosenProfile {
    std::shared_ptr<const Profile> profile;
    std::vector<std::string> notes; ///< Sentences on what is left out.
    std::vector<PathId> leftOut;    ///< The outermost paths that are.
};

/// The same choices with a key for each path. A path that the delivery lacks is looked up in `schema`, which may be
/// null. Throws Error for one that neither has.
///
/// A path that is left out and comes back in a new namespace is left out too, so that nothing leaks.
[[nodiscard]] ExportSelection withKeys(ExportSelection choices, const Profile& profile, const Schema* schema);

/// The same choices with each path that the profile has as it shows it.
[[nodiscard]] ExportSelection asShown(ExportSelection choices, const Profile& profile);

/// A profile of only the chosen types and paths, with the chosen data types. What is left out has no path in its
/// catalog, so it reaches no view and no data file. The key and the type always stay. A delivery need not have a path
/// that is given by its key, nor a type that `schema` has. Throws Error for any other choice that fits nothing, and for
/// a data type that some value does not fit.
[[nodiscard]] ChosenProfile applyChoices(const std::shared_ptr<const Profile>& profile, const ExportSelection& choices,
                                         const Schema* schema = nullptr, const Job& job = {});

/// For the whole views of an export of a catalog with so many types. Chosen types always have views of their lists.
[[nodiscard]] ModelOptions exportModelOptions(const ExportSelection& choices, std::size_t typeCount);

/// Throws Error for a name that is not plain, is taken, or renames nothing.
[[nodiscard]] std::shared_ptr<const Model> withRenames(std::shared_ptr<const Model> model,
                                                       const ExportSelection& choices);

} // namespace pathlens

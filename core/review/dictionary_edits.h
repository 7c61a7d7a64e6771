#pragma once

#include "core/profile/attribute_settings.h"

namespace pathlens {

/// What a dictionary changes in a catalog's attribute settings.
struct DictionaryEdits {
    std::vector<AttributeEdit> edits; ///< None for a dictionary that was saved from these settings and not edited.
    std::vector<std::string> notes;   ///< Sentences on the rows that have no path in the catalog, and say nothing.
};

/// Reads a dictionary from CSV as spreadsheets save it. A column that the file lacks changes nothing, and an empty cell
/// takes a setting back. The profile is that of all records. Throws Error, with the line, for an unknown data type, for
/// one that would lose a value, and for a row that says something new of a path that the catalog lacks.
[[nodiscard]] DictionaryEdits readDictionary(const std::string& file, const Profile& profile, const Job& job = {});

} // namespace pathlens

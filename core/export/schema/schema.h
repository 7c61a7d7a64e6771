#pragma once

#include "core/export/plan/export_options.h"
#include "core/export/plan/export_plan.h"

#include <array>
#include <filesystem>

namespace pathlens {

struct SchemaOptions {
    std::string domain; ///< Starlake's group of tables. Empty to name it after the input.
    std::string xsd;    ///< The XSD's path, as the user gave it; or nothing.
    std::string attributePrefix = "_";
    WriteOptions write;
};

struct SchemaFiles {
    std::vector<TextFile> files;    ///< Each starts with its format's `firstLine`.
    std::vector<std::string> notes; ///< Sentences on what the format cannot say.
};

/// One way to describe the input's structure. Help texts and menus derive from these.
struct SchemaFormat {
    std::string_view id;        ///< As `--format` takes it.
    std::string_view firstLine; ///< Marks a file as one that a later run may replace.
    SchemaFiles (*write)(const Profile& profile, const SchemaOptions& options, const Job& job);

    /// Describes the files as they are written, whatever a fold has made of them.
    [[nodiscard]] SchemaFiles describe(const Profile& profile, const SchemaOptions& options, const Job& job) const;
};

inline constexpr std::string_view starlakeFirstLine =
    "# Written by Pathlens. Remove this line to keep a later run from replacing the file.\n";

/// The YAML with which Starlake loads the input's own files: one table for each element name among the records.
[[nodiscard]] SchemaFiles describeForStarlake(const Profile& profile, const SchemaOptions& options,
                                              const Job& job = {});

inline constexpr std::string_view inferredXsdFirstLine =
    "<!-- Written by Pathlens. Remove this line to keep a later run from replacing the file. -->\n";
inline constexpr std::string_view jsonSchemaFirstLine =
    R"({ "$comment": "Written by Pathlens. Remove this member to keep a later run from replacing the file.",)"
    "\n";

/// `schema.xsd`, which the whole documents fit, and one more file for each further namespace. Throws Error for JSON.
[[nodiscard]] SchemaFiles inferXsd(const Profile& profile, const SchemaOptions& options, const Job& job = {});

/// `schema.json`, in draft 2020-12, which each document or line fits.
[[nodiscard]] SchemaFiles inferJsonSchema(const Profile& profile, const SchemaOptions& options, const Job& job = {});

inline constexpr std::array schemaFormats{
    SchemaFormat{"xsd", inferredXsdFirstLine, inferXsd},
    SchemaFormat{"json-schema", jsonSchemaFirstLine, inferJsonSchema},
    SchemaFormat{"starlake", starlakeFirstLine, describeForStarlake},
};

/// Adds the files to a folder, which may hold others. Throws Error before it writes any, if one would replace a file
/// that Pathlens did not write.
void writeSchemaFiles(const SchemaFormat& format, std::span<const TextFile> files, const std::filesystem::path& folder);

} // namespace pathlens

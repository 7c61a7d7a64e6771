#pragma once

#include "core/base/job.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pathlens {

struct Profile;
class Conversion;

/// One kind of file that a catalog can be handed over as. Help texts and menus derive from these.
struct ConvertFormat {
    std::string_view id;      ///< As `--format` takes it.
    std::string_view name;    ///< "Excel workbook".
    std::string_view purpose; ///< A sentence on what it is for.
    /// Of the output's name, with the dot. The first is the one to suggest for a file; a folder needs none.
    std::vector<std::string_view> endings;
    bool isFolder = false;
    bool holdsSeveralCatalogs = false; ///< It adds to a file that exists, and takes `catalogName` and `replaces`.
    std::size_t maxColumns = SIZE_MAX; ///< A wider table comes in parts.
    void (*write)(Conversion& conversion) = nullptr;
    std::optional<Error> (*findMissing)() = nullptr;

    /// What this machine lacks for the format, with the way to get it as the remedy.
    [[nodiscard]] std::optional<Error> missing() const { return findMissing != nullptr ? findMissing() : std::nullopt; }
};

/// xlsx, csv, sqlite and parquet.
[[nodiscard]] std::span<const ConvertFormat> convertFormats();

/// Null if no format has that id.
[[nodiscard]] const ConvertFormat* findConvertFormat(std::string_view id);

/// The format that a name's ending asks for, or null.
[[nodiscard]] const ConvertFormat* convertFormatFor(const std::filesystem::path& out);

struct ConvertOptions {
    std::filesystem::path out;
    /// What the names of the catalog's tables start with, where a file holds several. Empty for `defaultCatalogName`.
    std::string catalogName;
    bool replaces = false;               ///< Whether a catalog of that name in the file gives way.
    std::vector<std::string> otherFiles; ///< Files beside the profile's own inputs that the output must not replace.
};

/// A sheet, file or table that was written.
struct ConvertedTable {
    std::string name;
    std::uint64_t rows = 0;
    std::size_t columns = 0;
};

struct ConvertResult {
    std::uint64_t recordCount = 0;
    std::vector<ConvertedTable> tables; ///< The records first, then the lists, then the envelope.
    std::string summary;                ///< "Wrote 3,000 records in 12 tables to catalog.xlsx."
    std::vector<std::string> notes;     ///< Sentences on all that is left out, goes on elsewhere or changes its type.
};

/// The file has a catalog of that name, and `ConvertOptions::replaces` is not set. Nothing was changed.
class CatalogExists : public Error {
public:
    using Error::Error;
};

/// The name of the input, fit for a table or a file: `spring_catalog` for "Spring Catalog.xml.gz".
[[nodiscard]] std::string defaultCatalogName(const Profile& profile);

/// Writes all of the profile's records with all their columns, a table for each list, and the envelope. For a filter,
/// give the profile that `applyFilters` returns. The output appears whole or not at all. It reports `Stage::Writing`,
/// runs on any thread, and throws Error or Cancelled.
ConvertResult convert(const std::shared_ptr<const Profile>& profile, const ConvertFormat& format,
                      const ConvertOptions& options, const Job& job = {});

} // namespace pathlens

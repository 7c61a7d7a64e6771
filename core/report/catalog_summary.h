#pragma once

#include "core/report/prose.h"
#include "core/review/disclosure.h"
#include "core/summary/matrix.h"

namespace pathlens {

struct TypeShare {
    std::string name;
    std::uint32_t records = 0;
    Completeness completeness;
};

struct FilledAttribute {
    std::string name;
    const PathStats* stats = nullptr;
};

/// The first records, in the few columns that say most of them.
struct FirstRecords {
    struct Row {
        RecordIndex record = 0;
        std::vector<std::string> cells;
    };

    std::vector<std::string> headings;
    std::vector<Row> rows;
};

/// What a colleague would say of a catalog after a first look. It points into the profile.
struct CatalogSummary {
    std::vector<Paragraph> paragraphs;
    std::size_t allRecords = 0;      ///< Of all types.
    std::size_t attributes = 0;      ///< The rows of the matrix that the summarized records hold.
    std::vector<TypeShare> types;    ///< All of them, the largest first.
    std::vector<CoverageBand> bands; ///< As `coverageDistribution` gives them.
    std::vector<FilledAttribute> bestFilled;
    std::vector<FilledAttribute> worstFilled; ///< None of them is a variant, or filled in every record.
    FirstRecords firstRecords;                ///< Empty unless everything may be shown.
};

/// Summarizes the records of one type, or all. `title` names the input. It reads the counts and only a few values.
[[nodiscard]] CatalogSummary summarizeCatalog(const Profile& profile, const Disclosure& shown, std::string_view title,
                                              TypeId type = allTypes);

} // namespace pathlens

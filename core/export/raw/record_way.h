#pragma once

#include "core/export/raw/shapes.h"
#include "core/export/targets/document_syntax.h"
#include "core/profile/paths/record_pattern.h"

namespace pathlens {

/// How to get from the document in a row of an existing table to the records in it.
struct RecordWay {
    RecordPattern pattern;

    /// The extract's documents may be only wrappers, which were put around the table's rows. So a row that is itself
    /// a record counts as one.
    bool allowsBareRecords = false;

    // The rest is for a syntax with TreePatterns.

    /// One step down, which may always repeat.
    struct Level {
        RawShape shape;
        std::vector<std::string> keys; ///< For the members of an object: those that count, or none for all.
    };

    bool startsWithArray = false; ///< A row may hold an array of documents.
    bool hasNullRecords = false;
    RawShape root;
    std::deque<Level> levels;
    const RawShape* onlyInDocuments =
        nullptr; ///< Children that tell a bare record from a document. Either may be null.
    const RawShape* onlyInRecords = nullptr;
};

/// Null where each row is a record. Throws Error for records that the syntax cannot find in a document.
[[nodiscard]] std::unique_ptr<const RecordWay> findRecordWay(const Profile& profile, const Shapes& shapes,
                                                             const DocumentSyntax& syntax, std::string_view title);

} // namespace pathlens

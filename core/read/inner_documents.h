#pragma once

#include "core/base/job.h"
#include "core/tape/source.h"

#include <memory>
#include <span>
#include <vector>

namespace pathlens {

/// The document that one text holds. Many share a tape.
struct InnerDocument {
    std::shared_ptr<const Tape> tape; ///< Null if the text is no document.
    NodeId node = 0;                  ///< The JSON value, or a made-up element around the XML's outermost elements.
    Format format = Format::Json;
};

/// Parses values of UTF-8 as JSON or XML, on all the job's threads, with one result for each. No DTD is looked for,
/// and a text that declares entities or nests very deeply counts as no document.
[[nodiscard]] std::vector<InnerDocument> readInnerDocuments(std::span<const std::string_view> texts, const Job& job);

} // namespace pathlens

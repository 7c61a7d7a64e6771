#pragma once

#include "core/validation/checker.h"
#include "core/validation/validation.h"

namespace pathlens {

/// What checking found, before it is sorted by record.
struct CheckResult {
    std::vector<Violation> violations;
    std::vector<Violation> mismatches; ///< Of namespace or root. All with one reason have one cause.
    std::vector<NodeId> unchecked;     ///< The nodes of records.
    bool skipsEnvelope = false;        ///< The XSD describes something inside the document.
};

/// Checks one top-level node, and adds to `result`.
void checkDocument(const PathIndex& pathIndex, const Xsd& xsd, const CompiledXsd& compiled, NodeId root,
                   CheckResult& result, const Job& job);

} // namespace pathlens

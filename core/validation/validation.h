#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

struct Xsd;

/// One way in which the input breaks its XSD.
struct Violation {
    NodeId node = 0; ///< The element or attribute at fault; for something missing, its parent.
    std::string reason;
};

/// The outcome for the records of a profile, and for their envelope.
struct Validation {
    std::vector<Violation> violations; ///< In input order.
    std::vector<Violation> echoes;     ///< Those that only follow from one of the others, which speaks for them.
    std::vector<RecordIndex> invalid;  ///< In input order. It includes the records that could not be checked.
    std::size_t uncheckedCount = 0;
    std::size_t envelopeCount = 0;  ///< The violations outside all records.
    std::vector<std::string> notes; ///< Sentences on how the XSD was applied.

    [[nodiscard]] bool isValid() const { return violations.empty() && invalid.empty(); }
};

/// Checks each document whose root the XSD declares; in any other, the outermost elements that it does declare on the
/// way to the records. Throws Error for plain JSON, and for an XSD that libxml2 refuses.
[[nodiscard]] Validation validate(const Profile& profile, const Xsd& xsd, const Job& job = {});

/// A violation as reports show it.
struct ViolationRow {
    std::optional<RecordIndex> record; ///< None in the envelope.
    std::string_view key;
    std::string_view file;
    std::uint64_t line = 0;
    std::string_view path;
};

[[nodiscard]] ViolationRow describeViolation(const Profile& profile, const Violation& violation);

/// "2,998 of 3,000 records are valid, 2 invalid."
[[nodiscard]] std::string summarizeValidation(const Profile& profile, const Validation& validation);

} // namespace pathlens

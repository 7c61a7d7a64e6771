#pragma once

#include "core/profile/counts/profile.h"
#include "core/xsd/xsd.h"

namespace pathlens {

/// One message, if the XSD knows the data's outermost elements or records only in another namespace. `cause` names both
/// namespaces.
[[nodiscard]] std::optional<Error> namespaceMismatch(const Xsd& xsd, const PathIndex& pathIndex);

enum class Verdict : std::uint8_t {
    Outside,       ///< The XSD does not speak of it: the envelope around described records, `xsi:type`, a map's key.
    AsDeclared,    ///< Nothing to remark.
    AlwaysPresent, ///< Optional, and under every parent.
    Missing,       ///< Required, and not under every parent.
    Wildcard,      ///< Allowed by a wildcard only.
    Undeclared,    ///< Present, at least once where the XSD does not allow it.
};

/// "optional, always present", "undeclared". Empty for Outside.
[[nodiscard]] std::string_view verdictName(Verdict verdict);

/// What the XSD says of one path of the data.
struct DeclaredPath {
    const XsdField* field = nullptr; ///< The first declaration that one of its nodes has.
    std::vector<XsdTypeId> types;    ///< Those that its nodes have, `xsi:type` taken into account.
    Verdict verdict = Verdict::Outside;
    std::vector<const XsdField*> unused; ///< The children that its types allow, and that never occur.
};

/// An XSD held against the records of a profile, and its envelope. Immutable, for any number of threads.
struct Declared {
    std::shared_ptr<const Xsd> xsd;
    IdVector<PathId, DeclaredPath> paths; ///< One for each path of the profile.
    /// Sentences on why the XSD fits badly. After a namespace mismatch, names are compared without their namespaces.
    std::vector<std::string> notes;

    [[nodiscard]] std::size_t count(Verdict verdict) const;
    [[nodiscard]] std::size_t unusedCount() const;
};

/// The XSD may describe whole documents, or single records.
[[nodiscard]] std::shared_ptr<const Declared> compareWithXsd(const Profile& profile, std::shared_ptr<const Xsd> xsd,
                                                             const Job& job = {});

} // namespace pathlens

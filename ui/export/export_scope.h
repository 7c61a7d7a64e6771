#pragma once

#include "ui/session/snapshot.h"

namespace pathlens::ui {

/// Which of a catalog's records an export takes.
struct ExportScope {
    SnapshotPtr snapshot;
    TypeId type = allTypes;

    /// "It covers 12 of 30 records.", and then the omissions.
    [[nodiscard]] QString description() const;

    /// Sentences on the records that are left out, by the reason.
    [[nodiscard]] QStringList omissions() const;

    /// In their place, beside notes that already count what "the filter" leaves out: a sentence on the type, or none.
    [[nodiscard]] QStringList typeAsFilter() const;

    [[nodiscard]] std::size_t recordCount() const;

    /// The snapshot of just these records. It is for a background job.
    [[nodiscard]] SnapshotPtr narrow(const Job& job) const;
};

} // namespace pathlens::ui

#pragma once

#include "core/profile/folds/fold.h"
#include "core/profile/folds/fold_scan.h"

namespace pathlens {

/// Runs the fold rules over a tape, round by round, as the settings allow.
class Reshaper {
public:
    /// Throws Error for a chosen fold that names no rule.
    explicit Reshaper(const Settings& settings);

    /// The tape with one more round of folds applied; null if none applies. The scan is that tape's.
    [[nodiscard]] std::shared_ptr<const Tape> nextRound(const std::shared_ptr<const Tape>& tape, const FoldScan& scan);

    /// Those that were applied in any round, and those that the last one offered.
    [[nodiscard]] const std::vector<Fold>& folds() const { return m_folds; }

    /// The paths that applied folds propose for the records, the surest first.
    [[nodiscard]] const std::vector<std::string>& records() const { return m_records; }

private:
    const Settings* m_settings;
    std::vector<Fold> m_folds;
    std::vector<std::string> m_records;
    unsigned m_rounds = 0;
};

} // namespace pathlens

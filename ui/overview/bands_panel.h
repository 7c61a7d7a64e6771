#pragma once

#include "core/summary/matrix.h"
#include "ui/panels/panel.h"

namespace pathlens::ui {

class ShareTree;

/// The table of the overview's chart: the selected type's attributes, by how often they are filled.
class BandsPanel : public Panel {
public:
    explicit BandsPanel(Session& session);

    /// Opens the band at this place of `coverageDistribution`, as soon as its rows are there.
    void reveal(int band);

protected:
    void refresh() override;
    void clear() override;

private:
    ShareTree* m_table;
    std::optional<int> m_wantedBand;
};

/// "5 attributes are filled in 30 to under 40% of the records."
[[nodiscard]] QString bandSentence(const CoverageBand& band);

} // namespace pathlens::ui

#include "ui/overview/bands_panel.h"

#include "core/filter/filter_values.h"
#include "ui/filters/share_tree.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/path_text.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>

namespace pathlens::ui {
namespace {

ShareItem filledItem(const Profile& profile, const PathStats& stats)
{
    const QString title = pathTitle(profile, stats.path);
    const auto filling = [&profile, &stats] { return filledAt(profile, stats.path); };
    const auto lacking = [filling] {
        const Filter filter = filling();
        return negated(filter, "not: " + filter.label);
    };
    const auto inType = [&profile, &stats](const auto& filter) {
        return [&profile, &stats, filter] { return withinType(profile, filter(), stats.type); };
    };
    return {.text = title,
            .caption = title + ". " + coverageSentence(profile, stats),
            .count = stats.filled,
            .part = stats.filled,
            .whole = stats.records,
            .present = stats.holders,
            .path = stats.path,
            .leads = {{stats.filled, "with a value", inType(filling)},
                      {stats.records - stats.filled, "without one", inType(lacking)}}};
}

ShareOutline bandRows(const SnapshotPtr& snapshot, TypeId type, const Job& job)
{
    const Profile& profile = *snapshot->profile;
    const std::vector<CoverageBand> bands = coverageDistribution(profile, type);
    std::size_t total = 0;
    for (const CoverageBand& band : bands)
        total += band.paths.size();
    ShareOutline rows{snapshot};
    for (const CoverageBand& band : bands) {
        job.throwIfCancelled();
        const std::size_t count = band.paths.size();
        const Outline::Node node = rows.add(Outline::root, {.text = toQString(band.label),
                                                            .caption = bandSentence(band),
                                                            .count = count,
                                                            .part = count,
                                                            .whole = total,
                                                            .isHeading = count != 0});
        for (const PathId path : band.paths)
            rows.add(node, filledItem(profile, *profile.inventory.find(type, path)));
    }
    return rows;
}

} // namespace

QString bandSentence(const CoverageBand& band)
{
    return toQString(formatCount(band.paths.size(), "attribute is", "attributes are") + " filled in " + band.label +
                     " of the records.");
}

BandsPanel::BandsPanel(Session& session)
    : Panel(session, "Bands", Follows::Type),
      m_table(new ShareTree(session, "Attributes by filling", {"Filled in", "Count", "Share"}))
{
    constexpr int linesHigh = 21;
    setFixedHeight(fontMetrics().height() * linesHigh);
    body()->addWidget(m_table);
    setFocusProxy(m_table);
}

void BandsPanel::reveal(int band)
{
    if (isCurrent())
        m_table->reveal(band);
    else
        m_wantedBand = band;
}

void BandsPanel::refresh()
{
    lane().start([snapshot = session().snapshot(),
                  type = session().type()](const Job& job) { return bandRows(snapshot, type, job); },
                 [this](ShareOutline rows) {
                     m_table->present(std::move(rows));
                     if (const std::optional<int> band = std::exchange(m_wantedBand, std::nullopt))
                         m_table->reveal(*band);
                 });
}

void BandsPanel::clear()
{
    m_table->present({});
}

} // namespace pathlens::ui

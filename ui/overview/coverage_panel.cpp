#include "ui/overview/coverage_panel.h"

#include "core/database/coverage_queries.h"
#include "core/summary/matrix.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/path_text.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QTabWidget>
#include <fmt/format.h>

namespace pathlens::ui {
namespace {

constexpr std::size_t mostChartedTypes = 10;

ShareItem coverageItem(const Profile& profile, const PathStats& stats)
{
    const QString title = pathTitle(profile.paths(), stats.path);
    return {.text = title,
            .caption = title + ". " + coverageSentence(profile, stats),
            .count = stats.holders,
            .part = stats.holders,
            .whole = stats.records,
            .path = stats.path,
            .leads = presenceLeads(profile, stats.path, stats.holders, stats.records, typeScope(profile, stats.type))};
}

CoveragePanel::Overview distributionOverview(const SnapshotPtr& snapshot, TypeId type, const Job& job)
{
    const Profile& profile = *snapshot->profile;
    const std::vector<CoverageBand> bands = coverageDistribution(profile, type);
    std::size_t total = 0;
    for (const CoverageBand& band : bands)
        total += band.paths.size();
    CoveragePanel::Overview overview{.rows = {snapshot}};
    if (total == 0)
        return overview;

    overview.summary =
        toQString(fmt::format("Of {}, {} in every record and {} in under 10%. "
                              "The bar at 20% counts the paths that 20 to under 30% of the records have.",
                              formatCount(total, "path"), formatCount(bands.back().paths.size(), "is", "are"),
                              formatCount(bands.front().paths.size())));
    for (const CoverageBand& band : bands) {
        job.throwIfCancelled();
        const std::size_t count = band.paths.size();
        const QString caption =
            toQString(formatCount(count, "path is", "paths are") + " in " + band.label + " of the records.");
        const auto length = static_cast<double>(count);
        const QString from = overview.bars.empty() ? ">0%" : QString::number(overview.bars.size() * 10) + "%";
        overview.bars.push_back({from, count == 0 ? "" : toQString(formatCount(count)), caption, length, length});
        overview.fullBar = std::max(overview.fullBar, length);
        const Outline::Node node = overview.rows.add(Outline::root, {.text = toQString(band.label),
                                                                     .caption = caption,
                                                                     .count = count,
                                                                     .part = count,
                                                                     .whole = total,
                                                                     .isHeading = count != 0});
        for (const PathId path : band.paths)
            overview.rows.add(node, coverageItem(profile, *profile.inventory.find(type, path)));
    }
    return overview;
}

CoveragePanel::Overview completenessOverview(const SnapshotPtr& snapshot)
{
    const Profile& profile = *snapshot->profile;
    CoveragePanel::Overview overview{.rows = {snapshot}};
    for (const Completeness& sums : completenessByType(profile)) {
        const RecordType& type = profile.types[sums.type];
        const QString name = oneLine(type.name);
        const QString caption =
            name + toQString(fmt::format(": {} of {} filled, in {}.", formatCount(sums.filled),
                                         formatCount(sums.cells, "cell"), formatCount(sums.paths, "path")));
        overview.rows.add(Outline::root, {.text = name,
                                          .caption = caption,
                                          .count = type.records,
                                          .part = sums.filled,
                                          .whole = sums.cells,
                                          .present = sums.present,
                                          .leads = {{type.records, {}, typeScope(profile, sums.type)}}});
        const auto cells = static_cast<double>(std::max<std::uint64_t>(sums.cells, 1));
        if (overview.bars.size() < mostChartedTypes) {
            overview.bars.push_back({name, toQString(formatShare(sums.filled, sums.cells)), caption,
                                     static_cast<double>(sums.filled) / cells,
                                     static_cast<double>(sums.present) / cells});
        }
    }
    if (!profile.types.empty())
        overview.summary = "The share of a type's cells, records times paths, that are filled. Hatched is present but "
                           "not filled. A variant counts only where its condition holds.";
    if (profile.types.size() > mostChartedTypes)
        overview.summary += QString(" The chart has the %1 largest types.").arg(mostChartedTypes);
    return overview;
}

} // namespace

CoveragePanel::CoveragePanel(Session& session)
    : Panel(session, "Coverage", Follows::Type), m_pages(new QTabWidget),
      m_distribution(addPage("Paths by coverage", Qt::Vertical, {"Coverage", "Count", "Share"})),
      m_completeness(addPage("Completeness by type", Qt::Horizontal, {"Type", "Records", "Filled"}))
{
    m_pages->setDocumentMode(true);
    m_pages->setObjectName("Overviews");
    m_pages->setAccessibleName("Overviews");
    m_completeness.table->view()->setRootIsDecorated(false);
    body()->addWidget(m_pages);
    setFocusProxy(m_pages);
}

CoveragePanel::Page CoveragePanel::addPage(const QString& title, Qt::Orientation direction, const QStringList& columns)
{
    auto* table = new ShareTree(session(), title, columns);
    table->view()->setEmptyText("There are no records with paths to count.");
    const Page page{makeLabel(), new BarChart(title + " chart", direction, [table](int bar) { table->reveal(bar); }),
                    table};
    auto* widget = new QWidget;
    auto* layout = new QVBoxLayout(widget);
    layout->setContentsMargins(body()->contentsMargins());
    layout->addWidget(page.summary);
    layout->addWidget(page.chart);
    layout->addWidget(table, 1);
    m_pages->addTab(widget, title);
    return page;
}

void CoveragePanel::Page::present(Overview overview) const
{
    summary->setText(overview.summary);
    summary->setVisible(!overview.summary.isEmpty());
    chart->setBars(std::move(overview.bars), overview.fullBar);
    table->present(std::move(overview.rows));
}

QString CoveragePanel::sql() const
{
    if (!session().snapshot())
        return {};
    const Profile& profile = session().profile();
    return toQString(m_pages->currentIndex() == 0 ? distributionSql(profile, session().type())
                                                  : completenessSql(profile));
}

void CoveragePanel::refresh()
{
    lane().start(
        [snapshot = session().snapshot(), type = session().type()](const Job& job) {
            return std::pair(distributionOverview(snapshot, type, job), completenessOverview(snapshot));
        },
        [this](std::pair<Overview, Overview> overviews) {
            m_distribution.present(std::move(overviews.first));
            m_completeness.present(std::move(overviews.second));
        });
}

void CoveragePanel::clear()
{
    m_distribution.present({});
    m_completeness.present({});
}

} // namespace pathlens::ui

#include "ui/problems/gaps_panel.h"

#include "core/filter/filter_values.h"
#include "core/profile/paths/path_index.h"
#include "ui/filters/record_commands.h"
#include "ui/problems/review_commands.h"
#include "ui/widgets/error_notice.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/progress_notice.h"
#include "ui/widgets/row_table.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMenu>
#include <QSplitter>
#include <QTableView>
#include <QToolButton>

namespace pathlens::ui {
namespace {

/// Widths are in average characters. The column of width 0 takes the rest, and is cut at its start as paths are.
RowTable* makeGapTable(const QString& name, QAbstractItemModel* model, std::initializer_list<int> widths)
{
    RowTable* table = makeRowTable(name, model);
    int column = 0;
    for (const int width : widths) {
        if (width == 0) {
            table->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Stretch);
            table->setItemDelegateForColumn(column, new RowDelegate(table, Qt::ElideLeft));
        } else {
            table->setColumnWidth(column, charactersWide(table, width));
        }
        ++column;
    }
    return table;
}

std::optional<PathId> firstPlaceOf(const ExpectedPath& expected)
{
    return expected.places.empty() ? std::nullopt : std::optional(expected.places.front());
}

} // namespace

GapsPanel::GapsPanel(Session& session, QMenu* menu)
    : Panel(session, "Gaps", Follows::Snapshot), m_commands(new ReviewCommands(session, menu)),
      m_expectedModel(new ExpectedModel(this)), m_gapModel(new GapModel(this)), m_summary(makeLabel()),
      m_notes(makeLabel({}, QPalette::PlaceholderText)),
      m_expected(makeGapTable("Expected paths", m_expectedModel, {0, 13, 19})),
      m_gaps(makeGapTable("Gaps", m_gapModel, {14, 12, 0, 10, 9, 14}))
{
    m_summary->setObjectName("Gap summary");
    m_notes->setObjectName("Gap notes");
    emphasize(m_summary);
    m_gaps->setItemDelegateForColumn(GapModel::FileColumn, new RowDelegate(m_gaps, Qt::ElideLeft));
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_expected);
    splitter->addWidget(m_gaps);
    splitter->setSizes({1000, 2000});
    auto* progress = new ProgressNotice("Gap file progress", m_commands->lane());
    progress->setSubject("Gaps");
    body()->addWidget(progress);
    body()->addWidget(new ErrorNotice("Gap file error", m_commands->lane()));
    body()->addLayout(makeButtons());
    body()->addWidget(m_summary);
    body()->addWidget(m_notes);
    body()->addWidget(splitter, 1);
    setFocusProxy(m_gaps);

    connect(&m_commands->lane(), &JobLane::started, this, &GapsPanel::bringToFront);
    connect(&lane(), &JobLane::failed, this, &GapsPanel::clear);
    connect(m_expected, &QAbstractItemView::activated, this, &GapsPanel::showExpected);
    connect(m_gaps, &QAbstractItemView::activated, this, &GapsPanel::showGap);
    auto* remove = new QAction("Stop Expecting", m_expected);
    remove->setShortcut(QKeySequence::Delete);
    remove->setShortcutContext(Qt::WidgetShortcut);
    m_expected->addAction(remove);
    connect(remove, &QAction::triggered, this, [this] { removeExpected(m_expected->currentIndex()); });
    setRowMenu(m_expected, [this, remove](QMenu* rowMenu, const QModelIndex& index) {
        m_expected->setCurrentIndex(index);
        rowMenu->addAction("Show Records", this, [this] { showExpected(m_expected->currentIndex()); });
        if (isOnShow(index) && m_report->gaps.hasList)
            rowMenu->addAction(remove);
    });
}

QLayout* GapsPanel::makeButtons()
{
    auto* row = new QHBoxLayout;
    const auto add = [row](QAction* action) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setPopupMode(QToolButton::InstantPopup);
        row->addWidget(button);
    };
    add(m_commands->expectAction);
    add(m_commands->listMenu->menuAction());
    add(m_commands->placeholderMenu->menuAction());
    row->addStretch();
    add(m_commands->saveAction);
    return row;
}

void GapsPanel::refresh()
{
    lane().start(
        [snapshot = session().snapshot()](const Job& job) {
            return GapReportPtr(new GapReport{snapshot, findGaps(*snapshot->profile, job)},
                                [](const GapReport* report) { runInBackground([report] { delete report; }); });
        },
        [this](GapReportPtr report) { present(std::move(report)); });
}

void GapsPanel::present(GapReportPtr report)
{
    m_report = std::move(report);
    m_expectedModel->reset(m_report);
    m_gapModel->reset(m_report);
    m_summary->clear();
    m_expected->setEmptyText(m_report ? "No path is expected yet. Select one in the tree, and press Expect Path." : "");
    m_gaps->setEmptyText(m_report ? "No record lacks an expected path." : "");
    QStringList notes;
    if (m_report) {
        const Profile& profile = *m_report->snapshot->profile;
        m_summary->setText(sentence(summarizeGaps(profile, m_report->gaps)));
        m_gaps->setColumnHidden(GapModel::TypeColumn, profile.types.size() < 2);
        m_gaps->setColumnHidden(GapModel::FileColumn, profile.pathIndex->tape().sources().size() < 2);
        // Beside both of these, a stretched path would get hardly any room.
        const bool isCrowded =
            !m_gaps->isColumnHidden(GapModel::TypeColumn) && !m_gaps->isColumnHidden(GapModel::FileColumn);
        m_gaps->horizontalHeader()->setSectionResizeMode(GapModel::PathColumn,
                                                         isCrowded ? QHeaderView::Interactive : QHeaderView::Stretch);
        if (isCrowded)
            m_gaps->setColumnWidth(GapModel::PathColumn, charactersWide(this, 30));
        if (!m_report->gaps.hasList)
            notes << "Paths that 95% of a type's records fill stand in, until you expect a path or import a list.";
        for (const std::string& note : m_report->gaps.notes)
            notes << oneLine(note);
    }
    m_notes->setText(notes.join(u'\n'));
    m_notes->setVisible(!notes.isEmpty());
}

bool GapsPanel::isOnShow(const QModelIndex& index) const
{
    return index.isValid() && m_report && m_report->snapshot == session().snapshot();
}

void GapsPanel::showExpected(const QModelIndex& index)
{
    if (!isOnShow(index))
        return;
    const ExpectedPath& expected = m_report->gaps.expected[index.row()];
    Filter filter{"gap in " + (expected.label.empty() ? expected.path : expected.label),
                  "SELECT record_id FROM gap WHERE path = " + sqlLiteral(expected.path)};
    // A filter reads the tables of all records, among which other paths may be nearly required.
    if (!m_report->gaps.hasList)
        filter = negated(filledAt(session().profile(), expected.places.front()), filter.label);
    showRecords(session(), filter, expected.type, firstPlaceOf(expected));
}

void GapsPanel::showGap(const QModelIndex& index)
{
    if (!isOnShow(index))
        return;
    const Gap& gap = m_report->gaps.rows[index.row()];
    const ExpectedPath& expected = m_report->gaps.expected[gap.expected];
    showRecords(session(), withRecords("gap in " + expected.path, std::span(&gap.record, 1)), allTypes,
                firstPlaceOf(expected));
}

void GapsPanel::removeExpected(const QModelIndex& index)
{
    if (!isOnShow(index))
        return;
    std::vector<Expectation> entries;
    for (const std::size_t entry : m_report->gaps.expected[index.row()].entries)
        entries.push_back(session().profile().settings.expected[entry]);
    m_commands->stopExpecting(entries);
}

} // namespace pathlens::ui

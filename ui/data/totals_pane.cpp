#include "ui/data/totals_pane.h"

#include "core/database/completion.h"
#include "core/database/readable_view.h"
#include "ui/grid/grid_view.h"
#include "ui/widgets/error_notice.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/progress_notice.h"

#include <QBoxLayout>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>
#include <fmt/format.h>

namespace pathlens::ui {
namespace {

/// Tells a column from the others of its table, also after the analyst has renamed it.
std::string lastingNameOf(const Column& column)
{
    if (column.role != ColumnRole::Value && column.role != ColumnRole::Envelope)
        return column.name;
    return fmt::format("{} {} {}", indexOf(column.role), indexOf(column.derivation), column.indexedPath);
}

} // namespace

TotalsPane::TotalsPane(Session& session) : m_grid(new GridView(session, "Totals")), m_chips(new QToolBar)
{
    m_chips->setObjectName("Chosen totals");
    m_chips->setAccessibleName("Groups and totals");
    m_chips->layout()->setContentsMargins({});
    m_chips->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* title = makeLabel("Totals");
    emphasize(title);
    m_grid->bar()->addWidget(title);
    m_grid->bar()->addWidget(m_chips, 1);
    const auto addButton = [this](const QString& text, const QString& tip, const std::function<void()>& run) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setToolTip(tip);
        connect(button, &QToolButton::clicked, this, run);
        m_grid->bar()->addWidget(button);
    };
    addButton("Copy", "Copy the totals with their header, for a spreadsheet", [this] { m_grid->copyAll(); });
    addButton("Close", "Remove all groups and totals", [this] {
        m_choices.remove(m_rows->table);
        recount();
    });
    m_grid->addNotice(new ProgressNotice("Totalling", m_lane));
    m_grid->addNotice(new ErrorNotice("Totals error", m_lane));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_grid);
    setFocusProxy(m_grid);
    hide();

    connect(m_grid, &GridView::presented, this, &TotalsPane::unselect);
    connect(m_grid, &GridView::currentCellChanged, this, &TotalsPane::followSelection);
}

void TotalsPane::present(std::shared_ptr<const DataRows> rows)
{
    m_rows = std::move(rows);
    recount();
}

bool TotalsPane::isBusy() const
{
    return m_lane.isBusy() || m_grid->isBusy();
}

void TotalsPane::addCommands(QMenu* menu, std::uint32_t column)
{
    const Column& chosen = m_rows->view.columns[column];
    const auto addSwitch = [&](const QString& text, std::optional<TotalKind> kind) {
        const Choice choice{lastingNameOf(chosen), kind};
        QAction* action = menu->addAction(text, this, [this, choice](bool isChosen) { setChosen(choice, isChosen); });
        action->setCheckable(true);
        action->setChecked(std::ranges::count(m_choices.value(m_rows->table), choice) != 0);
    };
    menu->addSeparator();
    addSwitch("&Group by This Column", std::nullopt);
    for (const TotalKind kind : totalKinds) {
        if (kind == TotalKind::Count || canBeSummed(*m_rows->snapshot->profile, m_rows->view, chosen))
            addSwitch(toQString(totalName(kind)), kind);
    }
}

void TotalsPane::setChosen(const Choice& choice, bool isChosen)
{
    if (!m_rows)
        return;
    std::vector<Choice>& choices = m_choices[m_rows->table];
    std::erase(choices, choice);
    if (isChosen)
        choices.push_back(choice);
    recount();
}

Grouping TotalsPane::grouping() const
{
    Grouping wanted;
    if (!m_rows)
        return wanted;
    const View& view = m_rows->view;
    for (const Choice& choice : m_choices.value(m_rows->table)) {
        const auto found = std::ranges::find(view.columns, choice.column, lastingNameOf);
        const auto column = static_cast<std::uint32_t>(found - view.columns.begin());
        if (found != view.columns.end() && choice.kind)
            wanted.totals.push_back({column, *choice.kind, unitColumnsOf(*m_rows->snapshot->profile, view, column)});
        else if (found != view.columns.end())
            wanted.groups.push_back(column);
    }
    return wanted;
}

void TotalsPane::recount()
{
    const Grouping wanted = grouping();
    const bool hasAny = !wanted.groups.empty() || !wanted.totals.empty();
    runInBackground([old = std::exchange(m_totals, {})] {});
    unselect();
    setVisible(hasAny);
    listChoices(wanted);
    if (!hasAny) {
        m_lane.cancel();
        m_grid->clear();
        return;
    }
    m_lane.start(
        [rows = m_rows, wanted](const Job& job) {
            return totalRows(*rows->grid, wanted, rows->view.kind == ViewKind::Records ? "Records" : "Rows", job);
        },
        [this, splitsByUnit = wanted.keys() != wanted.groups](Totals totals) {
            m_totals = std::move(totals);
            QStringList notes;
            if (m_totals.leftOut != 0)
                notes << "left out: " + toQString(formatCount(m_totals.leftOut, "value that is no number",
                                                              "values that are no numbers"));
            if (splitsByUnit)
                notes << "each unit apart";
            m_grid->setNote(notes.join(" · "));
            m_grid->present(m_totals.grid);
        });
}

void TotalsPane::listChoices(const Grouping& wanted)
{
    for (QAction* chip : m_chips->actions()) {
        m_chips->removeAction(chip);
        chip->deleteLater();
    }
    const auto addChip = [this](const std::string& prefix, std::uint32_t column, std::optional<TotalKind> kind) {
        const GridColumn& named = m_rows->grid->columns[column];
        QAction* chip = m_chips->addAction(plainCaption(oneLine(prefix + named.heading(), 40)) + "  ×");
        chip->setToolTip("Click to remove");
        connect(
            chip, &QAction::triggered, this,
            [this, choice = Choice{lastingNameOf(m_rows->view.columns[column]), kind}] { setChosen(choice, false); });
    };
    for (const Total& total : wanted.totals)
        addChip(std::string(totalName(total.kind)) + " of ", total.column, total.kind);
    for (const std::uint32_t column : wanted.groups)
        addChip("by ", column, std::nullopt);
}

void TotalsPane::unselect()
{
    m_grid->unselect();
    followSelection();
}

void TotalsPane::followSelection()
{
    const std::optional<GridView::Cell> cell = m_grid->currentCell();
    if (cell && m_grid->shown().grid == m_totals.grid && !m_totals.labels[cell->row].empty())
        Q_EMIT groupChosen(someRowsOf(m_rows->grid, m_totals.members[cell->row]), oneLine(m_totals.labels[cell->row]));
    else
        Q_EMIT groupChosen(nullptr, {});
}

QString TotalsPane::sql() const
{
    const Grouping wanted = grouping();
    if (wanted.groups.empty() && wanted.totals.empty())
        return {};
    const auto nameOf = [this](std::uint32_t column) { return sqlName(toQString(m_rows->view.columns[column].name)); };
    QStringList keys;
    for (const std::uint32_t column : wanted.keys())
        keys << nameOf(column);
    QStringList columns = keys + QStringList("count(*)");
    QString remark;
    for (const Total& total : wanted.totals) {
        if (total.kind == TotalKind::Median)
            remark = "-- SQLite has no median.\n";
        else if (total.kind == TotalKind::Count)
            columns << QString("count(nullif(%1, ''))").arg(nameOf(total.column));
        else
            columns << QString(m_rows->view.columns[total.column].type.isNumeric() ? "%1(%2)"
                                                                                   : "%1(read_as(%2, 'decimal'))")
                           .arg(total.kind == TotalKind::Sum ? "sum" : "avg", nameOf(total.column));
    }
    return remark + "SELECT " + columns.join(", ") + u'\n' + m_rows->sourceSql() +
           (keys.isEmpty() ? QString() : "\nGROUP BY " + keys.join(", "));
}

} // namespace pathlens::ui

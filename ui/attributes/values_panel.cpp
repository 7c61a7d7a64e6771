#include "ui/attributes/values_panel.h"

#include "core/filter/filter_values.h"
#include "core/filter/unit_filters.h"
#include "core/profile/guesses/captions.h"
#include "core/profile/references/reference.h"
#include "ui/filters/count_link.h"
#include "ui/widgets/count_table.h"
#include "ui/widgets/histogram.h"
#include "ui/widgets/path_text.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>
#include <QSignalBlocker>
#include <QTabBar>
#include <QTabWidget>

#include <fmt/format.h>

namespace pathlens::ui {
namespace {

constexpr std::size_t mostListedValues = 1000;

std::vector<CountRow> valueRows(const Profile& profile, PathId path, const std::vector<Frequency>& values,
                                std::uint32_t total)
{
    std::vector<CountRow> rows;
    rows.reserve(values.size());
    for (const Frequency& frequency : values) {
        const std::string_view text = frequency.value.text;
        const std::string_view shown = shownValue(profile, path, text);
        rows.push_back({visibleValue(shown), frequency.count, total, false,
                        shown == text ? QString() : oneLine(shown) + "\nWritten as " + oneLine(text)});
    }
    return rows;
}

/// With a line break before it, or nothing for a path that is no reference.
QString referenceSentence(const Profile& profile, PathId path)
{
    const Reference* reference = referenceAt(profile, path);
    return reference == nullptr
               ? ""
               : '\n' + sentence(describeTarget(profile.paths(), *reference) + ": " + reference->reason);
}

/// Adds a last row for what a cut list leaves out, so that the counts add up.
std::vector<CountRow> withRemainder(std::vector<CountRow> rows, std::uint32_t total, const QString& text)
{
    std::uint64_t rest = total;
    for (const CountRow& row : rows)
        rest -= row.count;
    if (!rows.empty() && rest != 0)
        rows.push_back({text, rest, total, true});
    return rows;
}

/// Those that hold the path come first. The envelope has none.
std::vector<TypeId> typesByPresence(const Profile& profile, PathId path)
{
    std::vector<TypeId> types;
    if (profile.paths()[path].inEnvelope)
        return types;
    for (const TypeId type : profile.typeIds())
        types.push_back(type);
    std::stable_partition(types.begin(), types.end(),
                          [&](TypeId type) { return profile.inventory.find(type, path) != nullptr; });
    return types;
}

std::vector<CountRow> coverageByType(const Profile& profile, PathId path, const std::vector<TypeId>& types)
{
    std::vector<CountRow> rows;
    for (const TypeId type : types) {
        const PathStats* stats = profile.inventory.find(type, path);
        rows.push_back({oneLine(profile.types[type].name), stats ? stats->holders : 0, profile.types[type].records,
                        stats == nullptr, stats ? describePath(profile, *stats) : QString()});
    }
    return rows;
}

} // namespace

ValuesPanel::ValuesPanel(Session& session)
    : Panel(session, "Values", Follows::Path), m_title(new ElidedLabel(QPalette::WindowText, Qt::ElideLeft)),
      m_facts(makeLabel()), m_figures(makeFigures()), m_unitChoice(new QComboBox), m_histogram(new Histogram),
      m_tables(new QTabWidget), m_values(addTable("Top values", "Value", "Count")),
      m_exceptions(addTable("Exceptions", "Value", "Count")), m_units(addTable("Units", "Unit and range", "Count")),
      m_ranges(addTable("Ranges", "Range", "Count")), m_lengths(addTable("Lengths", "Characters", "Count")),
      m_patterns(addTable("Patterns", "Pattern (A capital, a letters, 9 digit)", "Count")),
      m_types(addTable("By type", "Type", "Records")), m_rowButtons(makeRowButtons())
{
    emphasize(m_title, 1.15);
    m_title->setObjectName("Selected path");
    m_facts->setObjectName("Path facts");
    m_unitChoice->setObjectName("Unit of the histogram");
    m_unitChoice->setAccessibleName(m_unitChoice->objectName());
    connect(m_unitChoice, &QComboBox::currentIndexChanged, this, &ValuesPanel::presentRanges);
    m_tables->setDocumentMode(true);
    m_tables->tabBar()->setDrawBase(false);
    setFocusProxy(m_tables);
    m_tables->setAccessibleName("Tables of values");
    for (QWidget* part : std::initializer_list<QWidget*>{m_title, m_facts, m_figures, m_unitChoice, m_histogram})
        body()->addWidget(part);
    body()->addWidget(m_tables, 1);
    body()->addWidget(m_rowButtons);
    body()->addStretch();
    connect(m_tables, &QTabWidget::currentChanged, this, [this] { m_chosenTable = m_tables->currentWidget(); });
    connect(m_tables, &QTabWidget::currentChanged, this, &ValuesPanel::updateRowButtons);
    connect(&session, &Session::snapshotChanged, this, [this] { m_stats = nullptr; });
    connect(m_histogram, &Histogram::rangeChosen, this, [this](const Bin& range) {
        if (m_stats)
            this->session().addFilter(rangeFilter(range));
    });
    ValuesPanel::clear();
}

QWidget* ValuesPanel::makeFigures()
{
    auto* figures = new QWidget;
    auto* row = new QHBoxLayout(figures);
    row->setContentsMargins({});
    row->setSpacing(0);
    for (const PathCount which : pathCounts)
        row->addWidget(m_links.emplace_back(new CountLink(session(), which)), 1);
    return figures;
}

QWidget* ValuesPanel::makeRowButtons()
{
    auto* buttons = new QWidget;
    auto* row = new QHBoxLayout(buttons);
    row->setContentsMargins({});
    const auto add = [this, row](const QString& text, const QKeySequence& shortcut,
                                 const std::function<void(const Filter&)>& use) {
        auto* button = new QPushButton(text);
        button->setShortcut(shortcut);
        button->setToolTip("For the selected row (" + shortcut.toString(QKeySequence::NativeText) + ")");
        row->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, use] {
            if (const std::optional<RowRecords> records = currentRowRecords())
                use(records->filter);
        });
    };
    add("Keep", QKeySequence("Ctrl+K"), [this](const Filter& filter) { session().addFilter(filter); });
    add("Exclude", QKeySequence("Ctrl+D"), [this](const Filter& filter) { excludeRecords(session(), filter); });
    add("Show Records", QKeySequence("Ctrl+J"), [this](const Filter&) { showRowRecords(); });
    row->addStretch();
    return buttons;
}

std::optional<ValuesPanel::RowRecords> ValuesPanel::currentRowRecords() const
{
    const auto* table = static_cast<const CountTable*>(m_tables->currentWidget());
    if (!m_stats || !table->currentIndex().isValid())
        return std::nullopt;
    const Profile& profile = session().profile();
    const auto row = static_cast<std::size_t>(table->currentIndex().row());
    const std::vector<Frequency>& values = table == m_values ? m_summary.commonest : m_summary.exceptions;
    if ((table == m_values || table == m_exceptions) && row < values.size())
        return RowRecords{havingValue(profile, m_stats->path, values[row].value), m_stats->type};
    if (table == m_units)
        return RowRecords{havingUnit(profile, *m_stats, m_summary.units[row].range.unit), m_stats->type};
    if (table == m_ranges)
        return RowRecords{rangeFilter(m_summary.histogram[row]), m_stats->type};
    if (table == m_lengths)
        return RowRecords{havingLength(profile, m_stats->path, m_summary.lengths[row].characters), m_stats->type};
    if (table == m_patterns && row < m_summary.patterns.size())
        return RowRecords{havingPattern(profile, m_stats->path, m_summary.patterns[row].pattern), m_stats->type};
    if (table == m_types)
        return RowRecords{withinType(profile, havingPath(profile, m_stats->path), m_typeOfRow[row]), allTypes};
    return std::nullopt;
}

Filter ValuesPanel::rangeFilter(const Bin& range) const
{
    const std::string text = binText(range, m_summary.dominantType.type).toStdString();
    return m_summary.units.empty() ? inRange(session().profile(), *m_stats, range, text)
                                   : inRangeOfUnit(session().profile(), *m_stats, range, text, chosenUnit());
}

std::string_view ValuesPanel::chosenUnit() const
{
    return m_summary.units.empty() ? "" : m_summary.units[m_unitChoice->currentIndex()].range.unit;
}

void ValuesPanel::showRowRecords()
{
    if (const std::optional<RowRecords> records = currentRowRecords())
        showRecords(session(), records->filter, records->type, m_stats->path);
}

void ValuesPanel::updateRowButtons()
{
    m_rowButtons->setVisible(!m_tables->isHidden());
    m_rowButtons->setEnabled(currentRowRecords().has_value());
}

QString ValuesPanel::sql() const
{
    const std::optional<PathId> id = session().path();
    if (!id)
        return {};
    const Path& path = session().profile().paths()[*id];
    const std::string type = session().type() == allTypes || path.inEnvelope
                                 ? ""
                                 : " AND record_type = " + sqlLiteral(session().profile().types[session().type()].name);
    return toQString(fmt::format(
        "SELECT value, kind, count(*) AS count\nFROM {}\nWHERE path = {}{}\nGROUP BY value, kind\nORDER BY count DESC",
        path.inEnvelope ? "envelope_value" : "path_value", sqlLiteral(path.text), type));
}

CountTable* ValuesPanel::addTable(const QString& title, const QString& textTitle, const QString& countTitle)
{
    auto* table = new CountTable(title, textTitle, countTitle);
    m_tables->addTab(table, title);
    table->linkCounts([this] { showRowRecords(); });
    connect(table->selectionModel(), &QItemSelectionModel::currentChanged, this, &ValuesPanel::updateRowButtons);
    setRowMenu(table, [this](QMenu* menu, const QModelIndex&) {
        if (const std::optional<RowRecords> records = currentRowRecords())
            addRecordCommands(menu, session(), records->filter, records->type, m_stats->path);
    });
    return table;
}

void ValuesPanel::fill(CountTable* table, std::vector<CountRow> rows)
{
    // Qt forgets that the tabs need a new layout when it is told what it already knows.
    if (const int tab = m_tables->indexOf(table); m_tables->isTabVisible(tab) == rows.empty())
        m_tables->setTabVisible(tab, !rows.empty());
    table->setRows(std::move(rows));
}

void ValuesPanel::clear()
{
    m_title->setText("No attribute is selected");
    m_facts->setText("Select an attribute in the tree to see its values.");
    m_figures->hide();
    m_unitChoice->hide();
    m_histogram->hide();
    m_tables->hide();
    m_rowButtons->hide();
    m_stats = nullptr;
}

void ValuesPanel::refresh()
{
    const std::optional<PathId> path = session().path();
    if (!path || *path == Paths::envelope) {
        clear();
        return;
    }
    const PathStats* stats = statsIn(session().profile(), session().type(), *path);
    lane().start(
        [snapshot = session().snapshot(), stats](const Job& job) {
            return stats ? summarizeValues(*snapshot->profile, *stats, mostListedValues, job) : ValueSummary();
        },
        [this, id = *path, stats](const ValueSummary& summary) { present(id, stats, summary); });
}

void ValuesPanel::present(PathId path, const PathStats* stats, const ValueSummary& summary)
{
    const Profile& profile = session().profile();
    m_stats = nullptr;
    m_summary = summary;
    m_typeOfRow = typesByPresence(profile, path);
    const QString name = oneLine(profile.captionOf(captionOwner(profile, path, &Caption::name)).name);
    const QString spelling = oneLine(profile.paths()[path].text, 1000);
    m_title->setText(name.isEmpty() ? spelling : name + " (" + spelling + ")");
    if (stats) {
        const QString distinct = summary.distinct == 0 ? "" : sentence(formatCount(summary.distinct, "distinct value"));
        const QString presence = classSentence(profile, *stats) + " " + coverageSentence(profile, *stats);
        const QString content =
            dataTypeSentence(*stats) + " " + distinct + " " + defaultSentence(profile.paths()[path]);
        m_facts->setText(presence.trimmed() + "\n" + content.trimmed() + referenceSentence(profile, path));
    } else {
        m_facts->setText("No record of this type has this attribute.");
    }
    if (const QString description = descriptionText(profile, path); !description.isEmpty())
        m_facts->setText(description + "\n" + m_facts->text());
    presentFigures(stats);
    presentTables(path, summary);
    m_stats = profile.paths()[path].inEnvelope ? nullptr : stats;
    updateRowButtons();
}

void ValuesPanel::presentFigures(const PathStats* stats)
{
    m_figures->setVisible(stats != nullptr);
    if (!stats)
        return;
    for (CountLink* link : m_links)
        link->present(*stats);
    m_links[indexOf(PathCount::Present)]->setVisible(stats->holders != stats->filled);
    for (const PathCount which : {PathCount::TypeExceptions, PathCount::RuleExceptions})
        m_links[indexOf(which)]->setVisible(countOf(session().profile(), *stats, which) != 0);
}

void ValuesPanel::presentUnits(const ValueSummary& summary)
{
    const QSignalBlocker blocker(m_unitChoice);
    m_unitChoice->clear();
    std::vector<CountRow> rows;
    for (const UnitSummary& each : summary.units) {
        const std::string_view title = unitTitle(each.range.unit);
        m_unitChoice->addItem(
            oneLine(fmt::format("Histogram for {}: {}", title, formatCount(each.range.count, "value"))));
        rows.push_back({oneLine(fmt::format("{}: {}", title, each.range.text())), each.range.count, summary.total});
    }
    const bool areMixed = summary.units.size() > 1;
    m_unitChoice->setVisible(areMixed);
    fill(m_units, areMixed ? std::move(rows) : std::vector<CountRow>());
}

void ValuesPanel::presentRanges()
{
    if (!m_summary.units.empty())
        m_summary.histogram = m_summary.units[m_unitChoice->currentIndex()].histogram;
    const DataType type = m_summary.dominantType.type;
    m_histogram->setBins(m_summary.histogram, type);
    m_histogram->setVisible(!m_summary.histogram.empty());
    std::vector<CountRow> ranges;
    for (const Bin& bin : m_summary.histogram)
        ranges.push_back({(binText(bin, type) + ' ' + toQString(chosenUnit())).trimmed(), bin.count, m_summary.total});
    fill(m_ranges, std::move(ranges));
}

void ValuesPanel::presentTables(PathId path, const ValueSummary& summary)
{
    const std::uint32_t total = summary.total;
    std::vector<CountRow> lengths;
    if (summary.histogram.empty()) {
        for (const LengthCount& length : summary.lengths)
            lengths.push_back({toQString(formatCount(length.characters)), length.count, total});
    }
    std::vector<CountRow> patterns;
    for (const PatternCount& shape : summary.patterns)
        patterns.push_back(
            {visibleValue(shape.pattern), shape.count, total, false, "Such as " + oneLine(shape.example)});
    const QString others = toQString(formatCount(summary.distinct - summary.commonest.size(), "other value"));

    QWidget* const chosen = m_chosenTable;
    fill(m_values, withRemainder(valueRows(session().profile(), path, summary.commonest, total), total, others));
    fill(m_exceptions, valueRows(session().profile(), path, summary.exceptions, total));
    presentUnits(summary);
    presentRanges();
    fill(m_lengths, std::move(lengths));
    fill(m_patterns, withRemainder(std::move(patterns), total, "other patterns"));
    fill(m_types, coverageByType(session().profile(), path, m_typeOfRow));
    const std::array<QWidget*, 3> wanted{chosen, m_values, m_types};
    const auto shown = std::ranges::find_if(
        wanted, [this](QWidget* table) { return m_tables->isTabVisible(m_tables->indexOf(table)); });
    if (shown != wanted.end())
        m_tables->setCurrentWidget(*shown);
    m_tables->setVisible(shown != wanted.end());
    m_chosenTable = chosen;
}

} // namespace pathlens::ui

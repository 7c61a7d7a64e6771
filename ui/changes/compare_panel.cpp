#include "ui/changes/compare_panel.h"

#include "core/base/text.h"
#include "core/project/comparison.h"
#include "ui/session/project_state.h"
#include "ui/session/save_file.h"
#include "ui/widgets/error_notice.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/progress_notice.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QFileInfo>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStackedWidget>

namespace pathlens::ui {

class ChangeModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void reset(Drift drift)
    {
        beginResetModel();
        m_drift = std::move(drift);
        endResetModel();
    }

    [[nodiscard]] const Drift& drift() const { return m_drift; }
    [[nodiscard]] const Change* changeAt(const QModelIndex& index) const
    {
        return index.isValid() ? &m_drift.changes[index.row()] : nullptr;
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_drift.changes.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : 5; }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation /*orientation*/, int role) const override
    {
        return role == Qt::DisplayRole
                   ? QStringList{"Breaking", "Change", "Attribute", "Types", "Detail"}.value(section)
                   : QVariant();
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        const Change& change = *changeAt(index);
        if (role == Qt::ForegroundRole && index.column() == 0)
            return change.isBreaking ? colorOf(Tone::Danger) : dimColor();
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
            return {};
        QStringList types;
        for (const std::string& type : change.types)
            types << oneLine(type);
        const QStringList cells{change.isBreaking ? "▲ breaking" : "no",
                                toQString(changeKindName(change.kind)).replace('_', ' '), oneLine(change.path),
                                types.join(", "), oneLine(change.detail)};
        return role == Qt::ToolTipRole ? plainTip(cells[index.column()]) : cells[index.column()];
    }

private:
    Drift m_drift;
};

namespace {

using From = ComparePanel::Side::From;

QString titleOfSide(const ComparePanel::Side& side)
{
    if (side.from == From::Files)
        return Origin{.files = side.files}.title();
    return side.from == From::PathIndex     ? "the open catalog"
           : side.from == From::OpenProject ? "the open project"
                                            : "choose…";
}

Comparand comparandOf(const ComparePanel::Side& side, const SnapshotPtr& snapshot, const Project& project,
                      const Job& job)
{
    const std::string name = titleOfSide(side).toStdString();
    if (side.from == From::PathIndex)
        return {.name = snapshot->origin.title().toStdString(),
                .settings = snapshot->profile->settings,
                .read = [tape = snapshot->tape](const ReadOptions&) { return tape; }};
    if (side.from == From::OpenProject)
        return comparandOfProject(name, project);
    if (const std::string first = side.files.front().toStdString(); isProjectFile(first))
        return comparandOfProject(first, readProject(first));
    return {.name = name,
            .settings = snapshot->profile->settings,
            .readOptions = snapshot->origin.options,
            .read = [&side, &job](const ReadOptions& options) {
                return Origin{.files = side.files, .options = options}.read(job);
            }};
}

QString describeChange(const Change& change)
{
    QStringList lines{sentence(change.detail)};
    QStringList columns;
    for (const StoredColumn& column : change.columns)
        columns << toQString(column.column.empty() ? column.view : column.view + '.' + column.column);
    if (!columns.isEmpty())
        lines << "Touches " + columns.join(", ");
    for (const auto& [side, examples] :
         {std::pair("Old", &change.oldExamples), std::pair("New", &change.newExamples)}) {
        for (const ExampleRecord& record : *examples ? (*examples)->records : std::vector<ExampleRecord>())
            lines << QString("%1 record %2, %3, line %4")
                         .arg(side, record.key.empty() ? QString::number(record.record + 1) : oneLine(record.key),
                              oneLine(record.file), QString::number(record.line));
    }
    return lines.join('\n');
}

} // namespace

ComparePanel::ComparePanel(Session& session)
    : Panel(session, "Compare", Follows::Snapshot), m_model(new ChangeModel(this)),
      m_olderButton(makeSideButton(m_older)), m_newerButton(makeSideButton(m_newer)), m_summary(new ElidedLabel),
      m_view(new ItemView("Changes")), m_detail(new QPlainTextEdit), m_showRecords(new QPushButton("Show Records")),
      m_save(new QPushButton("Save Report…")), m_pages(new QStackedWidget)
{
    m_summary->setObjectName("Drift summary");
    m_view->setModel(m_model);
    m_view->setRootIsDecorated(false);
    m_view->setColumnWidths({14, 16, 44, 24, 0});
    m_detail->setObjectName("Change detail");
    m_detail->setAccessibleName("What the change touches, and example records");
    m_detail->setPlaceholderText("Select a change for the views and columns that it touches, and example records.");
    m_detail->setReadOnly(true);
    m_detail->setFixedHeight(fontMetrics().height() * 7);
    auto* swap = new QPushButton("Swap");
    auto* tools = new QHBoxLayout;
    for (QWidget* button : {m_olderButton, m_newerButton, swap})
        tools->addWidget(button);
    tools->addWidget(m_summary, 1);
    tools->addWidget(m_showRecords);
    tools->addWidget(m_save);
    body()->addWidget(new ErrorNotice("Drift save error", m_saving));
    body()->addWidget(new ProgressNotice("Comparing", lane()));
    auto* result = new QWidget;
    auto* column = new QVBoxLayout(result);
    column->setContentsMargins({});
    column->addLayout(tools);
    column->addWidget(m_view, 1);
    column->addWidget(m_detail);
    m_pages->addWidget(makeInvitation());
    m_pages->addWidget(result);
    body()->addWidget(m_pages, 1);
    setFocusProxy(m_view);

    connect(swap, &QPushButton::clicked, this, [this] { compare(m_newer, olderSide()); });
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, &ComparePanel::followCurrent);
    connect(m_model, &QAbstractItemModel::modelReset, this, &ComparePanel::followCurrent);
    connect(&session, &Session::typeChanged, this, &ComparePanel::keepSelectedType);
    connect(m_view, &QAbstractItemView::activated, this, &ComparePanel::showRecords);
    connect(m_showRecords, &QPushButton::clicked, this, &ComparePanel::showRecords);
    connect(m_save, &QPushButton::clicked, this, &ComparePanel::save);
}

QWidget* ComparePanel::makeInvitation()
{
    QLabel* question = makeLabel("What has changed since the last delivery?");
    emphasize(question, 1.25);
    QLabel* answer =
        makeLabel("Choose the earlier file or its project, to see what is new, what is gone, and what would "
                  "break a table or a query.");
    auto* files = new QPushButton("Choose the Earlier Delivery…");
    auto* folder = new QPushButton("Choose a Folder…");
    connect(files, &QPushButton::clicked, this, [this] { askForFiles(m_older, QFileDialog::ExistingFiles); });
    connect(folder, &QPushButton::clicked, this, [this] { askForFiles(m_older, QFileDialog::Directory); });
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(files);
    buttons->addWidget(folder);
    buttons->addStretch();
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setSpacing(fontMetrics().height());
    column->addStretch(2);
    for (QLabel* label : {question, answer}) {
        label->setAlignment(Qt::AlignCenter);
        column->addWidget(label);
    }
    column->addLayout(buttons);
    column->addStretch(3);
    return page;
}

void ComparePanel::askForFiles(Side& side, QFileDialog::FileMode mode)
{
    auto* dialog = new QFileDialog(this, "Compare With", QFileInfo(session().snapshot()->origin.files.value(0)).path());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    connect(dialog, &QDialog::accepted, this, [this, dialog, &side] {
        side = {From::Files, dialog->selectedFiles()};
        invalidate();
    });
    dialog->open();
}

/// A change that names no type concerns them all.
void ComparePanel::keepSelectedType()
{
    const std::vector<Change>& changes = m_model->drift().changes;
    if (changes.empty() || !session().snapshot())
        return;
    const TypeId type = session().type();
    const std::string name = type == allTypes ? "" : session().profile().types[type].name;
    std::size_t shown = 0;
    for (std::size_t row = 0; row < changes.size(); ++row) {
        const std::vector<std::string>& types = changes[row].types;
        const bool isShown = type == allTypes || types.empty() || std::ranges::count(types, name) != 0;
        m_view->setRowHidden(static_cast<int>(row), {}, !isShown);
        shown += isShown ? 1 : 0;
    }
    m_summary->setText(toQString(summarizeDrift(m_model->drift())) +
                       (type == allTypes ? "" : toQString("; " + formatCount(shown) + " in ") + oneLine(name)));
}

QPushButton* ComparePanel::makeSideButton(Side& side)
{
    auto* button = new QPushButton;
    auto* menu = new QMenu(button);
    const auto choose = [this, &side](Side chosen) {
        side = std::move(chosen);
        invalidate();
    };
    menu->addAction("Files or a Project…", this, [this, &side] { askForFiles(side, QFileDialog::ExistingFiles); });
    menu->addAction("A Folder…", this, [this, &side] { askForFiles(side, QFileDialog::Directory); });
    menu->addAction("The Open Catalog", this, [choose] { choose({From::PathIndex}); });
    QAction* project =
        menu->addAction("The Open Project's Statistics", this, [choose] { choose({From::OpenProject}); });
    connect(menu, &QMenu::aboutToShow, this,
            [this, project] { project->setEnabled(session().project().current().statistics != nullptr); });
    button->setMenu(menu);
    return button;
}

void ComparePanel::compare(Side older, Side newer)
{
    m_older = std::move(older);
    m_newer = std::move(newer);
    invalidate();
}

/// Until another is chosen, it is what the open project has counted.
ComparePanel::Side ComparePanel::olderSide() const
{
    return m_older.from == From::Nothing && session().project().current().statistics ? Side{From::OpenProject}
                                                                                     : m_older;
}

void ComparePanel::refresh()
{
    const Project& project = session().project().current();
    const Side older = olderSide();
    m_olderButton->setText(plainCaption("Old: " + titleOfSide(older)));
    m_newerButton->setText(plainCaption("New: " + titleOfSide(m_newer)));
    clear();
    m_pages->setCurrentIndex(older.from == From::Nothing ? 0 : 1);
    const auto isChosen = [&](const Side& side) {
        return side.from != From::Nothing && (side.from != From::OpenProject || project.statistics);
    };
    if (!isChosen(older) || !isChosen(m_newer) || session().snapshot()->isPartial) {
        lane().cancel();
        return;
    }
    lane().start(
        [older, newer = m_newer, project, snapshot = unfiltered(session().snapshot())](const Job& job) {
            return compareSides(comparandOf(older, snapshot, project, job), comparandOf(newer, snapshot, project, job),
                                job);
        },
        [this](Drift drift) {
            m_summary->setText(toQString(summarizeDrift(drift)));
            m_view->setEmptyText("No changes: the two sides have the same types, attributes, classes and data types.");
            m_save->setEnabled(true);
            m_model->reset(std::move(drift));
            keepSelectedType();
        });
}

void ComparePanel::clear()
{
    m_summary->clear();
    m_view->setEmptyText({});
    m_save->setEnabled(false);
    m_model->reset({});
}

const Examples* ComparePanel::examplesInCatalog() const
{
    const Change* change = m_model->changeAt(m_view->currentIndex());
    if (change != nullptr && m_newer.from == From::PathIndex && change->newExamples)
        return &*change->newExamples;
    return change != nullptr && m_older.from == From::PathIndex && change->oldExamples ? &*change->oldExamples
                                                                                       : nullptr;
}

void ComparePanel::followCurrent()
{
    const Change* change = m_model->changeAt(m_view->currentIndex());
    m_detail->setPlainText(change != nullptr ? describeChange(*change) : QString());
    m_showRecords->setEnabled(examplesInCatalog() != nullptr);
}

void ComparePanel::showRecords()
{
    if (const Examples* examples = examplesInCatalog())
        Q_EMIT session().recordsRequested(
            examples->filter, session().profile().paths().find(m_model->changeAt(m_view->currentIndex())->path));
}

void ComparePanel::save()
{
    std::vector<std::string> inputs;
    for (const QString& file : m_older.files + m_newer.files)
        inputs.push_back(file.toStdString());
    const auto write = [this, inputs, drift = m_model->drift(), snapshot = session().snapshot()](const QString& file,
                                                                                                 std::size_t kind) {
        m_saving.start(
            [=](const Job& job) {
                saveFile(
                    *snapshot, file,
                    [&](const Sink& sink) {
                        sink(std::array{driftAsHtml, driftAsJson, driftAsText}[kind](drift));
                    },
                    job, inputs);
                return true;
            },
            [](bool) {});
    };
    askWhereToSave(this, "Save Drift Report", "drift", {"Web page (*.html)", "JSON (*.json)", "Text (*.txt)"}, write);
}

} // namespace pathlens::ui

#include "ui/export/export_dialog.h"

#include "core/base/file_lock.h"
#include "core/export/export.h"
#include "core/export/plan/frozen_model.h"
#include "core/project/stored_model.h"
#include "ui/export/choices_editor.h"
#include "ui/export/command_line.h"
#include "ui/export/existing_table_rows.h"
#include "ui/export/export_scope.h"
#include "ui/export/model_rows.h"
#include "ui/export/output_place.h"
#include "ui/export/write_rows.h"
#include "ui/session/project_state.h"
#include "ui/widgets/error_notice.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/progress_notice.h"
#include "ui/widgets/sql_view.h"
#include "ui/widgets/without_options.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QSettings>
#include <QTabWidget>

namespace pathlens::ui {
namespace {

constexpr const char* exportTargetKey = "export/target";

/// The text of a script is laid out on the GUI thread, so only so much of it shows.
constexpr std::size_t longestPreview = 100'000;

QString exportFolderName(const Origin& origin)
{
    const QString name = QFileInfo(QDir(origin.files.value(0, "catalog")).dirName()).baseName();
    return (name.isEmpty() || name == "-" ? "catalog" : name) + "-sql";
}

QPushButton* sideButton(const QString& text)
{
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    return button;
}

} // namespace

ExportDialog::ExportDialog(SnapshotPtr snapshot, ProjectState& project, const Unsaved& unsaved, QWidget* parent)
    : QDialog(parent), m_snapshot(std::move(snapshot)), m_project(&project), m_target(new QComboBox),
      m_verification(new ElidedLabel(QPalette::PlaceholderText)), m_route(new QComboBox),
      m_routeSummary(makeLabel({}, QPalette::PlaceholderText)), m_schema(new QLineEdit),
      m_attributePrefix(new QLineEdit(toQString(ExportOptions().attributePrefix))), m_folder(new QLineEdit),
      m_summary(makeLabel()), m_notes(new QPlainTextEdit), m_file(new QComboBox), m_preview(new SqlView("Preview")),
      m_commandTitle(makeLabel({}, QPalette::PlaceholderText)), m_command(new SqlView("Command line")),
      m_resultText(makeLabel()), m_result(makeResult()), m_export(new QPushButton("&Export")),
      m_materializes(new QCheckBox("Tables &instead of views")), m_validOnly(new QCheckBox("&Valid records only")),
      m_choices(new ChoicesEditor(m_snapshot, [this] { updatePlan(); }))
{
    setWindowTitle("SQL Scripts for My Database");
    setAttribute(Qt::WA_DeleteOnClose);
    resize(parent->size() * 0.88);

    auto* columns = new QHBoxLayout;
    columns->setSpacing(charactersWide(this, 2));
    QWidget* choices = makeChoices();
    columns->addWidget(choices);
    auto* tabs = new QTabWidget;
    tabs->setObjectName("Export tabs");
    tabs->addTab(makePreview(), "Scripts");
    tabs->addTab(m_choices, "Types and &Columns");
    columns->addWidget(tabs, 1);
    auto* progress = new ProgressNotice("Exporting", m_writer);
    progress->setSubject("Exporting");
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(columns, 1);
    auto* error = new ErrorNotice("Export error", m_writer);
    layout->addWidget(error);
    layout->addWidget(progress);
    layout->addWidget(m_result);
    layout->addLayout(makeFooter());
    m_export->setDefault(true);

    connect(m_target, &QComboBox::currentIndexChanged, this, &ExportDialog::updatePlan);
    connect(m_route, &QComboBox::currentIndexChanged, this, &ExportDialog::updatePlan);
    connect(m_validOnly, &QCheckBox::toggled, this, &ExportDialog::updatePlan);
    connect(m_materializes, &QCheckBox::toggled, this, &ExportDialog::updatePlan);
    connect(m_schema, &QLineEdit::textChanged, this, &ExportDialog::updatePlan);
    connect(m_attributePrefix, &QLineEdit::textChanged, this, &ExportDialog::updatePlan);
    connect(m_folder, &QLineEdit::textChanged, this, &ExportDialog::updateCommand);
    connect(m_file, &QComboBox::currentIndexChanged, this, &ExportDialog::presentFile);
    connect(&m_planner, &JobLane::failed, this, [this] { presentPlan({}); });
    // One notice has the latest error, until something changes that may mend it. No folder mends a failed plan.
    connect(&m_planner, &JobLane::failed, &m_writer, &JobLane::failed);
    connect(&m_planner, &JobLane::started, error, &QWidget::hide);
    connect(m_folder, &QLineEdit::textChanged, error, [this, error] {
        if (!m_plan.files.empty())
            error->hide();
    });
    for (const auto signal : {&JobLane::started, &JobLane::stopped}) {
        connect(&m_writer, signal, this, [this, choices] {
            choices->setEnabled(!m_writer.isBusy());
            updateCommand();
        });
    }
    restore(unsaved);
    updatePlan();
    m_rememberedArguments = exportArguments(options());
}

void ExportDialog::restore(const Unsaved& unsaved)
{
    if (!unsaved.folder.isEmpty())
        m_folder->setText(unsaved.folder);
    ExportOptions saved = m_project->current().exportOptions;
    if (saved.target.empty())
        return;
    saved.write.asOf = unsaved.asOf;
    m_target->setCurrentIndex(std::max(0, m_target->findData(toQString(saved.target))));
    m_route->setCurrentText(toQString(saved.route));
    m_schema->setText(toQString(saved.schema));
    m_prefix->setText(toQString(saved.prefix));
    m_attributePrefix->setText(toQString(saved.attributePrefix));
    m_materializes->setChecked(saved.materializes);
    m_existing->setExisting(saved.existing);
    m_validOnly->setChecked(saved.isValidOnly && m_snapshot->xsd);
    m_modelRows->setOptions(saved.relational);
    m_writeRows->setOptions(saved.write, *m_snapshot->profile);
    m_choices->setChoices(asShown(saved.choices, *m_snapshot->profile));
}

void ExportDialog::remember(const ExportOptions& chosen)
{
    m_rememberedArguments = exportArguments(chosen);
    QSettings().setValue(exportTargetKey, toQString(chosen.target));
    m_project->setExportOptions(asStored(chosen, *m_snapshot->profile));
}

ExportDialog::Unsaved ExportDialog::unsaved() const
{
    return {m_folder->text(), options().write.asOf};
}

void ExportDialog::done(int result)
{
    m_writer.cancel();
    try {
        // A mere look leaves the project unmodified.
        if (exportArguments(options()) != m_rememberedArguments)
            remember(options());
    } catch (const Error&) {
        // A choice names a path that this delivery lacks, as the dialog has shown. The project keeps what it had.
    }
    QDialog::done(result);
}

QWidget* ExportDialog::makeChoices()
{
    const QSettings settings;
    for (const Target& target : targets())
        m_target->addItem(toQString(target.title), toQString(target.id));
    m_target->setCurrentIndex(std::max(0, m_target->findData(settings.value(exportTargetKey, "postgres"))));
    m_target->setObjectName("Target");
    for (const RouteDescription& route : exportRoutes())
        m_route->addItem(toQString(route.id), sentence(route.summary));
    m_route->setObjectName("Route");
    m_schema->setObjectName("Schema");
    m_schema->setPlaceholderText("The connection's default");
    m_folder->setObjectName("Folder");
    m_folder->setAccessibleName("Folder");
    m_folder->setText(QDir(exportParent()).filePath(exportFolderName(m_snapshot->origin)));
    m_notes->setAccessibleName("Notes");
    m_notes->setReadOnly(true);
    m_notes->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_notes->setMinimumHeight(3 * fontMetrics().lineSpacing());

    QPushButton* browse = sideButton("&Browse…");
    connect(browse, &QPushButton::clicked, this, [this] {
        const QDir chosen = QFileDialog::getExistingDirectory(this, "Export Into", QFileInfo(folder()).path());
        if (chosen.isAbsolute())
            m_folder->setText(chosen.isEmpty() ? chosen.path() : chosen.filePath(exportFolderName(m_snapshot->origin)));
    });
    auto* folderRow = new QHBoxLayout;
    folderRow->addWidget(m_folder);
    folderRow->addWidget(browse);
    auto* folderLabel = new QLabel("F&older");
    folderLabel->setBuddy(m_folder);

    auto* choices = new QWidget;
    auto* form = new QFormLayout;
    form->addRow("&Database", m_target);
    form->addRow(QString(), m_verification);
    form->addRow("&Route", m_route);
    m_routeSummary->setAlignment(Qt::AlignTop);
    m_routeSummary->setFixedHeight(2 * fontMetrics().lineSpacing());
    form->addRow(QString(), m_routeSummary);
    m_existing = new ExistingTableRows(form, [this] { updatePlan(); });
    form->addRow("&Attribute prefix", m_attributePrefix);
    m_attributePrefix->setObjectName("Attribute prefix");
    const auto showPrefix = [this, form] { form->setRowVisible(m_attributePrefix, supports(RouteFeature::Fields)); };
    connect(m_route, &QComboBox::currentIndexChanged, this, showPrefix);
    showPrefix();
    m_modelRows = new ModelRows(form, m_snapshot->xsd != nullptr, [this] { updatePlan(); });
    m_writeRows = new WriteRows(form, *m_snapshot->profile, [this] { updatePlan(); });
    form->addRow("&Schema", m_schema);
    m_prefix = new QLineEdit;
    m_prefix->setObjectName("Prefix");
    m_prefix->setPlaceholderText("None: the only catalog in the schema");
    form->addRow("Name prefi&x", m_prefix);
    connect(m_prefix, &QLineEdit::textChanged, this, &ExportDialog::updatePlan);
    m_replaces = new QCheckBox("Replace whatever catalog is &loaded");
    m_replaces->setObjectName("Replace");
    m_replaces->setToolTip("Else the load stops if it finds another catalog, or far more records than it brings");
    form->addRow(QString(), m_replaces);
    connect(m_replaces, &QCheckBox::toggled, this, &ExportDialog::updatePlan);
    form->addRow(QString(), m_materializes);
    connect(m_route, &QComboBox::currentIndexChanged, this,
            [this, form] { form->setRowVisible(m_materializes, supports(RouteFeature::Views)); });
    m_evolves = new QCheckBox("E&volve the project's model");
    m_evolves->setToolTip("If this delivery does not fit the frozen model, extend that and write the migration");
    form->addRow(QString(), m_evolves);
    m_evolves->setObjectName("Evolve");
    form->setRowVisible(m_evolves, m_project->current().model != nullptr);
    connect(m_evolves, &QCheckBox::toggled, this, &ExportDialog::updatePlan);
    form->addRow(QString(), m_validOnly);
    form->setRowVisible(m_validOnly, m_snapshot->xsd != nullptr);
    form->addRow(folderLabel, folderRow);
    auto* layout = new QVBoxLayout(choices);
    layout->setContentsMargins({});
    layout->setSpacing(fontMetrics().height() * 2 / 3);
    layout->addLayout(form);
    layout->addWidget(m_summary);
    layout->addWidget(m_notes, 1);
    // Some routes have more rows than a small screen.
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFixedWidth(charactersWide(this, 60));
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidgetResizable(true);
    area->setWidget(choices);
    return area;
}

QWidget* ExportDialog::makePreview()
{
    m_file->setObjectName("File");
    auto* preview = new QWidget;
    auto* form = new QFormLayout;
    form->addRow("&Preview", m_file);
    auto* layout = new QVBoxLayout(preview);
    layout->addLayout(form);
    layout->addWidget(m_preview, 1);
    return preview;
}

QLayout* ExportDialog::makeFooter()
{
    m_command->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    m_command->setFixedHeight(m_command->fontMetrics().height() * 3);
    QPushButton* copy = sideButton("Cop&y Command");
    connect(copy, &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(m_command->toPlainText()); });
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(m_export, QDialogButtonBox::AcceptRole);
    buttons->addButton(copy, QDialogButtonBox::ResetRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::write);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* footer = new QVBoxLayout;
    m_commandTitle->setObjectName("Command title");
    footer->addWidget(m_commandTitle);
    footer->addWidget(m_command);
    footer->addWidget(buttons);
    return footer;
}

Notice* ExportDialog::makeResult()
{
    auto* result = new Notice("Export result", Tone::Required);
    QPushButton* reveal = sideButton("Open &Folder");
    connect(reveal, &QPushButton::clicked, this, [this] { openOnDesktop(m_writtenFolder); });
    auto* row = new QHBoxLayout(result);
    row->addWidget(m_resultText, 1);
    row->addWidget(reveal, 0, Qt::AlignTop);
    return result;
}

/// A project that has a file gets its model frozen by its first export.
std::shared_ptr<const FrozenModel> ExportDialog::frozenModel() const
{
    return m_project->hasFile() ? frozenModelOf(m_project->current()) : nullptr;
}

bool ExportDialog::supports(RouteFeature feature) const
{
    return exportRoutes().at(static_cast<std::size_t>(m_route->currentIndex())).supports(feature);
}

ExportOptions ExportDialog::options() const
{
    ExportOptions options{.target = m_target->currentData().toString().toStdString(),
                          .schema = m_schema->text().trimmed().toStdString(),
                          .route = m_route->currentText().toStdString(),
                          .existing = m_existing->existing(),
                          .choices = m_choices->choices(),
                          .materializes = m_materializes->isChecked(),
                          .xsd = m_snapshot->xsd,
                          .attributePrefix = m_attributePrefix->text().toStdString(),
                          .isValidOnly = m_validOnly->isChecked(),
                          .relational = m_modelRows->options(),
                          .frozen = frozenModel(),
                          .evolves = m_evolves->isChecked(),
                          .write = m_writeRows->options()};
    options.prefix = m_prefix->text().trimmed().toStdString();
    options.replaces = m_replaces->isChecked();
    return fitForRoute(std::move(options));
}

QString ExportDialog::folder() const
{
    return typedExportPath(m_folder->text());
}

void ExportDialog::updateCommand()
{
    m_command->present(exportCommand(*m_snapshot, m_project->file(), options(), folder()), false);
    m_commandTitle->setText(exportCommandTitle(*m_snapshot, *m_project, options()));
    m_export->setEnabled(!m_folder->text().trimmed().isEmpty() && !m_writer.isBusy());
    m_result->hide();
}

void ExportDialog::updatePlan()
{
    const Target target = targets()[static_cast<std::size_t>(m_target->currentIndex())];
    m_verification->setText("Its scripts are " + toQString(target.verification) + " in Pathlens's tests.");
    m_modelRows->setOffered(supports(RouteFeature::RelationalModel));
    m_writeRows->setOffered(supports(RouteFeature::WriteStrategies));
    m_existing->setOffered(supports(RouteFeature::ExistingTable));
    m_routeSummary->setText(m_route->currentData().toString());
    updateCommand();
    m_planner.start(
        [snapshot = m_snapshot, chosen = options()](const Job& job) {
            requireChosenPaths(chosen.write);
            return planExport(snapshot->profile, chosen, job);
        },
        [this](ExportPlan plan) { presentPlan(std::move(plan)); });
}

void ExportDialog::presentPlan(ExportPlan plan)
{
    m_plan = std::move(plan);
    m_summary->setText(
        m_plan.files.empty()
            ? QString()
            : sentence((m_plan.viewCount == 0
                            ? (m_plan.tableCount > 0 ? formatCount(m_plan.tableCount, "table") : "a table") + " of "
                            : formatCount(m_plan.viewCount, "typed view") + " over ") +
                       formatCount(m_plan.recordCount, "record") +
                       ", with the data and a script that checks the load"));
    QStringList notes = ExportScope{m_snapshot}.omissions();
    for (const std::string& note : m_plan.notes)
        notes << withoutOptions(note);
    for (const auto& [column, name] : m_choices->choices().renames)
        notes << toQString(column) + " is renamed " + toQString(name) + '.';
    m_notes->setPlaceholderText(m_plan.files.empty() ? "" : "Nothing has to be split or changed for this database.");
    m_notes->setPlainText(notes.join("\n\n"));

    const QString shown = m_file->currentText();
    const QSignalBlocker blocker(m_file);
    m_file->clear();
    for (const TextFile& file : m_plan.files)
        m_file->addItem(toQString(file.name));
    const int same = m_file->findText(shown);
    m_file->setCurrentIndex(same >= 0 ? same : std::max(0, m_file->findText("view", Qt::MatchContains)));
    presentFile();
}

void ExportDialog::presentFile()
{
    if (m_plan.files.empty()) {
        m_preview->clear();
        return;
    }
    const TextFile& file = m_plan.files[static_cast<std::size_t>(m_file->currentIndex())];
    const std::string_view text = file.text;
    const std::size_t end =
        text.size() > longestPreview ? std::min(text.rfind('\n', longestPreview), longestPreview) : text.size();
    m_preview->present(toQString(text.substr(0, end)) +
                           (end < text.size() ? "\n\n-- The preview ends here. The exported file is whole." : ""),
                       file.name.ends_with(".sql"));
    // The views or tables are what the analyst came for, and they follow a long preamble.
    m_preview->verticalScrollBar()->setValue(
        static_cast<int>(std::ranges::count(text.substr(0, std::min(file.preamble, end)), '\n')));
}

void ExportDialog::write()
{
    m_writtenFolder = folder();
    m_writer.start(
        [snapshot = m_snapshot, chosen = options(), path = m_writtenFolder.toStdString(),
         project = m_project->file()](const Job& job) {
            requireChosenPaths(chosen.write);
            // Another run may have frozen or evolved the model since the project was opened.
            const FileLock lock = chosen.frozen ? FileLock::forReplacing(project.toStdString(), job) : FileLock();
            ExportOptions current = chosen;
            if (const auto stored = chosen.frozen ? readProject(project.toStdString()).model : nullptr)
                current.frozen = stored;
            ExportPlan plan = writeExport(snapshot->profile, current, path, job);
            if (plan.frozen)
                storeFrozenModel(project.toStdString(), plan.frozen);
            return plan;
        },
        [this, chosen = options()](const ExportPlan& plan) {
            remember(chosen);
            if (plan.frozen)
                m_project->takeStoredModel(plan.frozen);
            rememberExportParent(m_writtenFolder);
            m_resultText->setText("Exported to " + m_writtenFolder + ". To load it, run this inside the folder:\n" +
                                  toQString(plan.runCommand));
            m_result->show();
        });
}

} // namespace pathlens::ui

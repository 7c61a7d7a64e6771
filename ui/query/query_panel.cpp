#include "ui/query/query_panel.h"

#include "core/query/path_xpath.h"
#include "core/query/xquery.h"
#include "core/read/table_input.h"
#include "ui/project/saved_queries_menu.h"
#include "ui/query/command_bar.h"
#include "ui/query/path_picker.h"
#include "ui/query/query_result.h"
#include "ui/session/save_file.h"
#include "ui/widgets/error_notice.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/progress_notice.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QSortFilterProxyModel>
#include <QToolButton>

namespace pathlens::ui {
namespace {

constexpr std::chrono::milliseconds pauseInTyping{300};
constexpr std::size_t mostExpandedPaths = 2000;
constexpr const char* mappingHint = "Tick attributes on the left, or write a column on each line:\n\n"
                                    "repeatingElement.xpath=/order/lines/line\nSKU.xpath=@sku";
constexpr const char* xqueryHint = "Write an XQuery on the document node $v1, such as\n\n<item "
                                   "id=\"{$v1/*/@id}\"/>\n\nA click on an attribute writes its XPath.";

/// Each choice is a caption and its value.
QComboBox* makeQueryChoice(const QString& name, std::initializer_list<std::pair<const char*, const char*>> choices)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    for (const auto& [caption, value] : choices)
        box->addItem(caption, QString(value));
    return box;
}

std::string valueChosenIn(const QComboBox* box)
{
    return box->currentData().toString().toStdString();
}

/// Returns the row of a choice for `$v2`: the name of a column, or a list of inputs.
int addSecondChoice(QComboBox* box, const QVariant& value)
{
    if (const int row = box->findData(value); row >= 0)
        return row;
    box->addItem(value.typeId() == QMetaType::QString ? "Column " + oneLine(value.toString().toStdString(), 30)
                                                      : Origin{.files = value.toStringList()}.title(),
                 value);
    return box->count() - 1;
}

} // namespace

QueryPanel::QueryPanel(Session& session)
    : Panel(session, "Query", Follows::Snapshot),
      m_language(makeQueryChoice("Query language", {{"XPath mapping", "xpath"}, {"XQuery", "xquery"}})),
      m_scope(makeQueryChoice("First variable", {{"Each record", "record"}, {"The whole document", "document"}})),
      m_output(makeQueryChoice("Output format",
                               {{"Automatic", "auto"}, {"XML", "xml"}, {"JSON", "json"}, {"Text", "text"}})),
      m_second(makeQueryChoice("Second variable", {{"Nothing", ""}})),
      m_picker(new PathPicker([this] { followTicks(); }, this)), m_paths(new ItemView("Paths to map")),
      m_mapping(new CodeEditor("Mapping", CodeEditor::Language::Properties)),
      m_xquery(new CodeEditor("XQuery", CodeEditor::Language::Xml)), m_result(new QueryResult(m_previewer))
{
    auto* editors = new QWidget;
    auto* editorLayout = new QVBoxLayout(editors);
    editorLayout->setContentsMargins({});
    editorLayout->addWidget(m_xqueryOptions = makeXQueryOptions());
    editorLayout->addWidget(m_mapping, 1);
    editorLayout->addWidget(m_xquery, 1);
    body()->addWidget(new ProgressNotice("Running the query", m_saver));
    body()->addWidget(new ErrorNotice("Run error", m_saver));
    body()->addWidget(besideNames(makePathSide(), overResult(makeCommands(), editors, m_result)), 1);

    m_typingDelay.setSingleShot(true);
    m_typingDelay.setInterval(pauseInTyping);
    connect(&m_typingDelay, &QTimer::timeout, this, &QueryPanel::preview);
    connect(&m_previewer, &JobLane::failed, this, &QueryPanel::showFailure);
    connect(m_language, &QComboBox::currentIndexChanged, this, &QueryPanel::showLanguage);
    connect(m_xquery, &CodeEditor::textChanged, this, &QueryPanel::followEdit);
    connect(m_mapping, &CodeEditor::textChanged, this, [this] {
        if (!m_isTicking) {
            m_written = m_mapping->text().toStdString();
            m_picker->untickAll();
        }
        followEdit();
    });
    for (const QComboBox* box : {m_scope, m_output, m_second})
        connect(box, &QComboBox::activated, this, &QueryPanel::followEdit);
    showLanguage();
}

QWidget* QueryPanel::makePathSide()
{
    auto* found = new QSortFilterProxyModel(this);
    found->setSourceModel(m_picker);
    found->setFilterCaseSensitivity(Qt::CaseInsensitive);
    found->setRecursiveFilteringEnabled(true);
    found->setAutoAcceptChildRows(true);
    m_paths->setModel(found);
    m_paths->setColumnWidths({0});
    m_paths->setHeaderHidden(true);
    m_paths->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_paths->addAction("Copy as &XPath", this, [this, found] {
        if (const QModelIndex index = found->mapToSource(m_paths->currentIndex()); index.isValid())
            QApplication::clipboard()->setText(toQString(xpathOf(session().profile(), m_picker->pathAt(index))));
    });
    connect(m_paths->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this, found](const QModelIndex& index) {
                if (index.parent().isValid())
                    session().selectPath(m_picker->pathAt(found->mapToSource(index)));
            });
    connect(m_paths, &QTreeView::clicked, this, [this, found](const QModelIndex& index) {
        if (!isMapping())
            m_xquery->insertWord(
                toQString(xqueryPathOf(session().profile(), m_picker->pathAt(found->mapToSource(index)),
                                       valueChosenIn(m_scope) == "document")));
    });

    QLineEdit* find = makeNameSearch("Find a path to map", "Find attribute…");
    connect(find, &QLineEdit::textChanged, this, [this, found](const QString& text) {
        found->setFilterFixedString(text);
        m_paths->expandAll();
    });
    auto* side = new QWidget;
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->addWidget(find);
    column->addWidget(m_paths);
    return side;
}

CommandBar* QueryPanel::makeCommands()
{
    auto* bar = new CommandBar(this);
    bar->addWidget(m_language);
    const auto savedMenu = [this](const char* language) {
        auto* menu = new SavedQueriesMenu(
            session().project(), language, [this] { return edited(); },
            [this](const SavedQuery& query) { recall(query); }, this);
        menu->setObjectName(QString("Saved ") + language);
        return menu;
    };
    bar->add("Preview", "Ctrl+Return", "Run on the first records", [this] { preview(); });
    QAction* cancel = bar->add("Cancel", "Ctrl+.", "End the running query", [this] {
        m_isLive = false;
        m_typingDelay.stop();
        m_previewer.cancel();
        m_saver.cancel();
        m_result->presentHint("Cancelled.");
    });
    bar->addMenu("Saved", "Ctrl+B", "Save this query in the project, or recall one",
                 [this, mappings = savedMenu("xpath"), xqueries = savedMenu("xquery")] {
                     return isMapping() ? mappings : xqueries;
                 });
    bar->addStretch();
    bar->add("Run on All…", "Ctrl+Shift+Return", "Run on all records, and save the output",
             [this] { askToSaveOutput(); });
    auto* warehouses = new QMenu(this);
    warehouses->setObjectName("Warehouses");
    bar->addMenu("For the Warehouse", "Ctrl+Alt+W", "Export this query as SQL", [this, warehouses] {
        warehouses->clear();
        for (const Target& target : warehousesFor(valueChosenIn(m_language)))
            warehouses->addAction(toQString(target.title) + "…", this,
                                  [this, target] { askToExport(std::string(target.id)); });
        return warehouses;
    });

    const auto enable = [this, cancel] { cancel->setEnabled(m_previewer.isBusy() || m_saver.isBusy()); };
    for (const JobLane* runner : {&m_previewer, &m_saver}) {
        connect(runner, &JobLane::started, cancel, enable);
        connect(runner, &JobLane::stopped, cancel, enable);
    }
    enable();
    return bar;
}

QWidget* QueryPanel::makeXQueryOptions()
{
    auto* options = new QWidget;
    auto* row = new QHBoxLayout(options);
    row->setContentsMargins({});
    auto* choose = new QToolButton;
    choose->setText("File…");
    choose->setToolTip("Bind $v2 to a second input");
    connect(choose, &QToolButton::clicked, this, &QueryPanel::chooseSecondInput);
    for (QWidget* widget : std::initializer_list<QWidget*>{makeLabel("$v1"), m_scope, makeLabel("$v2"), m_second,
                                                           choose, makeLabel("Output"), m_output})
        row->addWidget(widget);
    row->addStretch();
    return options;
}

void QueryPanel::chooseSecondInput()
{
    auto* dialog = new QFileDialog(this, "Second Input");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& file) {
        const std::string name = file.toStdString();
        m_second->setCurrentIndex(
            addSecondChoice(m_second, QStringList{isTableFile(name) ? toQString(TableInput{name}.name()) : file}));
        followEdit();
    });
    dialog->open();
}

bool QueryPanel::isMapping() const
{
    return m_language->currentIndex() == 0;
}

SavedQuery QueryPanel::edited() const
{
    if (isMapping())
        return {.language = "xpath", .text = m_mapping->text().toStdString()};
    XQuery query{.text = m_xquery->text().toStdString(),
                 .format = xqueryFormatOf(valueChosenIn(m_output)),
                 .isWhole = valueChosenIn(m_scope) == "document"};
    if (m_second->currentData().typeId() == QMetaType::QString) {
        query.secondColumn = valueChosenIn(m_second);
    } else {
        for (const QString& input : m_second->currentData().toStringList())
            query.second.push_back(input.toStdString());
    }
    return savedQueryOf(query);
}

void QueryPanel::recall(const SavedQuery& saved)
{
    editor().replaceAll(toQString(saved.text));
    if (!isMapping()) {
        const XQuery query = xqueryOf(saved);
        QStringList inputs;
        for (const std::string& input : query.second)
            inputs << toQString(input);
        m_scope->setCurrentIndex(query.isWhole ? 1 : 0);
        m_output->setCurrentIndex(static_cast<int>(query.format));
        m_second->setCurrentIndex(
            addSecondChoice(m_second, inputs.isEmpty() ? QVariant(toQString(query.secondColumn)) : QVariant(inputs)));
    }
    showLanguage();
    editor().setFocus();
}

void QueryPanel::showLanguage()
{
    m_picker->setTickable(isMapping());
    m_paths->viewport()->update();
    m_mapping->setVisible(isMapping());
    m_xquery->setVisible(!isMapping());
    m_xqueryOptions->setVisible(!isMapping());
    findChild<QWidget*>("Query preview error")->hide();
    setFocusProxy(&editor());
    m_isLive = false;
    m_typingDelay.stop();
    m_previewer.cancel();
    if (const std::optional<Error> missing = isMapping() ? std::nullopt : missingForXQuery())
        m_result->presentHint(sentence(missing->cause) + '\n' + sentence(missing->remedy));
    else if (editor().text().trimmed().isEmpty())
        m_result->presentHint(isMapping() ? mappingHint : xqueryHint);
    else
        m_result->presentHint("Preview (Ctrl+Return) runs this query on the first records.");
}

void QueryPanel::followTicks()
{
    const QScopedValueRollback ticking(m_isTicking, true);
    m_mapping->replaceAll(toQString(mappingWith(m_written, session().profile(), m_picker->ticked())));
    preview();
}

void QueryPanel::followEdit()
{
    m_previewer.cancel();
    m_typingDelay.start();
}

void QueryPanel::preview()
{
    m_typingDelay.stop();
    if (!session().snapshot() || editor().text().trimmed().isEmpty()) {
        showLanguage();
        return;
    }
    m_isLive = true;
    editor().clearMarks();
    m_previewer.start([snapshot = session().snapshot(),
                       query = edited()](const Job& job) { return previewQuery(*snapshot, query, job); },
                      [this](const QueryOutcome& outcome) {
                          const bool isJson = outcome.text.starts_with('{') || outcome.text.starts_with('[');
                          m_result->present(outcome, isJson ? CodeEditor::Language::Json : CodeEditor::Language::Xml);
                      });
}

void QueryPanel::showFailure(const Error& error)
{
    m_result->presentHint({});
    if (error.place.file == queryFileName && error.place.line != 0)
        editor().markError(static_cast<int>(error.place.line), 0, toQString(error.cause));
}

void QueryPanel::askToSaveOutput()
{
    const std::string format = isMapping() ? "csv" : valueChosenIn(m_output);
    const QString suffix = format == "auto" || format == "text" ? QString("txt") : toQString(format);
    askWhereToSave(this, "Save the Output", "output." + suffix, {QString("%1 (*.%2)").arg(suffix.toUpper(), suffix)},
                   [this, snapshot = session().snapshot(), query = edited()](const QString& file, std::size_t) {
                       m_saver.start([=](const Job& job) { return saveQueryOutput(*snapshot, query, file, job); },
                                     [this](const QueryOutcome& outcome) { m_result->presentCounts(outcome); });
                   });
}

void QueryPanel::askToExport(const std::string& target)
{
    SavedQuery query = edited();
    query.name.clear();
    for (const SavedQuery& saved : session().project().current().queries) {
        if (saved.language == query.language && saved.text == query.text)
            query.name = saved.name;
    }
    askWhereToSave(this, "Export the Query", toQString(target) + ".sql", {"SQL (*.sql)"},
                   [this, target, query, snapshot = session().snapshot()](const QString& file, std::size_t) {
                       m_saver.start([=](const Job& job) { return exportQuery(*snapshot, query, target, file, job); },
                                     [this](const QueryOutcome& outcome) { m_result->presentCounts(outcome); });
                   });
}

bool QueryPanel::isWorking() const
{
    return m_typingDelay.isActive() || m_previewer.isBusy() || m_saver.isBusy();
}

void QueryPanel::refresh()
{
    m_written = m_mapping->text().toStdString();
    m_picker->present(session().snapshot());
    m_paths->expandRecursively(m_paths->model()->index(0, 0),
                               session().profile().paths().size() < mostExpandedPaths ? -1 : 0);
    listSecondColumns();
    if (m_isLive)
        preview();
}

void QueryPanel::listSecondColumns()
{
    for (int row = m_second->count() - 1; row > 0; --row) {
        if (row != m_second->currentIndex() && m_second->itemData(row).typeId() == QMetaType::QString)
            m_second->removeItem(row);
    }
    if (const std::optional<TableInput> table =
            rereadableTableOf(session().snapshot()->origin.files.value(0).toStdString())) {
        lane().start([input = *table](const Job&) { return std::vector(RowReader(input).columns()); },
                     [this](const std::vector<std::string>& columns) {
                         for (const std::string& column : columns)
                             addSecondChoice(m_second, toQString(column));
                     });
    }
}

void QueryPanel::clear()
{
    m_previewer.cancel();
    m_picker->present(nullptr);
    if (m_isLive)
        m_result->presentHint({});
}

} // namespace pathlens::ui

#include "ui/query/console_panel.h"

#include "ui/grid/grid_view.h"
#include "ui/project/saved_queries_menu.h"
#include "ui/query/command_bar.h"
#include "ui/query/sql_tables.h"
#include "ui/widgets/error_notice.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/sql_editor.h"

#include <QBoxLayout>
#include <QMenu>
#include <QSettings>

namespace pathlens::ui {
namespace {

constexpr const char* queryHistoryKey = "queryHistory";
constexpr qsizetype longestQueryHistory = 30;
constexpr const char* firstQuery = "SELECT * FROM v_all";
constexpr const char* consoleHint = "Run a query with Ctrl+Return.\nA click on a table or column writes its name, and "
                                    "Ctrl+Space completes one.\nThe database is read-only.";

void rememberQuery(const QString& sql)
{
    QStringList history = QSettings().value(queryHistoryKey).toStringList();
    history.prepend(sql.trimmed());
    history.removeAll(QString());
    history.removeDuplicates();
    QSettings().setValue(queryHistoryKey, history.mid(0, longestQueryHistory));
}

QString queryDuration(qint64 milliseconds)
{
    return milliseconds < 1000 ? QString("%1 ms").arg(milliseconds)
                               : QString("%1 s").arg(static_cast<double>(milliseconds) / 1000, 0, 'f', 1);
}

} // namespace

ConsolePanel::ConsolePanel(Session& session)
    : Panel(session, "SQL", Follows::Snapshot), m_editor(new SqlEditor("Query")),
      m_tables(new TableList("SQL tables", "Find a table or column")), m_grid(new GridView(session, "Result"))
{
    m_editor->present(firstQuery);
    body()->addWidget(besideNames(m_tables, overResult(makeCommands(), m_editor, m_grid)), 1);
    m_grid->addNotice(new ErrorNotice("Statement error", m_runner));
    setFocusProxy(m_editor);

    m_tick.setInterval(100);
    connect(&m_tick, &QTimer::timeout, this,
            [this] { m_grid->setNote("running for " + queryDuration(m_clock.elapsed())); });
    connect(&m_runner, &JobLane::started, this, &ConsolePanel::updateCommands);
    connect(&m_runner, &JobLane::stopped, &m_tick, &QTimer::stop);
    connect(&m_runner, &JobLane::stopped, this, &ConsolePanel::updateCommands);
    connect(&m_runner, &JobLane::failed, this, [this](const Error& error) {
        showNoResult({});
        if (error.place.line != 0 && m_editor->text() == m_textAtRun)
            m_editor->markError(static_cast<int>(error.place.line), static_cast<int>(error.place.column),
                                toQString(error.cause));
    });
    connect(&session, &Session::snapshotChanged, &m_runner, &JobLane::cancel);
    connect(&session, &Session::sqlRequested, this, &ConsolePanel::ask);
    connect(m_grid, &GridView::recordChosen, &session, &Session::recordsRequested);
    connect(m_tables, &TableList::clicked, this, &ConsolePanel::insertName);
    showNoResult(consoleHint);
}

CommandBar* ConsolePanel::makeCommands()
{
    auto* bar = new CommandBar(this);
    bar->add("Run", "Ctrl+Return", "Run the query, or the selected part", [this] { runEditor(); });
    m_stop = bar->add("Stop", "Ctrl+.", "Stop the query", [this] {
        m_runner.cancel();
        showNoResult("Stopped after " + queryDuration(m_clock.elapsed()) + ".");
    });
    auto* history = new QMenu(this);
    history->setObjectName("History");
    history->setToolTipsVisible(true);
    bar->addMenu("History", "Ctrl+H", "Earlier queries", [this, history] {
        fillHistory(history);
        return history;
    });
    auto* savedMenu = new SavedQueriesMenu(
        session().project(), "sql", [this] { return SavedQuery{.text = m_editor->text().toStdString()}; },
        [this](const SavedQuery& query) {
            if (m_editor->isModified())
                rememberQuery(m_editor->text());
            m_editor->replaceAll(toQString(query.text));
            m_editor->setFocus();
        },
        this);
    bar->addMenu("Saved", "Ctrl+B", "Save this query in the project, or recall one", [savedMenu] { return savedMenu; });
    bar->addStretch();
    m_filter = bar->add(
        "Use as Filter", "Ctrl+Shift+Return", "Keep the records of a result that starts with record_id", [this] {
            session().addFilter({oneLine(sql().simplified().toStdString(), 60).toStdString(), sql().toStdString()});
        });
    return bar;
}

void ConsolePanel::insertName(std::size_t table, std::optional<std::size_t> column)
{
    const ListedTable& listed = m_tables->tables()[table];
    const QString name = column ? listed.columns[*column].name : listed.name;
    const auto caret = [this] { return m_editor->SendScintilla(SqlEditor::SCI_GETSELECTIONSTART); };
    // An editor that is empty or untouched gets a whole query.
    if (m_editor->text().trimmed().isEmpty() || !m_editor->isUndoAvailable()) {
        const QString start = "SELECT " + (column ? name : "*");
        m_editor->replaceAll(start + "\nFROM " + listed.name);
        m_editor->setCursorPosition(0, static_cast<int>(start.size()));
        m_editor->setFocus();
    } else {
        const bool followsColumn = m_afterColumn == std::pair(m_editor->text(), caret());
        m_editor->insertWord(column && followsColumn ? ", " + name : name);
    }
    m_afterColumn = {column ? m_editor->text() : QString(), caret()};
}

void ConsolePanel::updateCommands()
{
    m_stop->setEnabled(isRunning());
    m_filter->setEnabled(m_listsRecords && !isRunning());
}

void ConsolePanel::fillHistory(QMenu* menu)
{
    menu->clear();
    const QStringList history = QSettings().value(queryHistoryKey).toStringList();
    for (const QString& query : history) {
        menu->addAction(plainCaption(oneLine(query.simplified().toStdString(), 80)), this,
                        [this, query] {
                            m_editor->replaceAll(query);
                            m_editor->setFocus();
                        })
            ->setToolTip(plainTip(query.left(1000)));
    }
    menu->addSeparator();
    menu->addAction("Clear History", this, [] { QSettings().remove(queryHistoryKey); })->setEnabled(!history.isEmpty());
}

void ConsolePanel::ask(const QString& sql)
{
    if (m_editor->isModified())
        rememberQuery(m_editor->text());
    m_editor->replaceAll(sql);
    bringToFront();
    m_editor->setFocus();
    runEditor();
}

void ConsolePanel::runEditor()
{
    if (!session().snapshot())
        return;
    m_statement = m_editor->statement();
    m_textAtRun = m_editor->text();
    m_source = session().snapshot()->origin.title();
    m_editor->cancelList();
    m_editor->clearMarks();
    rememberQuery(m_statement);
    // The sort and the hidden columns of one query would surprise in the next.
    m_grid->clear("Running…");
    runStatement();
}

void ConsolePanel::runStatement()
{
    m_clock.start();
    m_tick.start();
    m_runner.start([model = modelOf(session().snapshot()),
                    statement = m_statement](const Job& job) { return queryGrid(model, statement, job); },
                   [this](const GridPtr& grid) {
                       m_listsRecords = !grid->columns.empty() && grid->columns.front().name == "record_id";
                       m_grid->setNote(queryDuration(m_clock.elapsed()));
                       m_grid->present(grid);
                       updateCommands();
                   });
}

void ConsolePanel::showNoResult(const QString& reason)
{
    m_statement.clear();
    m_listsRecords = false;
    m_grid->clear(reason);
    updateCommands();
}

bool ConsolePanel::isWorking() const
{
    return isRunning() || m_grid->isBusy();
}

void ConsolePanel::refresh()
{
    lane().start([model = modelOf(session().snapshot())](const Job& job) { return listSqlTables(model, job); },
                 [this](SqlTables tables) {
                     m_editor->setTables(std::move(tables.columns));
                     m_tables->present(std::move(tables.listed));
                 });
    if (m_statement.isEmpty())
        return;
    if (m_source != session().snapshot()->origin.title())
        showNoResult(consoleHint);
    else if (!isRunning())
        runStatement();
}

void ConsolePanel::clear()
{
    m_grid->clear(consoleHint);
}

} // namespace pathlens::ui

#include "ui/query/console_panel.h"

#include "ui/grid/grid_view.h"
#include "ui/project/saved_queries_menu.h"
#include "ui/widgets/error_notice.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/sql_editor.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>
#include <QSettings>
#include <QSplitter>
#include <QToolButton>

namespace pathlens::ui {
namespace {

constexpr const char* queryHistoryKey = "queryHistory";
constexpr qsizetype longestQueryHistory = 30;
constexpr const char* consoleHint = "Run a query with Ctrl+Return.\nCtrl+Space lists tables after FROM, and columns "
                                    "elsewhere.\nThe database is read-only.";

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
      m_grid(new GridView(session, "Result"))
{
    m_editor->present("SELECT * FROM inventory");
    addCommands();
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_editor);
    splitter->addWidget(m_grid);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({fontMetrics().height() * 9, fontMetrics().height() * 20});
    body()->addWidget(splitter, 1);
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
    showNoResult(consoleHint);
}

void ConsolePanel::addCommands()
{
    const auto add = [this](const QString& text, const QString& keys, const QString& tip) {
        QAction* action = addAction(text, QKeySequence(keys));
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        action->setToolTip(QString("%1 (%2)").arg(tip, keys));
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        m_grid->bar()->addWidget(button);
        return std::pair(action, button);
    };
    m_run = add("Run", "Ctrl+Return", "Run the query, or the selected part").first;
    m_stop = add("Stop", "Ctrl+.", "Stop the query").first;
    const auto history = add("History", "Ctrl+H", "Earlier queries");
    const auto saved = add("Saved", "Ctrl+B", "Save this query in the project, or recall one");
    m_grid->bar()->addStretch();
    m_filter =
        add("Use as Filter", "Ctrl+Shift+Return", "Keep the records of a result that starts with record_id").first;

    auto* menu = new QMenu(this);
    menu->setObjectName("History");
    menu->setToolTipsVisible(true);
    connect(history.first, &QAction::triggered, this, [this, menu, button = history.second] {
        fillHistory(menu);
        menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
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
    connect(saved.first, &QAction::triggered, this,
            [savedMenu, button = saved.second] { savedMenu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
    connect(m_run, &QAction::triggered, this, &ConsolePanel::runEditor);
    connect(m_stop, &QAction::triggered, this, [this] {
        m_runner.cancel();
        showNoResult("Stopped after " + queryDuration(m_clock.elapsed()) + ".");
    });
    connect(m_filter, &QAction::triggered, this, [this] {
        session().addFilter({oneLine(sql().simplified().toStdString(), 60).toStdString(), sql().toStdString()});
    });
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
    lane().start([model = modelOf(session().snapshot())](const Job& job) { return listTables(model, job); },
                 [this](TableColumns tables) { m_editor->setTables(std::move(tables)); });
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

#include "ui/filters/filter_bar.h"

#include "core/filter/filter_values.h"
#include "core/profile/paths/path_index.h"
#include "ui/widgets/code_editor.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/plain_text.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGraphicsOpacityEffect>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QToolBar>
#include <QToolButton>

namespace pathlens::ui {
namespace {

constexpr qsizetype longestChip = 44;
constexpr qsizetype longestSqlInTip = 600;

/// Paints a pill behind each button of a tool bar, which itself moves those that do not fit into a menu.
class ChipStrip : public QToolBar {
protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(faded(colorOf(Tone::Accent), 0.6F));
        painter.setBrush(faded(colorOf(Tone::Accent), 0.15F));
        for (QAction* action : actions()) {
            const QWidget* chip = widgetForAction(action);
            const double radius = chip->height() / 4.0;
            if (chip->isVisible())
                painter.drawRoundedRect(QRectF(chip->geometry()).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
        }
    }
};

} // namespace

FilterBar::FilterBar(Session& session, QMenu* menu)
    : m_session(session), m_search(new QLineEdit), m_row(new QWidget), m_chips(new ChipStrip), m_count(new ElidedLabel),
      m_notice(new Notice("Filter notice", Tone::Warning)), m_noticeText(makeLabel())
{
    addCommands(menu);
    m_search->setObjectName("Search values");
    m_search->setAccessibleName("Search values");
    m_search->setPlaceholderText("Search values…");
    m_search->setToolTip("Enter keeps the records that hold this text in any attribute");
    m_search->setFixedWidth(charactersWide(this, 22));
    m_chips->setObjectName("Filters");
    m_chips->setAccessibleName("Filters");
    m_chips->layout()->setContentsMargins({});
    m_chips->layout()->setSpacing(charactersWide(this, 1));
    m_chips->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_count->setObjectName("Filtered records");
    emphasize(m_count);

    auto* row = new QHBoxLayout(m_row);
    row->setContentsMargins({});
    row->addWidget(m_chips, 1);
    row->addWidget(m_count);
    row->addWidget(makeButton("Undo", m_undo));
    row->addWidget(makeButton("Redo", m_redo));
    row->addWidget(makeButton("Copy as SQL", m_copy));
    row->addWidget(makeButton("Filter by SQL…", m_bySql));
    (new QHBoxLayout(m_notice))->addWidget(m_noticeText);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_notice);
    layout->addWidget(m_row);

    connect(m_search, &QLineEdit::returnPressed, this, &FilterBar::search);
    connect(&session, &Session::snapshotChanged, this, &FilterBar::present);
    connect(&session.loader(), &JobLane::started, this, &FilterBar::updateCommands);
    connect(&session.loader(), &JobLane::stopped, this, &FilterBar::updateCommands);
    updateCommands();
}

QWidget* FilterBar::searchField() const
{
    return m_search;
}

void FilterBar::addCommands(QMenu* menu)
{
    m_find =
        menu->addAction("&Search All Values", QKeySequence("Ctrl+Shift+F"), m_search, qOverload<>(&QWidget::setFocus));
    m_bySql = menu->addAction("Filter by S&QL…", QKeySequence("Ctrl+Shift+W"), this, &FilterBar::askForSql);
    menu->addSeparator();
    m_undo = menu->addAction("&Undo Filter or Edit", QKeySequence("Ctrl+Z"), &m_session, &Session::undo);
    m_redo = menu->addAction("&Redo Filter or Edit", QKeySequence("Ctrl+Shift+Z"), &m_session, &Session::redo);
    m_clear = menu->addAction("Remove &All Filters", QKeySequence("Ctrl+Shift+X"), &m_session, &Session::clearFilters);
    m_copy = menu->addAction("&Copy Filters as SQL", QKeySequence("Ctrl+Shift+Y"), this, [this] {
        QApplication::clipboard()->setText(toQString(combinedSql(m_session.snapshot()->filters)));
    });
}

QWidget* FilterBar::makeButton(const QString& text, QAction* action) const
{
    action->setIconText(text);
    action->setToolTip(action->text().remove(u'&') + " (" + action->shortcut().toString(QKeySequence::NativeText) +
                       ")");
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    return button;
}

void FilterBar::search()
{
    if (const QString text = m_search->text().trimmed(); !text.isEmpty())
        m_session.addFilter(containingText(text.toStdString()));
    m_search->clear();
    // The field would take Ctrl+Z for itself.
    parentWidget()->setFocus();
}

void FilterBar::askForSql()
{
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Filter by SQL");
    dialog->resize(charactersWide(this, 90), fontMetrics().height() * 16);
    auto* editor = new CodeEditor("Filter query", CodeEditor::Language::Sql);
    editor->setText(m_lastSql);
    editor->reveal(static_cast<std::size_t>(editor->length()));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("Filter", QDialogButtonBox::AcceptRole)->setShortcut(QKeySequence("Ctrl+Return"));
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(makeLabel("Keeps the records whose record_id is in the query's first column. The query reads all "
                                "records, whatever the other filters."));
    layout->addWidget(editor, 1);
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(dialog, &QDialog::accepted, this, [this, editor] {
        m_lastSql = editor->text();
        const QString line = m_lastSql.simplified();
        const QString condition = line.section(" where ", 1, -1, QString::SectionCaseInsensitiveSeps);
        m_session.addFilter(
            {(condition.isEmpty() ? line : condition).toStdString(), m_lastSql.trimmed().toStdString()});
    });
    dialog->open();
}

void FilterBar::present()
{
    updateCommands();
    const SnapshotPtr& snapshot = m_session.snapshot();
    presentChips(snapshot ? snapshot->filters : std::vector<Filter>());
    if (!snapshot)
        return;
    const Profile& profile = *snapshot->profile;
    m_count->setText(
        toQString(formatCount(profile.records().size()) + " of " + formatCount(profile.pathIndex->recordCount())));
    m_row->setVisible(!snapshot->filters.empty());
    presentNotice(*snapshot);
    setVisible(!m_row->isHidden() || !m_notice->isHidden());
}

void FilterBar::presentChips(const std::vector<Filter>& filters)
{
    qDeleteAll(m_chips->actions());
    for (const Filter& filter : filters) {
        const QString label = oneLine(filter.label, longestChip);
        QAction* chip =
            m_chips->addAction(plainCaption(label) + "  ×", this, [this, filter] { m_session.removeFilter(filter); });
        chip->setToolTip(
            plainTip(oneLine(filter.label) + "\n" + oneLine(filter.sql, longestSqlInTip) + "\nClick to remove it."));
        m_chips->widgetForAction(chip)->setAccessibleName("Remove the filter " + label);
        m_chips->widgetForAction(chip)->setFocusPolicy(Qt::TabFocus);
    }
    m_chips->update();
}

void FilterBar::presentNotice(const Snapshot& snapshot)
{
    QStringList dropped;
    for (const Filter& filter : snapshot.droppedFilters)
        dropped << oneLine(filter.label, longestChip);
    m_noticeText->setText(snapshot.isPartial
                              ? toQString("Partial: these counts are of the first " +
                                          formatCount(snapshot.profile->pathIndex->recordCount(), "record") +
                                          " only. The rest is still being read.")
                              : "Removed, since they would pick other records in this reading: " + dropped.join("; "));
    m_notice->setVisible(snapshot.isPartial || !dropped.isEmpty());
}

void FilterBar::updateCommands()
{
    const SnapshotPtr& snapshot = m_session.snapshot();
    const History& history = m_session.history();
    m_find->setEnabled(snapshot != nullptr);
    m_bySql->setEnabled(snapshot != nullptr);
    m_undo->setEnabled(history.canUndo());
    m_redo->setEnabled(history.canRedo());
    m_clear->setEnabled(!history.filters().empty());
    m_copy->setEnabled(snapshot && !snapshot->filters.empty());
}

void dimWhileRecounting(Session& session, QWidget* widget)
{
    auto* delay = new QTimer(widget);
    delay->setSingleShot(true);
    delay->setInterval(120);
    QObject::connect(&session.loader(), &JobLane::started, delay, qOverload<>(&QTimer::start));
    QObject::connect(delay, &QTimer::timeout, widget, [&session, widget] {
        widget->setGraphicsEffect(session.isRecounting() ? new QGraphicsOpacityEffect : nullptr);
    });
    QObject::connect(&session.loader(), &JobLane::stopped, widget, [delay, widget] {
        delay->stop();
        widget->setGraphicsEffect(nullptr);
    });
}

} // namespace pathlens::ui

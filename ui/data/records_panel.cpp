#include "ui/data/records_panel.h"

#include "core/database/apply_filters.h"
#include "core/tape/tape.h"
#include "ui/data/record_model.h"
#include "ui/data/record_text.h"
#include "ui/filters/record_commands.h"
#include "ui/widgets/code_editor.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/row_table.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QSplitter>
#include <QTableView>
#include <QToolButton>

#include <fmt/format.h>

namespace pathlens::ui {
namespace {

RecordList requestedRecords(const SnapshotPtr& snapshot, const Filter& request, std::optional<PathId> path,
                            const Job& job)
{
    const Profile& profile = *snapshot->profile;
    const std::shared_ptr<const Model>& whole = unfiltered(snapshot)->model;
    RecordList list{snapshot};
    for (const RecordIndex record : recordsPassing(whole, {&request, 1}, job)) {
        if (profile.includes(record))
            list.records.push_back(record);
    }
    if (path && profile.paths().innermostList(*path)) {
        list.matchPath = path;
        list.matches = nodesMatching(whole, request, job);
    }
    return list;
}

} // namespace

RecordsPanel::RecordsPanel(Session& session)
    : Panel(session, "Records", Follows::Path), m_model(new RecordModel(this)), m_title(new ElidedLabel),
      m_requestButtons(makeRequestButtons()), m_list(makeRowTable("Records", m_model)),
      m_place(new ElidedLabel(QPalette::WindowText, Qt::ElideLeft)),
      m_remark(new ElidedLabel(QPalette::PlaceholderText)),
      m_viewer(new CodeEditor("Record text", CodeEditor::Language::Xml))
{
    emphasize(m_title);
    m_title->setObjectName("Listed records");
    setUpList();
    auto* heading = new QHBoxLayout;
    heading->addWidget(m_title, 1);
    heading->addWidget(m_requestButtons);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_list);
    splitter->addWidget(makeViewer());
    splitter->setSizes({1000, 2000});
    body()->addLayout(heading);
    body()->addWidget(splitter, 1);
    setFocusProxy(m_list);

    connect(&session, &Session::recordsRequested, this, [this](const Filter& records, std::optional<PathId> path) {
        if (path)
            this->session().selectPath(path);
        m_requestPath = path;
        m_requestedIn = unfiltered(this->session().snapshot());
        setRequest(records);
        bringToFront();
    });
    connect(&session, &Session::typeChanged, this, [this] { setRequest(std::nullopt); });
    connect(&session, &Session::snapshotChanged, this, [this] {
        const SnapshotPtr& snapshot = this->session().snapshot();
        setRequest(snapshot && m_requestedIn.lock() == unfiltered(snapshot) ? m_request : std::nullopt);
    });
    connect(&lane(), &JobLane::failed, this, &RecordsPanel::clear);
    setRequest(std::nullopt);
}

QWidget* RecordsPanel::makeRequestButtons()
{
    auto* buttons = new QWidget;
    auto* row = new QHBoxLayout(buttons);
    row->setContentsMargins({});
    const auto add = [this, row](const QString& text, const QString& tip,
                                 const std::function<void(const Filter&)>& use) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setToolTip(tip);
        row->addWidget(button);
        connect(button, &QToolButton::clicked, this, [this, use] {
            if (m_request)
                use(*m_request);
            setRequest(std::nullopt);
        });
    };
    add("Keep", "Filter every panel to these records", [this](const Filter& filter) { session().addFilter(filter); });
    add("Exclude", "Leave these records out of every panel",
        [this](const Filter& filter) { excludeRecords(session(), filter); });
    add("Show All", "List all records of the selected type", [](const Filter&) {});
    return buttons;
}

QWidget* RecordsPanel::makeViewer()
{
    m_place->setObjectName("Record place");
    m_remark->setObjectName("Record remark");
    m_viewer->setReadOnly(true);
    // They would be those of the rebuilt text, not of the file.
    m_viewer->setMarginLineNumbers(0, false);
    auto* pane = new QWidget;
    auto* layout = new QVBoxLayout(pane);
    layout->setContentsMargins({});
    layout->setSpacing(fontMetrics().height() / 5);
    layout->addWidget(m_place);
    layout->addWidget(m_remark);
    layout->addWidget(m_viewer, 1);
    return pane;
}

void RecordsPanel::setUpList()
{
    QHeaderView* header = m_list->horizontalHeader();
    header->setDefaultSectionSize(charactersWide(this, 16));
    header->resizeSection(RecordModel::LineColumn, charactersWide(this, 11));
    header->setSectionResizeMode(RecordModel::ValueColumn, QHeaderView::Stretch);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
        if (m_isListCurrent)
            invalidate();
    });
}

QString RecordsPanel::sql() const
{
    if (!session().snapshot())
        return {};
    constexpr std::string_view all = "SELECT record_id, record_key, record_type, source, line FROM record";
    const Filter listed = m_request ? *m_request : ofType(session().profile(), session().type());
    return toQString(fmt::format("{}\nWHERE record_id IN (\n{}\n)", all, listed.sql));
}

void RecordsPanel::setRequest(std::optional<Filter> request)
{
    m_request = std::move(request);
    m_requestButtons->setVisible(m_request.has_value());
    m_isListCurrent = false;
    invalidate();
}

void RecordsPanel::clear()
{
    m_isListCurrent = false;
    m_model->reset({});
    m_title->clear();
    showCurrentRecord();
}

void RecordsPanel::refresh()
{
    if (m_isListCurrent) {
        showAtPath();
        return;
    }
    lane().start(
        [snapshot = session().snapshot(), request = m_request, path = m_requestPath,
         type = session().type()](const Job& job) {
            if (request)
                return requestedRecords(snapshot, *request, path, job);
            const std::span<const RecordIndex> records = snapshot->profile->records(type);
            return RecordList{snapshot, {records.begin(), records.end()}};
        },
        [this](RecordList list) { presentList(std::move(list)); });
}

void RecordsPanel::presentList(RecordList list)
{
    const Profile& profile = session().profile();
    const std::string count = list.records.empty() ? "No record" : formatCount(list.records.size(), "record");
    m_title->setText(oneLine(count + ": " + (m_request ? m_request->label : ofType(profile, session().type()).label)));
    m_model->reset(std::move(list));
    m_list->setColumnHidden(RecordModel::TypeColumn, profile.types.size() < 2);
    m_list->setCurrentIndex(m_model->index(0, 0));
    m_isListCurrent = true;
    showAtPath();
}

void RecordsPanel::showAtPath()
{
    const std::optional<PathId> path = session().path();
    m_model->setPath(path && !session().profile().paths()[*path].inEnvelope ? path : std::nullopt);
    showCurrentRecord();
}

void RecordsPanel::showCurrentRecord()
{
    if (!m_list->currentIndex().isValid()) {
        m_place->clear();
        m_remark->hide();
        m_viewer->present("");
        return;
    }
    const RecordIndex record = m_model->records()[static_cast<std::size_t>(m_list->currentIndex().row())];
    const std::optional<PathId> path = m_model->path();
    lane().start(
        [snapshot = m_model->snapshot(), record, path, node = m_model->nodeOf(record)](const Job&) {
            return recordText(*snapshot->profile->pathIndex, record, path, node);
        },
        [this, path](const RecordText& shown) {
            const Tape& tape = *m_model->snapshot()->tape;
            m_place->setText(oneLine(fmt::format("{}, line {}", tape.sourceOf(shown.focusNode).name,
                                                 formatCount(tape.line(shown.focusNode))),
                                     1000));
            QStringList remarks;
            if (path && !shown.hasPath)
                remarks << "It has no " + oneLine(session().profile().paths()[*path].text) + ".";
            if (shown.isShortened)
                remarks << "It is shortened to its start and the selected path.";
            m_remark->setText(remarks.join(u' '));
            m_remark->setVisible(!remarks.isEmpty());
            m_viewer->setLanguage(shown.format == Format::Xml ? CodeEditor::Language::Xml : CodeEditor::Language::Json);
            m_viewer->present(shown.text);
            for (const NodeSpan& mark : shown.marks)
                m_viewer->markRange(mark.start, mark.end);
            m_viewer->reveal(shown.focus);
        });
}

} // namespace pathlens::ui

#include "ui/problems/validation_panel.h"

#include "core/profile/paths/path_index.h"
#include "core/report/validation_files.h"
#include "core/xsd/xsd.h"
#include "ui/filters/record_commands.h"
#include "ui/session/save_file.h"
#include "ui/widgets/error_notice.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/row_table.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QToolButton>

namespace pathlens::ui {

struct ValidationReport {
    SnapshotPtr snapshot;
    Validation validation;
};

class ViolationModel : public QAbstractTableModel {
public:
    enum Column { KeyColumn, FileColumn, LineColumn, PathColumn, ReasonColumn, ColumnCount };
    using QAbstractTableModel::QAbstractTableModel;

    void reset(std::shared_ptr<const ValidationReport> report)
    {
        beginResetModel();
        m_report = std::move(report);
        endResetModel();
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() || !m_report ? 0 : static_cast<int>(m_report->validation.violations.size());
    }

    [[nodiscard]] int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : ColumnCount;
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        const QStringList titles{"Key", "File", "Line", "Path", "Reason"};
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? titles.value(section) : QVariant();
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
            return {};
        return role == Qt::DisplayRole ? cell(index) : plainTip(cell(index));
    }

private:
    [[nodiscard]] QString cell(const QModelIndex& index) const
    {
        constexpr qsizetype longestReason = 600;
        const Violation& violation = m_report->validation.violations[index.row()];
        const ViolationRow row = describeViolation(*m_report->snapshot->profile, violation);
        switch (index.column()) {
        case KeyColumn:
            return !row.record       ? "(envelope)"
                   : row.key.empty() ? QString("#%1").arg(*row.record + 1)
                                     : oneLine(row.key);
        case FileColumn:
            return oneLine(row.file);
        case LineColumn:
            return toQString(formatCount(row.line));
        case PathColumn:
            return oneLine(row.path);
        default:
            return oneLine(violation.reason, longestReason);
        }
    }

    std::shared_ptr<const ValidationReport> m_report;
};

ValidationPanel::ValidationPanel(Session& session)
    : Panel(session, "Validation", Follows::Snapshot), m_model(new ViolationModel(this)), m_summary(makeLabel()),
      m_notes(makeLabel({}, QPalette::PlaceholderText)), m_reason(makeLabel()),
      m_table(makeRowTable("Violations", m_model)), m_showInvalid(new QAction("Show Invalid Records", this)),
      m_save(new QAction("Save List…", this))
{
    m_summary->setObjectName("Validation summary");
    emphasize(m_summary);
    int column = 0;
    for (const int width : {18, 24, 9, 40})
        m_table->setColumnWidth(column++, charactersWide(m_table, width));
    m_table->horizontalHeader()->setSectionResizeMode(ViolationModel::ReasonColumn, QHeaderView::Stretch);
    for (const int cutAtStart : {ViolationModel::FileColumn, ViolationModel::PathColumn})
        m_table->setItemDelegateForColumn(cutAtStart, new RowDelegate(m_table, Qt::ElideLeft));
    auto* top = new QHBoxLayout;
    top->addWidget(m_summary, 1);
    for (QAction* action : {m_showInvalid, m_save}) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        top->addWidget(button);
    }
    body()->addWidget(new ErrorNotice("Validation file error", m_saving));
    body()->addLayout(top);
    body()->addWidget(m_notes);
    body()->addWidget(m_table, 1);
    body()->addWidget(m_reason);
    setFocusProxy(m_table);
    present(nullptr);

    connect(&lane(), &JobLane::failed, this, &ValidationPanel::clear);
    connect(m_table, &QAbstractItemView::activated, this, &ValidationPanel::showViolation);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
        m_reason->setText(index.siblingAtColumn(ViolationModel::ReasonColumn).data().toString());
    });
    connect(m_save, &QAction::triggered, this, &ValidationPanel::save);
    connect(m_showInvalid, &QAction::triggered, this, [this] {
        if (isOnShow())
            showRecords(this->session(), withRecords("not valid", m_report->validation.invalid), allTypes,
                        std::nullopt);
    });
}

void ValidationPanel::refresh()
{
    const SnapshotPtr& snapshot = session().snapshot();
    if (!snapshot->xsd || snapshot->isPartial) {
        present(nullptr);
        return;
    }
    if (!m_report)
        m_summary->setText("Checking…");
    lane().start(
        [snapshot](const Job& job) {
            return std::make_shared<const ValidationReport>(
                ValidationReport{snapshot, validate(*snapshot->profile, *snapshot->xsd, job)});
        },
        [this](std::shared_ptr<const ValidationReport> report) { present(std::move(report)); });
}

void ValidationPanel::present(std::shared_ptr<const ValidationReport> report)
{
    m_report = std::move(report);
    m_model->reset(m_report);
    m_summary->clear();
    m_reason->clear();
    m_table->setEmptyText(m_report ? "No violation of the XSD was found." : "");
    QStringList notes;
    if (m_report) {
        const Profile& profile = *m_report->snapshot->profile;
        m_summary->setText(toQString(summarizeValidation(profile, m_report->validation)));
        m_table->setColumnHidden(ViolationModel::FileColumn, profile.pathIndex->tape().sources().size() < 2);
        m_table->selectRow(0);
        for (const std::string& note : m_report->validation.notes)
            notes << oneLine(note);
    }
    m_notes->setText(notes.join(u'\n'));
    m_notes->setVisible(!notes.isEmpty());
    m_showInvalid->setEnabled(m_report && !m_report->validation.invalid.empty());
    m_save->setEnabled(m_report && !m_report->validation.violations.empty());
}

bool ValidationPanel::isOnShow() const
{
    return m_report && m_report->snapshot == session().snapshot();
}

void ValidationPanel::showViolation(const QModelIndex& index)
{
    if (!index.isValid() || !isOnShow())
        return;
    const PathIndex& pathIndex = *session().profile().pathIndex;
    const NodeId node = m_report->validation.violations[index.row()].node;
    if (const RecordIndex record = pathIndex.recordOf(node); record != noRecord)
        showRecords(session(), withRecords("not valid", std::span(&record, 1)), allTypes, pathIndex.pathOf(node));
}

void ValidationPanel::save()
{
    // The kinds are in the order of `validationFormats`.
    askWhereToSave(this, "Save Violations", "violations", {"Text (*.txt)", "CSV (*.csv)", "JSON (*.json)"},
                   [this, report = m_report](const QString& file, std::size_t kind) {
                       const auto write = [report, kind](const Sink& sink) {
                           validationFormats.at(kind).write(*report->snapshot->profile, report->validation, sink);
                       };
                       m_saving.start(
                           [report, file, write](const Job& job) {
                               saveFile(*report->snapshot, file, write, job, report->snapshot->xsd->files);
                               return true;
                           },
                           [](bool) {});
                   });
}

} // namespace pathlens::ui

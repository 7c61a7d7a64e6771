#include "ui/problems/findings_panel.h"

#include "core/review/findings.h"
#include "ui/filters/record_commands.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/path_text.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/theme.h"

#include <QAbstractListModel>
#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>

namespace pathlens::ui {

class FindingModel : public QAbstractListModel {
public:
    enum Role { KindRole = Qt::UserRole, PathRole, MessageRole };

    using QAbstractListModel::QAbstractListModel;

    void reset(SnapshotPtr snapshot, std::vector<Finding> findings)
    {
        beginResetModel();
        m_snapshot = std::move(snapshot);
        m_findings = std::move(findings);
        endResetModel();
    }

    [[nodiscard]] const SnapshotPtr& snapshot() const { return m_snapshot; }
    [[nodiscard]] const Finding& findingAt(const QModelIndex& index) const { return m_findings[index.row()]; }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_findings.size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        const Finding& finding = findingAt(index);
        const Profile& profile = *m_snapshot->profile;
        switch (role) {
        case KindRole:
            return sentence(findingName(finding.kind)).chopped(1);
        case PathRole:
            return pathTitle(profile.paths(), finding.path);
        case MessageRole:
            if (finding.type == allTypes || profile.types.size() < 2)
                return sentence(finding.message);
            return oneLine(profile.types[finding.type].name + ": " + finding.message + '.');
        case Qt::DisplayRole:
            return QString("%1: %2. %3")
                .arg(data(index, KindRole).toString(), data(index, PathRole).toString(),
                     data(index, MessageRole).toString());
        case Qt::ToolTipRole:
            return plainTip(data(index, Qt::DisplayRole).toString());
        case Qt::ForegroundRole:
            if (finding.kind >= FindingKind::AlwaysEmpty)
                return dimColor();
            return colorOf(finding.kind <= FindingKind::TypeBreak ? Tone::Danger : Tone::Warning);
        default:
            return {};
        }
    }

private:
    SnapshotPtr m_snapshot;
    std::vector<Finding> m_findings;
};

namespace {

/// Kind and path on one line, and the message under them.
class FindingDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override
    {
        return {0, option.fontMetrics.height() * 3};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        option.widget->style()->drawControl(QStyle::CE_ItemViewItem, &option, painter, option.widget);
        const int line = option.fontMetrics.height();
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        const QColor ink = option.palette.color(isSelected ? QPalette::HighlightedText : QPalette::Text);
        QRect area = option.rect.adjusted(line / 2, line * 2 / 5, -line / 2, 0);
        const auto draw = [&](const QRect& rect, int role, Qt::TextElideMode elision) {
            QRect used;
            painter->drawText(rect, Qt::TextSingleLine,
                              painter->fontMetrics().elidedText(index.data(role).toString(), elision, rect.width()),
                              &used);
            return used.right();
        };
        painter->save();
        QFont bold = option.font;
        bold.setBold(true);
        painter->setFont(bold);
        painter->setPen(isSelected ? ink : index.data(Qt::ForegroundRole).value<QColor>());
        const int kindEnd = draw(area, FindingModel::KindRole, Qt::ElideRight);
        painter->setPen(ink);
        draw(QRect(QPoint(kindEnd + line / 2, area.top()), area.bottomRight()), FindingModel::PathRole, Qt::ElideLeft);
        painter->setFont(option.font);
        draw(area.adjusted(0, line * 6 / 5, 0, 0), FindingModel::MessageRole, Qt::ElideRight);
        painter->restore();
    }
};

} // namespace

FindingsPanel::FindingsPanel(Session& session)
    : Panel(session, "Findings", Follows::Snapshot), m_model(new FindingModel(this)), m_view(new ItemView("Findings")),
      m_show(new QPushButton("Show Records")), m_confirm(new QPushButton("Confirm Placeholder"))
{
    m_view->setModel(m_model);
    m_view->setItemDelegate(new FindingDelegate(this));
    m_view->setHeaderHidden(true);
    m_view->setRootIsDecorated(false);
    m_view->setEmptyText("Nothing stands out: no duplicate keys, broken types, nearly required paths, similar names "
                         "or placeholders.");
    m_confirm->setToolTip("Count this text as no value, in these paths");
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_show);
    buttons->addWidget(m_confirm);
    buttons->addStretch();
    body()->addWidget(m_view, 1);
    body()->addLayout(buttons);
    setFocusProxy(m_view);

    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, &FindingsPanel::followCurrent);
    connect(m_model, &QAbstractItemModel::modelReset, this, &FindingsPanel::followCurrent);
    connect(m_view, &QAbstractItemView::activated, this, &FindingsPanel::showCurrentRecords);
    connect(m_show, &QPushButton::clicked, this, &FindingsPanel::showCurrentRecords);
    connect(m_confirm, &QPushButton::clicked, this, &FindingsPanel::confirmCurrent);
    connect(&session, &Session::snapshotChanged, this, &FindingsPanel::recount);
    setRowMenu(m_view, [this](QMenu* menu, const QModelIndex& index) {
        if (m_model->snapshot() == this->session().snapshot())
            addRecordCommands(menu, this->session(), m_model->findingAt(index).filter, allTypes,
                              m_model->findingAt(index).path);
    });
    followCurrent();
}

void FindingsPanel::refresh()
{
    const SnapshotPtr snapshot = session().snapshot();
    lane().start([snapshot](const Job& job) { return findFindings(*snapshot->profile, job); },
                 [this, snapshot](std::vector<Finding> findings) { m_model->reset(snapshot, std::move(findings)); });
}

void FindingsPanel::clear()
{
    m_model->reset(nullptr, {});
}

const Finding* FindingsPanel::currentFinding() const
{
    const QModelIndex index = m_view->currentIndex();
    return index.isValid() && m_model->snapshot() == session().snapshot() ? &m_model->findingAt(index) : nullptr;
}

void FindingsPanel::followCurrent()
{
    const Finding* finding = currentFinding();
    m_show->setEnabled(finding != nullptr);
    m_confirm->setEnabled(finding != nullptr && !finding->suspects.empty());
    if (finding == nullptr)
        return;
    if (statsIn(session().profile(), session().type(), finding->path) == nullptr)
        session().selectType(finding->type);
    session().selectPath(finding->path);
}

void FindingsPanel::showCurrentRecords()
{
    followCurrent();
    if (const Finding* finding = currentFinding())
        Q_EMIT session().recordsRequested(finding->filter, finding->path);
}

void FindingsPanel::confirmCurrent()
{
    if (const Finding* finding = currentFinding()) {
        Settings settings = session().settings();
        std::ranges::copy(finding->suspects, std::back_inserter(settings.placeholders));
        session().applySettings(settings);
    }
}

void FindingsPanel::recount()
{
    const SnapshotPtr snapshot = session().snapshot();
    if (!snapshot || snapshot->isPartial) {
        m_counter.cancel();
        setWindowTitle("Findings");
        return;
    }
    m_counter.start([snapshot](const Job& job) { return findFindings(*snapshot->profile, job).size(); },
                    [this](std::size_t count) { setWindowTitle(toQString("Findings (" + formatCount(count) + ')')); });
}

} // namespace pathlens::ui

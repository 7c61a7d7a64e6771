#include "ui/filters/lead_bar.h"

#include "ui/widgets/plain_text.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>

namespace pathlens::ui {
namespace {

QString leadTitle(const Lead& lead)
{
    return plainCaption((toQString(formatCount(lead.records, "record")) + " " + lead.text).trimmed());
}

} // namespace

std::vector<Lead> presenceLeads(const Profile& profile, PathId path, std::size_t holders, std::size_t records,
                                const std::function<Filter()>& scope)
{
    return {{holders, "with it", [&profile, path, scope] { return among(havingPath(profile, path), scope()); }},
            {records - holders, "without it",
             [&profile, path, scope] { return among(lackingPath(profile, path), scope()); }}};
}

LeadBar::LeadBar(Session& session, QAbstractItemView* view, std::function<Leads(const QModelIndex&)> leadsAt)
    : m_session(session), m_view(view), m_leadsAt(std::move(leadsAt)), m_caption(new ElidedLabel)
{
    setObjectName(view->objectName() + " selection");
    auto* buttons = new QHBoxLayout;
    for (std::size_t lead = 0; lead < m_buttons.size(); ++lead) {
        auto* button = m_buttons.at(lead) = new QPushButton;
        button->setToolTip("Show these records");
        button->setMinimumWidth(1);
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, lead] { showRecords(lead); });
    }
    buttons->addStretch();
    // The view keeps its height while buttons come and go.
    buttons->addStrut(m_buttons.front()->sizeHint().height());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_caption);
    layout->addLayout(buttons);
    present({});

    setRowMenu(view, [this](QMenu* menu, const QModelIndex& /*index*/) { fillMenu(menu); });
    connect(view, &QAbstractItemView::activated, this, [this](const QModelIndex& index) {
        present(index);
        showRecords(0);
    });
    connect(view->model(), &QAbstractItemModel::modelReset, this, [this] { present({}); });
    // Focus alone makes a row current, and must not change the selected path.
    connect(view->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this] { present(m_view->selectionModel()->selectedIndexes().value(0)); });
}

void LeadBar::present(const QModelIndex& index)
{
    m_leads = index.isValid() ? m_leadsAt(index) : Leads{.caption = "Select a number to reach its records."};
    std::erase_if(m_leads.leads, [](const Lead& lead) { return lead.records == 0; });
    m_caption->setForegroundRole(index.isValid() ? QPalette::WindowText : QPalette::PlaceholderText);
    m_caption->setText(m_leads.caption);
    for (std::size_t lead = 0; lead < m_buttons.size(); ++lead) {
        const bool isOffered = lead < m_leads.leads.size();
        m_buttons.at(lead)->setText(isOffered ? leadTitle(m_leads.leads[lead]) : QString());
        m_buttons.at(lead)->setVisible(isOffered);
    }
    if (m_leads.path && m_leads.snapshot == m_session.snapshot())
        m_session.selectPath(m_leads.path);
}

void LeadBar::showRecords(std::size_t lead)
{
    if (lead < m_leads.leads.size() && m_leads.snapshot == m_session.snapshot())
        Q_EMIT m_session.recordsRequested(m_leads.leads[lead].filter(), m_leads.path);
}

void LeadBar::fillMenu(QMenu* menu)
{
    if (m_leads.snapshot != m_session.snapshot())
        return;
    for (const Lead& lead : m_leads.leads)
        addRecordCommands(menu->addMenu(leadTitle(lead)), m_session, lead.filter(), allTypes, m_leads.path);
}

} // namespace pathlens::ui

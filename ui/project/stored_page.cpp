#include "ui/project/stored_page.h"

#include "core/base/text_table.h"
#include "core/project/statistics.h"
#include "ui/session/project_state.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QFontDatabase>
#include <QPlainTextEdit>

namespace pathlens::ui {
namespace {

QString storedProjectText(const Project& project)
{
    std::string text =
        project.statistics ? storedInventory(*project.statistics, "text") : "No delivery has been counted.\n";
    TextTable notes({{"attribute"}, {"status"}, {"note"}});
    for (const auto& [path, review] : project.reviews)
        notes.addRow({path.text, std::string(reviewStatusName(review.status)), review.note});
    if (!project.reviews.empty())
        text += "\nNotes\n" + notes.text(2);
    for (const SavedQuery& query : project.queries)
        text.append("\nQuery: ").append(query.name).append("\n").append(query.text).append("\n");
    return toQString(text);
}

} // namespace

StoredPage::StoredPage(Session& session) : m_session(session), m_reason(makeLabel()), m_text(new QPlainTextEdit)
{
    setObjectName("Stored project");
    m_text->setObjectName("Stored inventory");
    m_text->setAccessibleName("Stored inventory");
    m_text->setReadOnly(true);
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_reason);
    layout->addWidget(m_text, 1);
    setFocusProxy(m_text);
    connect(&session.project(), &ProjectState::changed, this, &StoredPage::present);
}

void StoredPage::present()
{
    if (m_session.snapshot() || !m_session.project().hasFile())
        return;
    const Project& project = m_session.project().current();
    const std::vector<std::string> missing = missingInputs(project);
    if (missing.empty() && !project.inputs.empty())
        return;
    m_reason->setText(
        (missing.empty() ? QString("This project has no input file") : toQString(missing.front()) + " is gone") +
        ", so this is the inventory that it has stored. File > Open Next Delivery reads another input.");
    m_text->clear();
    m_lane.start([project](const Job&) { return storedProjectText(project); },
                 [this](const QString& text) { m_text->setPlainText(text); });
}

} // namespace pathlens::ui

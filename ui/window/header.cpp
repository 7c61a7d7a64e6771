#include "ui/window/header.h"

#include "core/read/table_input.h"
#include "core/tape/tape.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/plain_text.h"
#include "ui/window/guess_button.h"

#include <QAction>
#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>

#include <fmt/format.h>

#include <algorithm>

namespace pathlens::ui {
namespace {

constexpr qsizetype mostShownNotes = 4;
constexpr qsizetype mostNotesInTip = 30;

} // namespace

Header::Header(Session& session, QAction* exportAction)
    : m_session(session), m_title(new ElidedLabel(QPalette::WindowText, Qt::ElideMiddle)),
      m_size(new ElidedLabel(QPalette::PlaceholderText)), m_notice(new Notice("Notes", Tone::Warning)),
      m_notes(makeLabel())
{
    m_size->setObjectName("Catalog size");
    emphasize(m_title, 1.25);
    m_title->setMaximumWidth(charactersWide(this, 30));
    auto* exportButton = new QPushButton("Export");
    exportButton->setObjectName("Export");
    exportButton->setMenu(exportAction->menu());
    m_title->setFixedHeight(exportButton->sizeHint().height());

    auto* input = new QVBoxLayout;
    input->setSpacing(fontMetrics().height() / 5);
    input->addWidget(m_title);
    input->addWidget(m_size);
    auto* row = new QHBoxLayout;
    row->setSpacing(charactersWide(this, 3));
    row->addLayout(input);
    row->addWidget(new GuessButton(session, "&Record", &Profile::record, &Settings::record));
    row->addWidget(new GuessButton(session, "&Key", &Profile::key, &Settings::key));
    row->addWidget(new GuessButton(session, "&Type", &Profile::type, &Settings::type));
    row->addWidget(new FoldsButton(session));
    row->addStretch();
    row->addWidget(exportButton, 0, Qt::AlignTop);

    auto* dismiss = new QPushButton("Dismiss");
    connect(dismiss, &QPushButton::clicked, m_notice, &QWidget::hide);
    auto* notes = new QHBoxLayout(m_notice);
    notes->addWidget(m_notes, 1);
    notes->addWidget(dismiss, 0, Qt::AlignTop);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(row);
    layout->addWidget(m_notice);
    connect(&session, &Session::snapshotChanged, this, &Header::present);
}

void Header::present()
{
    if (!m_session.snapshot()) {
        m_notes->clear();
        return;
    }
    const Snapshot& snapshot = *m_session.snapshot();
    qint64 bytes = 0;
    for (const Source& source : snapshot.tape->sources())
        bytes += static_cast<qint64>(source.bytes);
    QStringList facts{locale().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat)};
    const bool hasRows = std::ranges::any_of(
        snapshot.origin.files, [](const QString& input) { return tableInputOf(input.toStdString()).has_value(); });
    if (const std::size_t files = snapshot.tape->sources().size(); files > 1)
        facts << toQString(formatCount(files, hasRows ? "document" : "file"));
    if (const std::size_t rejects = snapshot.tape->rejects().size(); rejects != 0)
        facts << toQString(formatCount(rejects) + " left out");
    m_title->setText(snapshot.origin.title());
    m_size->setText(facts.join(" · "));
    // In a narrow window the reasons give way, not the name.
    m_title->setMinimumWidth(
        std::min(std::max(m_title->fontMetrics().horizontalAdvance(m_title->text()) + 1, m_size->sizeHint().width()),
                 m_title->maximumWidth()));
    presentNotes(snapshot);
}

void Header::presentNotes(const Snapshot& snapshot)
{
    QStringList lines;
    const auto rejects = snapshot.tape->rejects();
    if (!rejects.empty())
        lines << sentence(formatCount(rejects.size(), "damaged record is", "damaged records are") +
                          " left out of every count and export");
    for (const std::string& note : snapshot.profile->notes)
        lines << oneLine(note, 400);
    const qsizetype count = lines.size() + std::ssize(rejects);
    for (std::size_t at = 0; at < rejects.size() && lines.size() < mostNotesInTip; ++at)
        lines << oneLine(fmt::format("{}, line {}: {}.", rejects[at].source, rejects[at].line, rejects[at].reason),
                         400);

    QString text = lines.mid(0, mostShownNotes).join(u'\n');
    if (count > mostShownNotes)
        text += toQString(fmt::format("\n… and {} more.", formatCount(count - mostShownNotes)));
    // What was dismissed stays away until there is something else to say.
    if (text != m_notes->text() || text.isEmpty())
        m_notice->setVisible(!text.isEmpty());
    m_notes->setText(text);
    m_notes->setToolTip(plainTip(lines.mid(0, mostNotesInTip).join(u'\n')));
}

} // namespace pathlens::ui

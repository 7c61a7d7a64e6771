#include "ui/widgets/error_notice.h"

#include "ui/widgets/plain_text.h"
#include "ui/widgets/without_options.h"

#include <QBoxLayout>
#include <QFontDatabase>
#include <QPushButton>

namespace pathlens::ui {
namespace {

QString sentenceInWindow(std::string_view clause)
{
    return sentence(withoutOptions(clause.ends_with('.') ? clause.substr(0, clause.size() - 1) : clause).toStdString());
}

} // namespace

ErrorNotice::ErrorNotice(const QString& name, JobLane& lane)
    : Notice(name, Tone::Danger), m_cause(makeLabel()), m_place(makeLabel()), m_excerpt(makeLabel()),
      m_remedy(makeLabel()), m_row(new QHBoxLayout(this))
{
    emphasize(m_cause);
    m_excerpt->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_excerpt->setBackgroundRole(QPalette::Base);
    m_excerpt->setAutoFillBackground(true);
    m_excerpt->setMargin(fontMetrics().height() / 3);

    auto* texts = new QVBoxLayout;
    for (QLabel* label : {m_cause, m_place, m_excerpt, m_remedy})
        texts->addWidget(label);
    m_row->addLayout(texts, 1);
    connect(addButton("Dismiss"), &QPushButton::clicked, this, &QWidget::hide);
    connect(&lane, &JobLane::started, this, &QWidget::hide);
    connect(&lane, &JobLane::failed, this, &ErrorNotice::present);
}

QPushButton* ErrorNotice::addButton(const QString& text)
{
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    m_row->insertWidget(1, button, 0, Qt::AlignTop);
    return button;
}

void ErrorNotice::present(const Error& error)
{
    QString place = toQString(error.place.file);
    if (error.place.line != 0)
        place += QString(", line %1").arg(error.place.line);
    if (error.place.column != 0)
        place += QString(", column %1").arg(error.place.column);
    m_cause->setText(sentenceInWindow(error.cause));
    m_place->setText(place);
    m_excerpt->setText(oneLine(error.excerpt));
    m_remedy->setText(sentenceInWindow(error.remedy));
    for (QLabel* label : {m_place, m_excerpt, m_remedy})
        label->setVisible(!label->text().isEmpty());
    setAccessibleDescription(withoutOptions(error.what()));
    show();
}

} // namespace pathlens::ui

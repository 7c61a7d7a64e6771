#include "ui/filters/no_records.h"

#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QPushButton>

namespace pathlens::ui {

bool isFilteredToNothing(const Session& session)
{
    return session.snapshot() && !session.snapshot()->filters.empty() && session.profile().records().empty();
}

QWidget* makeNoRecordsCover(Session& session, QWidget* parent)
{
    auto* cover = new QWidget(parent);
    cover->setAutoFillBackground(true);
    cover->hide();
    QLabel* message = makeLabel("No record passes the filters.");
    message->setAlignment(Qt::AlignCenter);
    emphasize(message, 1.15);
    auto* undo = new QPushButton("Undo the Last Change");
    auto* clear = new QPushButton("Remove All Filters");
    QObject::connect(undo, &QPushButton::clicked, &session, &Session::undo);
    QObject::connect(clear, &QPushButton::clicked, &session, &Session::clearFilters);

    auto* layout = new QVBoxLayout(cover);
    layout->addStretch();
    layout->addWidget(message);
    layout->addWidget(undo, 0, Qt::AlignHCenter);
    layout->addWidget(clear, 0, Qt::AlignHCenter);
    layout->addStretch();
    return cover;
}

} // namespace pathlens::ui

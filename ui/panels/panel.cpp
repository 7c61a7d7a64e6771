#include "ui/panels/panel.h"

#include "ui/filters/no_records.h"
#include "ui/panels/place.h"
#include "ui/widgets/error_notice.h"

#include <QBoxLayout>
#include <QGraphicsOpacityEffect>

namespace pathlens::ui {

Panel::Panel(Session& session, const QString& title, Follows follows)
    : m_session(session), m_body(new QVBoxLayout(this)), m_noRecords(makeNoRecordsCover(session, this))
{
    setWindowTitle(title);
    setObjectName(title + " panel");
    setAccessibleName(objectName());
    m_body->setContentsMargins(0, fontMetrics().height() / 3, 0, 0);
    m_body->addWidget(new ErrorNotice(title + " error", m_lane));

    m_dimDelay.setSingleShot(true);
    m_dimDelay.setInterval(120);
    connect(&m_dimDelay, &QTimer::timeout, this, [this] { setGraphicsEffect(new QGraphicsOpacityEffect); });
    connect(&m_lane, &JobLane::started, &m_dimDelay, qOverload<>(&QTimer::start));
    connect(&m_lane, &JobLane::stopped, this, [this] {
        m_dimDelay.stop();
        setGraphicsEffect(nullptr);
    });

    connect(&session, &Session::snapshotChanged, this, [this] {
        invalidate();
        m_noRecords->setVisible(needsRecords() && isFilteredToNothing(m_session));
        m_noRecords->raise();
        if (!m_session.snapshot() || !isVisible() || !m_noRecords->isHidden())
            clear();
    });
    if (follows >= Follows::Type)
        connect(&session, &Session::typeChanged, this, &Panel::invalidate);
    if (follows >= Follows::Path)
        connect(&session, &Session::pathChanged, this, &Panel::invalidate);
}

void Panel::bringToFront()
{
    ui::bringToFront(this);
}

void Panel::invalidate()
{
    m_isStale = true;
    m_lane.cancel();
    QTimer::singleShot(0, this, &Panel::refreshIfDue);
}

void Panel::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    QTimer::singleShot(0, this, &Panel::refreshIfDue);
}

void Panel::resizeEvent(QResizeEvent* event)
{
    QWidget::resizeEvent(event);
    m_noRecords->setGeometry(rect());
}

void Panel::refreshIfDue()
{
    if (isVisible() && m_session.snapshot() && std::exchange(m_isStale, false) && m_noRecords->isHidden())
        refresh();
}

} // namespace pathlens::ui

#include "ui/widgets/bar_chart.h"

#include "ui/widgets/item_view.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/theme.h"

namespace pathlens::ui {

BarChart::BarChart(const QString& name, Qt::Orientation direction, std::function<void(int)> onClick)
    : m_plot(new QCustomPlot), m_names(direction == Qt::Vertical ? m_plot->xAxis : m_plot->yAxis),
      m_lengths(direction == Qt::Vertical ? m_plot->yAxis : m_plot->xAxis), m_hatched(new QCPBars(m_names, m_lengths)),
      m_solid(new QCPBars(m_names, m_lengths))
{
    setObjectName(name);
    setAccessibleName(name);
    setAccessibleDescription("The table below has the same numbers.");
    (new QVBoxLayout(this))->addWidget(m_plot);
    layout()->setContentsMargins({});

    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->axisRect()->setMinimumMargins({2, 2, 2, 2});
    m_lengths->setVisible(false);
    m_names->grid()->setVisible(false);
    m_names->setSubTicks(false);
    m_names->setTickLength(0);
    m_names->setRangeReversed(direction == Qt::Horizontal);
    for (QCPBars* bars : {m_hatched, m_solid})
        bars->setPen(Qt::NoPen);
    connect(m_plot, &QCustomPlot::mouseMove, this, [this](QMouseEvent* event) {
        const std::optional<int> bar = barAt(event->pos());
        m_plot->setToolTip(bar ? plainTip(m_bars[static_cast<std::size_t>(*bar)].tip) : QString());
        m_plot->setCursor(bar ? Qt::PointingHandCursor : Qt::ArrowCursor);
    });
    connect(m_plot, &QCustomPlot::mousePress, this, [this, onClick = std::move(onClick)](QMouseEvent* event) {
        if (const std::optional<int> bar = barAt(event->pos()))
            onClick(*bar);
    });
}

void BarChart::setBars(std::vector<Bar> bars, double full)
{
    constexpr double withRoomForFigures = 1.2;
    m_bars = std::move(bars);
    const int count = static_cast<int>(m_bars.size());
    const int line = fontMetrics().height();
    setFixedHeight(m_names == m_plot->xAxis ? line * 10 : count * line * 5 / 4 + line / 2);
    setVisible(count != 0);
    m_names->setRange(-0.5, count - 0.5);
    m_lengths->setRange(0, full * withRoomForFigures);
    draw();
}

void BarChart::changeEvent(QEvent* event)
{
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        draw();
}

void BarChart::draw()
{
    const bool isUpright = m_names == m_plot->xAxis;
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    m_plot->clearItems();
    m_solid->data()->clear();
    m_hatched->data()->clear();
    double place = 0;
    for (const Bar& bar : m_bars) {
        ticker->addTick(place, fontMetrics().elidedText(bar.name, Qt::ElideLeft, charactersWide(this, 28)));
        m_solid->addData(place, bar.solid);
        m_hatched->addData(place, bar.hatched);
        auto* figure = new QCPItemText(m_plot);
        figure->setText(bar.figure);
        figure->setFont(font());
        figure->setColor(palette().color(QPalette::WindowText));
        figure->setClipToAxisRect(false);
        figure->setPadding({4, 0, 4, 1});
        figure->setPositionAlignment(isUpright ? Qt::AlignBottom | Qt::AlignHCenter : Qt::AlignLeft | Qt::AlignVCenter);
        figure->position->setCoords(isUpright ? QPointF(place, bar.hatched) : QPointF(bar.hatched, place));
        ++place;
    }
    m_names->setTicker(ticker);
    m_names->setTickLabelColor(dimColor());
    m_names->setBasePen(palette().color(QPalette::Mid));
    m_solid->setBrush(colorOf(Tone::Accent));
    m_hatched->setBrush(QBrush(colorOf(Tone::Accent), Qt::BDiagPattern));
    m_plot->setBackground(palette().window());
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

std::optional<int> BarChart::barAt(QPoint position) const
{
    const int place = qRound(m_names->pixelToCoord(m_names == m_plot->xAxis ? position.x() : position.y()));
    return place >= 0 && place < std::ssize(m_bars) ? std::optional(place) : std::nullopt;
}

} // namespace pathlens::ui

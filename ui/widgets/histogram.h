#pragma once

#include "core/summary/value_summary.h"

#include <QWidget>

class QCustomPlot;
class QCPBars;
class QRubberBand;

namespace pathlens::ui {

/// Bins of numbers, dates or times as a chart. Pointing at a bar tells its range and count.
class Histogram : public QWidget {
    Q_OBJECT

public:
    Histogram();
    void setBins(std::vector<Bin> bins, DataType type);

Q_SIGNALS:
    /// A bar was clicked, or several were dragged over.
    void rangeChosen(const pathlens::Bin& range);

protected:
    void changeEvent(QEvent* event) override;

private:
    void applyColors();
    void describeBinAt(QPoint position);
    /// The nearest, for a point beside the bars.
    [[nodiscard]] std::size_t binAt(QPoint position) const;
    /// Shades the bars from where the drag started up to a point, and returns their range.
    Bin dragTo(QPoint position);

    QCustomPlot* m_plot;
    QCPBars* m_bars;
    QRubberBand* m_band;
    std::size_t m_dragStart = 0;
    std::vector<Bin> m_bins;
    DataType m_type = DataType::Double;
};

/// "10 to 14", "0.5 to under 1", "2021-02-03".
[[nodiscard]] QString binText(const Bin& bin, DataType type);

} // namespace pathlens::ui

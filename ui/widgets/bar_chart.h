#pragma once

#include <QWidget>
#include <vector>

class QCustomPlot;
class QCPAxis;
class QCPBars;

namespace pathlens::ui {

/// A few named bars, each with its figure at its end. A table beside it has the same numbers.
class BarChart : public QWidget {
public:
    struct Bar {
        QString name;
        QString figure;
        QString tip;
        double solid = 0;
        double hatched = 0; ///< At least `solid`; what is beyond it shows hatched.
    };

    /// `onClick` gets the bar's place.
    BarChart(const QString& name, Qt::Orientation direction, std::function<void(int)> onClick);

    /// A bar of the length `full` takes all the room.
    void setBars(std::vector<Bar> bars, double full);

protected:
    void changeEvent(QEvent* event) override;

private:
    void draw();
    [[nodiscard]] std::optional<int> barAt(QPoint position) const;

    QCustomPlot* m_plot;
    QCPAxis* m_names;
    QCPAxis* m_lengths;
    QCPBars* m_hatched;
    QCPBars* m_solid;
    std::vector<Bar> m_bars;
};

} // namespace pathlens::ui

#pragma once

#include "ui/filters/share_tree.h"
#include "ui/panels/panel.h"
#include "ui/widgets/bar_chart.h"

class QLabel;
class QTabWidget;

namespace pathlens::ui {

/// The overview: how coverage is spread over the selected type's paths, and how complete each type is.
class CoveragePanel : public Panel {
public:
    /// What one page shows.
    struct Overview {
        QString summary;
        std::vector<BarChart::Bar> bars;
        double fullBar = 1;
        ShareOutline rows;
    };

    explicit CoveragePanel(Session& session);
    [[nodiscard]] QString sql() const override;

protected:
    void refresh() override;
    void clear() override;

private:
    struct Page {
        QLabel* summary = nullptr;
        BarChart* chart = nullptr;
        ShareTree* table = nullptr;

        void present(Overview overview) const;
    };

    Page addPage(const QString& title, Qt::Orientation direction, const QStringList& columns);

    QTabWidget* m_pages;
    Page m_distribution;
    Page m_completeness;
};

} // namespace pathlens::ui

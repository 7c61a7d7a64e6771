#pragma once

#include "ui/data/data_rows.h"
#include "ui/session/job_lane.h"

#include <QWidget>

#include <map>

class QLabel;
class QLineEdit;
class QPushButton;
class QTreeWidget;

namespace pathlens::ui {

/// The filter in a column's menu: its values with their counts, a search and a range. It counts the rows that pass all
/// other filters, so that a value which its own filter hides can be chosen again.
class FilterEditor : public QWidget {
public:
    using Apply = std::function<void(const ColumnFilter& filter)>;

    /// `current` is the filter that the column has, or null.
    FilterEditor(const DataRows& rows, FilterColumn where, const ColumnFilter* current, Apply apply);

    [[nodiscard]] bool isBusy() const { return m_lane.isBusy(); }

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QLineEdit* makeField(const QString& name, const QString& hint, const std::string& text);
    [[nodiscard]] ColumnChoice choice() const;
    void count();
    void present(ValueCounts counts);
    void followTicks();
    void showError(const Error& error);
    void apply(bool excludes);

    SnapshotPtr m_whole;
    FilterColumn m_where;
    std::vector<Filter> m_otherFilters;
    std::vector<ColumnFilter> m_rowFilters;
    Apply m_apply;
    ValueCounts m_counts;
    std::map<std::optional<std::string>, GridCell> m_ticked; ///< By their text. They outlast a search.
    JobLane m_lane;
    QLineEdit* m_contains;
    QLineEdit* m_from;
    QLineEdit* m_to;
    QTreeWidget* m_values;
    QLabel* m_summary;
    QPushButton* m_keep;
    QPushButton* m_exclude;
};

} // namespace pathlens::ui

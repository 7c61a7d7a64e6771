#pragma once

#include "core/summary/value_summary.h"
#include "ui/panels/panel.h"

class QComboBox;
class QLabel;
class QTabWidget;

namespace pathlens::ui {

class CountLink;
class CountTable;
class Histogram;
struct CountRow;

/// What the selected path holds in the selected type: presence, values, their spread and their shapes.
class ValuesPanel : public Panel {
public:
    explicit ValuesPanel(Session& session);
    [[nodiscard]] QString sql() const override;

protected:
    void refresh() override;
    void clear() override;

private:
    [[nodiscard]] QWidget* makeFigures();
    [[nodiscard]] QWidget* makeRowButtons();
    CountTable* addTable(const QString& title, const QString& textTitle, const QString& countTitle);
    void fill(CountTable* table, std::vector<CountRow> rows);

    /// The records behind the current row of the current table, and the type to look for them in.
    struct RowRecords {
        Filter filter;
        TypeId type;
    };
    [[nodiscard]] std::optional<RowRecords> currentRowRecords() const;
    [[nodiscard]] Filter rangeFilter(const Bin& range) const;
    void showRowRecords();
    void updateRowButtons();

    /// `stats` is null where the type lacks the path.
    void present(PathId path, const PathStats* stats, const ValueSummary& summary);
    void presentFigures(const PathStats* stats);
    void presentTables(PathId path, const ValueSummary& summary);

    void presentUnits(const ValueSummary& summary);
    /// Shows the histogram and the ranges of the chosen unit.
    void presentRanges();
    [[nodiscard]] std::string_view chosenUnit() const;

    QLabel* m_title;
    QLabel* m_facts;
    std::vector<CountLink*> m_links; ///< In the order of PathCount.
    QWidget* m_figures;
    QComboBox* m_unitChoice;
    Histogram* m_histogram;
    QTabWidget* m_tables;
    CountTable* m_values;
    CountTable* m_exceptions;
    CountTable* m_units;
    CountTable* m_ranges;
    CountTable* m_lengths;
    CountTable* m_patterns;
    CountTable* m_types;
    QWidget* m_rowButtons;
    const PathStats* m_stats = nullptr; ///< Null unless the tables lead to records of the session's snapshot.
    ValueSummary m_summary;
    std::vector<TypeId> m_typeOfRow;
    QWidget* m_chosenTable = nullptr; ///< The one to come back to whenever a path has it.
};

} // namespace pathlens::ui

#pragma once

#include "ui/data/data_rows.h"
#include "ui/panels/panel.h"

class QLabel;
class QMenu;
class QStringListModel;
class QToolButton;

namespace pathlens::ui {

class GridView;
class RecordSource;
class TableTabs;
class TotalsPane;

/// The rows of the selected type, or of the records behind the number that was last clicked. Their totals are above
/// them, and the source of one beside them.
class DataPanel : public Panel {
public:
    explicit DataPanel(Session& session);

    [[nodiscard]] QString sql() const override;

protected:
    [[nodiscard]] bool isWorking() const override;
    void refresh() override;
    void clear() override;

private:
    [[nodiscard]] QLayout* makeTabRow();
    [[nodiscard]] QWidget* makeHeading();
    void connectParts();
    void setRequest(std::optional<RecordRequest> request);
    void present(DataRows rows);
    void showGroup(const GridPtr& rows, const QString& label);
    void showHeading(const QString& group);
    void showSource();
    void goToColumn(const QString& text);
    void fillHeaderMenu(QMenu* menu, std::uint32_t column);

    DataChoice m_choice;                         ///< Without snapshot, type and filters, which are the session's.
    std::weak_ptr<const Snapshot> m_requestedIn; ///< The unfiltered snapshot whose tables the request reads.
    std::shared_ptr<const DataRows> m_rows;
    bool m_showsGroup = false;
    bool m_isNewRequest = false;
    bool m_followsPath = true; ///< The source is at the session's path, until the analyst moves to a cell.
    TableTabs* m_tabs;
    QStringListModel* m_columnNames;
    QToolButton* m_sourceSwitch;
    QWidget* m_heading = nullptr;
    QLabel* m_title;
    QList<QWidget*> m_requestButtons;
    TotalsPane* m_totals;
    GridView* m_grid;
    RecordSource* m_source;
};

} // namespace pathlens::ui

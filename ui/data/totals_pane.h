#pragma once

#include "core/database/totals.h"
#include "ui/data/data_rows.h"
#include "ui/session/session.h"

#include <QWidget>

class QMenu;
class QToolBar;

namespace pathlens::ui {

class GridView;

/// The groups and totals of the rows. It is hidden until a header's menu asks for some, and keeps those for each tab.
class TotalsPane : public QWidget {
    Q_OBJECT

public:
    explicit TotalsPane(Session& session);

    /// Null lets go of the rows, and keeps the choices.
    void present(std::shared_ptr<const DataRows> rows);
    /// Appends the switches for a column of the rows.
    void addCommands(QMenu* menu, std::uint32_t column);
    void unselect();

    [[nodiscard]] bool isBusy() const;
    /// A query for the same totals. Empty if there are none.
    [[nodiscard]] QString sql() const;

Q_SIGNALS:
    /// The selected group's rows and label, or null and nothing once none is selected.
    void groupChosen(const pathlens::GridPtr& rows, const QString& label);

private:
    /// It goes by a text for its column that outlasts a change of type, filters or names.
    struct Choice {
        std::string column;
        std::optional<TotalKind> kind; ///< None groups by the column.

        bool operator==(const Choice&) const = default;
    };

    [[nodiscard]] Grouping grouping() const;
    void setChosen(const Choice& choice, bool isChosen);
    void recount();
    void listChoices(const Grouping& wanted);
    void followSelection();

    std::shared_ptr<const DataRows> m_rows;
    QHash<QString, std::vector<Choice>> m_choices; ///< By tab.
    Totals m_totals;
    JobLane m_lane;
    GridView* m_grid;
    QToolBar* m_chips;
};

} // namespace pathlens::ui

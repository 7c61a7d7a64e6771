#pragma once

#include "ui/filters/record_commands.h"

#include <QWidget>

class QAbstractItemView;
class QPushButton;

namespace pathlens::ui {

class ElidedLabel;

/// A number, and the way to the records behind it.
struct Lead {
    std::size_t records = 0;
    QString text;                   ///< What follows the number: "without it".
    std::function<Filter()> filter; ///< Called only when the lead is followed.
};

/// What one row or cell stands for.
struct Leads {
    SnapshotPtr snapshot; ///< Keeps alive what the filters refer to.
    QString caption;
    std::optional<PathId> path;
    std::vector<Lead> leads; ///< Those without records are not offered.
};

/// "With it" and "without it" for a path among some records, which `scope` picks.
[[nodiscard]] std::vector<Lead> presenceLeads(const Profile& profile, PathId path, std::size_t holders,
                                              std::size_t records, const std::function<Filter()>& scope);

/// A strip under a view, with a button for each lead of the selected cell. The view's context menu also offers them as
/// filters, activating the cell follows the first, and the cell's path becomes the selected one.
class LeadBar : public QWidget {
public:
    LeadBar(Session& session, QAbstractItemView* view, std::function<Leads(const QModelIndex&)> leadsAt);

private:
    void present(const QModelIndex& index);
    void showRecords(std::size_t lead);
    void fillMenu(QMenu* menu);

    Session& m_session;
    QAbstractItemView* m_view;
    std::function<Leads(const QModelIndex&)> m_leadsAt;
    Leads m_leads;
    ElidedLabel* m_caption;
    std::array<QPushButton*, 4> m_buttons{};
};

} // namespace pathlens::ui

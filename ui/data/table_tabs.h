#pragma once

#include <QWidget>

#include <functional>

class QTabBar;
class QToolButton;

namespace pathlens::ui {

/// A tab for each table. Where there are too many to scroll through, a menu lists them all.
class TableTabs : public QWidget {
public:
    /// `chosen` is called for the analyst's choices only.
    explicit TableTabs(std::function<void(const QString& title)> chosen);

    void present(const QStringList& titles, const QString& current);

private:
    QStringList m_titles;
    QStringList m_tabbed;
    QTabBar* m_tabs;
    QToolButton* m_all;
};

} // namespace pathlens::ui

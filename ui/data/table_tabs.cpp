#include "ui/data/table_tabs.h"

#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QMenu>
#include <QTabBar>
#include <QToolButton>

namespace pathlens::ui {
namespace {

/// About so many fit beside each other.
constexpr qsizetype mostTabsWithoutMenu = 5;
/// A tab bar lays out all its tabs for each one that is added.
constexpr qsizetype mostTabs = 30;

} // namespace

TableTabs::TableTabs(std::function<void(const QString&)> chosen) : m_tabs(new QTabBar), m_all(new QToolButton)
{
    m_tabs->setObjectName("Data tables");
    m_tabs->setAccessibleName("Tables");
    m_tabs->setDocumentMode(true);
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    auto* menu = new QMenu(this);
    m_all->setMenu(menu);
    m_all->setPopupMode(QToolButton::InstantPopup);
    m_all->hide();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_tabs, 1);
    row->addWidget(m_all);

    connect(m_tabs, &QTabBar::currentChanged, this, [this, chosen](int tab) { chosen(m_tabbed.value(tab)); });
    connect(menu, &QMenu::aboutToShow, this, [this, menu, chosen = std::move(chosen)] {
        menu->clear();
        for (const QString& title : std::as_const(m_titles))
            menu->addAction(plainCaption(title), this, [chosen, title] { chosen(title); });
    });
}

void TableTabs::present(const QStringList& titles, const QString& current)
{
    const QSignalBlocker blocker(m_tabs);
    m_titles = titles;
    QStringList tabbed = titles.mid(0, mostTabs);
    if (!titles.isEmpty() && !tabbed.contains(current))
        tabbed << current;
    if (std::exchange(m_tabbed, tabbed) != tabbed) {
        while (m_tabs->count() > 0)
            m_tabs->removeTab(m_tabs->count() - 1);
        for (const QString& title : std::as_const(tabbed))
            m_tabs->addTab(plainCaption(title));
    }
    m_tabs->setCurrentIndex(static_cast<int>(tabbed.indexOf(current)));
    m_all->setText(QString("All %1").arg(titles.size()));
    m_all->setVisible(titles.size() > mostTabsWithoutMenu);
}

} // namespace pathlens::ui

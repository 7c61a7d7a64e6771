#include "ui/window/workspace.h"

#include "ui/filters/filter_bar.h"
#include "ui/panels/panel.h"
#include "ui/panels/place.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/theme.h"
#include "ui/window/header.h"

#include <QBoxLayout>
#include <QListView>
#include <QMenu>
#include <QPainter>
#include <QStackedWidget>
#include <QStandardItemModel>
#include <QToolButton>
#include <QToolTip>

#include <algorithm>

namespace pathlens::ui {
namespace {

constexpr int badgeRole = Qt::UserRole;

/// A place's name and its badge. The current one is bold, on a tint.
class PlaceDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override
    {
        return {0, option.fontMetrics.height() * 9 / 4};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const bool isCurrent = option.state.testFlag(QStyle::State_Selected);
        const int margin = option.fontMetrics.height() / 2;
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (isCurrent || option.state.testFlag(QStyle::State_MouseOver)) {
            painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? QPen(colorOf(Tone::Accent))
                                                                          : QPen(Qt::NoPen));
            painter->setBrush(faded(colorOf(Tone::Accent), isCurrent ? 0.2F : 0.08F));
            painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 1.5, -0.5, -1.5), margin / 2.0, margin / 2.0);
        }
        QFont font = option.font;
        font.setBold(isCurrent);
        painter->setFont(font);
        const QRect area = option.rect.adjusted(margin, 0, -margin, 0);
        painter->setPen(option.palette.color(QPalette::WindowText));
        painter->drawText(area, Qt::AlignVCenter, index.data().toString());
        painter->setPen(colorOf(Tone::Warning));
        painter->drawText(area, Qt::AlignVCenter | Qt::AlignRight, index.data(badgeRole).toString());
        painter->restore();
    }
};

} // namespace

Workspace::Workspace(Session& session, QAction* exportAction, QMenu* filterMenu, QMenu* viewMenu)
    : m_session(session), m_viewMenu(viewMenu), m_endOfPlaces(viewMenu->addSeparator()),
      m_panelMenu(viewMenu->addMenu("&Panel")), m_entries(new QStandardItemModel(this)), m_navigation(new QListView),
      m_places(new QStackedWidget)
{
    viewMenu->addAction("&Back", QKeySequence("Alt+Left"), this, [this] { m_places->setCurrentIndex(m_earlierPlace); });
    viewMenu->addAction("&Next Pane", QKeySequence("F6"), this, &Workspace::focusNextPane);
    auto* filters = new FilterBar(session, filterMenu);
    auto* row = new QHBoxLayout;
    row->setSpacing(charactersWide(this, 2));
    row->addLayout(makeNavigation());
    row->addWidget(m_places, 1);
    auto* rule = new QFrame;
    rule->setFrameStyle(QFrame::HLine);
    rule->setForegroundRole(QPalette::Mid);
    rule->setFixedHeight(1);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(new Header(session, filters->searchField(), exportAction, viewMenu));
    layout->addWidget(filters);
    layout->addWidget(rule);
    layout->addLayout(row, 1);
    dimWhileRecounting(session, m_places);

    connect(m_places, &QStackedWidget::currentChanged, this, &Workspace::followPlace);
    connect(&session, &Session::snapshotChanged, this, &Workspace::followCatalog);
}

QLayout* Workspace::makeNavigation()
{
    m_navigation->setModel(m_entries);
    m_navigation->setItemDelegate(new PlaceDelegate(this));
    m_navigation->setObjectName("Places");
    m_navigation->setAccessibleName("Places");
    m_navigation->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_navigation->setFrameStyle(QFrame::NoFrame);
    m_navigation->viewport()->setAutoFillBackground(false);
    m_navigation->viewport()->setAttribute(Qt::WA_Hover);
    m_navigation->setFixedWidth(charactersWide(this, 16));
    connect(m_navigation->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& index) { m_places->setCurrentIndex(index.row()); });

    QAction* action = m_viewMenu->addAction("Show S&QL", QKeySequence("Ctrl+L"), this, &Workspace::showSql);
    action->setToolTip("Open the query behind what you see (Ctrl+L)");
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    auto* side = new QVBoxLayout;
    side->addWidget(m_navigation, 1);
    side->addWidget(button);
    return side;
}

void Workspace::addPlace(Place* place)
{
    const auto makeEntry = [this](QWidget* target) {
        auto* action = new QAction(target->windowTitle(), this);
        connect(action, &QAction::triggered, target, [target] {
            bringToFront(target);
            target->setFocus();
        });
        return action;
    };
    auto* entry = new QStandardItem(place->windowTitle());
    m_entries->appendRow(entry);
    QAction* action = makeEntry(place);
    action->setShortcut(QString("Ctrl+%1").arg(m_places->addWidget(place) + 1));
    m_viewMenu->insertAction(m_endOfPlaces, action);
    entry->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
    connect(place, &Place::badgeChanged, this, [entry](const QString& badge) {
        entry->setData(badge, badgeRole);
        entry->setAccessibleDescription(badge);
    });
    for (Panel* panel : place->tabbedPanels())
        m_panelMenu->addAction(makeEntry(panel));
    m_panelMenu->addSeparator();
}

void Workspace::followPlace(int index)
{
    m_earlierPlace = std::exchange(m_shownPlace, index);
    m_navigation->setCurrentIndex(m_entries->index(index, 0));
    setFocusProxy(m_places->currentWidget());
}

void Workspace::followCatalog()
{
    const SnapshotPtr& snapshot = m_session.snapshot();
    const QStringList catalog =
        snapshot ? snapshot->origin.files + QStringList{snapshot->origin.title(), snapshot->origin.pasted}
                 : QStringList();
    if (std::exchange(m_catalog, catalog) != catalog)
        m_places->setCurrentIndex(0);
}

Place* Workspace::currentPlace() const
{
    return qobject_cast<Place*>(m_places->currentWidget());
}

void Workspace::showSql()
{
    if (!m_session.snapshot())
        return;
    if (const QString sql = currentPlace()->sql(); !sql.isEmpty())
        Q_EMIT m_session.sqlRequested(sql);
    else
        QToolTip::showText(m_places->mapToGlobal(QPoint()), "No query gives what this place shows now.");
}

void Workspace::focusNextPane()
{
    QList<QWidget*> panes{m_navigation, currentPlace()};
    for (Panel* panel : currentPlace()->findChildren<Panel*>()) {
        if (panel->isVisible())
            panes << panel;
    }
    const auto current =
        std::find_if(panes.rbegin(), panes.rend(), [this](QWidget* pane) { return pane->isAncestorOf(focusWidget()); });
    panes.value(panes.rend() - current, panes.first())->setFocus(Qt::ShortcutFocusReason);
}

void Workspace::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    m_wasShown = true;
}

void Workspace::saveLayout() const
{
    if (!m_wasShown)
        return;
    for (const Place* place : findChildren<Place*>())
        place->saveLayout();
}

void Workspace::restoreLayout()
{
    for (Place* place : findChildren<Place*>())
        place->restoreLayout();
}

} // namespace pathlens::ui

#include "ui/window/type_chooser.h"

#include "ui/widgets/plain_text.h"
#include "ui/window/type_list.h"

#include <QMenu>
#include <QWidgetAction>

namespace pathlens::ui {

TypeChooser::TypeChooser(Session& session, QMenu* viewMenu) : m_session(session), m_list(new TypeList(session))
{
    setObjectName("Selected type");
    auto* popup = new QMenu(this);
    auto* holder = new QWidgetAction(popup);
    holder->setDefaultWidget(m_list);
    popup->addAction(holder);
    setMenu(popup);

    connect(popup, &QMenu::aboutToShow, m_list, [this, popup, holder] {
        // A menu measures a widget only when it is added.
        popup->removeAction(holder);
        popup->addAction(holder);
        m_list->setFocus();
    });
    for (const auto signal : {&QAbstractItemView::clicked, &QAbstractItemView::activated})
        connect(m_list, signal, popup, &QWidget::close);
    for (const auto signal : {&Session::snapshotChanged, &Session::typeChanged})
        connect(&session, signal, this, &TypeChooser::present);
    viewMenu->addAction("Next &Type", QKeySequence("F8"), this, [this] { step(1); });
    viewMenu->addAction("Previous T&ype", QKeySequence("Shift+F8"), this, [this] { step(-1); });
}

void TypeChooser::present()
{
    if (!m_session.snapshot())
        return;
    const QString name =
        m_session.type() == allTypes ? "all" : oneLine(m_session.profile().types[m_session.type()].name);
    setText(" Type: " + plainCaption(fontMetrics().elidedText(name, Qt::ElideLeft, charactersWide(this, 32))) + ' ');
    setToolTip(plainTip("Type: " + name + "\nF8 goes to the next."));
    setVisible(m_session.profile().types.size() > 1);
}

void TypeChooser::step(int rows)
{
    if (const int count = m_list->model()->rowCount(); count != 0)
        m_list->setCurrentIndex(m_list->model()->index((m_list->currentIndex().row() + rows + count) % count, 0));
}

} // namespace pathlens::ui

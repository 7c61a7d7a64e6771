#include "ui/query/command_bar.h"

#include "ui/widgets/item_view.h"

#include <QLineEdit>
#include <QMenu>
#include <QSplitter>
#include <QToolButton>

namespace pathlens::ui {
namespace {

/// The second part takes what the window gains.
QSplitter* splitterOf(Qt::Orientation direction, QWidget* first, int size, QWidget* second)
{
    auto* splitter = new QSplitter(direction);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(splitter->fontMetrics().height() / 2);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({size, 2 * size});
    return splitter;
}

} // namespace

QAction* CommandBar::add(const QString& text, const QString& keys, const QString& tip, const std::function<void()>& run)
{
    QAction* action = m_owner->addAction(text, QKeySequence(keys), m_owner, run);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    action->setToolTip(QString("%1 (%2)").arg(tip, keys));
    action->setIconText(text);
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    addWidget(button);
    return action;
}

void CommandBar::addMenu(const QString& text, const QString& keys, const QString& tip,
                         const std::function<QMenu*()>& menu)
{
    add(text, keys, tip, [this, menu, place = count()] {
        const QWidget* button = itemAt(place)->widget();
        menu()->popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
}

QWidget* overResult(CommandBar* commands, QWidget* editor, QWidget* result)
{
    auto* top = new QWidget;
    auto* layout = new QVBoxLayout(top);
    layout->setContentsMargins({});
    layout->addLayout(commands);
    layout->addWidget(editor, 1);
    return splitterOf(Qt::Vertical, top, top->fontMetrics().height() * 13, result);
}

QWidget* besideNames(QWidget* names, QWidget* work)
{
    return splitterOf(Qt::Horizontal, names, charactersWide(names, 42), work);
}

QLineEdit* makeNameSearch(const QString& name, const QString& hint)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(name);
    field->setPlaceholderText(hint);
    field->setClearButtonEnabled(true);
    return field;
}

} // namespace pathlens::ui

#include "ui/window/guess_button.h"

#include "ui/widgets/item_view.h"
#include "ui/widgets/plain_text.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QCompleter>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QWidgetAction>

namespace pathlens::ui {
namespace {

QString elidedFor(const QWidget* widget, const QString& text, int characters, Qt::TextElideMode mode)
{
    return widget->fontMetrics().elidedText(text, mode, charactersWide(widget, characters));
}

/// The paths that could be a key or a type.
QStringList singleValuedPaths(const Paths& paths)
{
    QStringList texts;
    for (const PathId id : paths.inTreeOrder()) {
        if (paths[id].hasValues && !paths[id].namesPair && !paths.innermostList(id))
            texts << toQString(paths[id].text);
    }
    return texts;
}

} // namespace

HeaderButton::HeaderButton(const QString& title)
    : m_title(title), m_button(new QPushButton), m_reason(new ElidedLabel),
      m_runnersUp(new ElidedLabel(QPalette::PlaceholderText)), m_menu(new QMenu(this))
{
    m_button->setObjectName(title);
    m_button->setMenu(m_menu);
    m_button->setFixedWidth(charactersWide(this, 40));
    m_menu->setToolTipsVisible(true);
    m_reason->setObjectName(title + " reason");
    m_runnersUp->setObjectName(title + " runners-up");
    auto* texts = new QVBoxLayout;
    texts->setSpacing(0);
    texts->addWidget(m_reason);
    texts->addWidget(m_runnersUp);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(charactersWide(this, 2));
    layout->addWidget(m_button);
    layout->addLayout(texts, 1);
}

void HeaderButton::openMenu()
{
    if (isVisible())
        m_menu->popup(m_button->mapToGlobal(m_button->rect().bottomLeft()));
}

void HeaderButton::setTexts(const QString& choice, const QString& reason, const QStringList& runnersUp)
{
    m_button->setText(m_title + ": " + plainCaption(elidedFor(this, choice, 27, Qt::ElideLeft)));
    m_runnersUp->setText("Runners-up: " + runnersUp.join(", "));
    m_runnersUp->setVisible(!runnersUp.isEmpty());
    m_button->setToolTip(plainTip(choice + "\n" + reason));
    m_button->setAccessibleDescription(reason);
    m_reason->setText(reason);
}

QAction* HeaderButton::addEntry(std::string_view choice, std::string_view reason, bool isChecked)
{
    QAction* action = m_menu->addAction(plainCaption(elidedFor(this, oneLine(choice), 60, Qt::ElideMiddle) + "  —  " +
                                                     elidedFor(this, oneLine(reason), 80, Qt::ElideRight)));
    action->setToolTip(plainTip(toQString(choice) + "\n" + sentence(reason)));
    action->setCheckable(true);
    action->setChecked(isChecked);
    return action;
}

GuessButton::GuessButton(Session& session, const QString& title, Guess Profile::*guess, Setting setting)
    : HeaderButton(title), m_session(session), m_guess(guess), m_setting(setting)
{
    connect(menu(), &QMenu::aboutToShow, this, &GuessButton::fillMenu);
    connect(&session, &Session::snapshotChanged, this, [this] {
        menu()->close();
        if (m_session.snapshot()) {
            const Guess& current = m_session.profile().*m_guess;
            QStringList others;
            for (const Candidate& other : current.others)
                others << oneLine(other.name);
            setTexts(oneLine(current.chosen.name), oneLine(current.chosen.reason, 1000), others);
        }
    });
}

void GuessButton::fillMenu()
{
    const Guess& guess = m_session.profile().*m_guess;
    menu()->clear();
    qDeleteAll(menu()->findChildren<QActionGroup*>());
    auto* group = new QActionGroup(menu());
    group->addAction(addEntry(guess.chosen.setting, guess.chosen.reason, true));
    for (const Candidate& other : guess.others) {
        QAction* action = group->addAction(addEntry(other.setting, other.reason, false));
        connect(action, &QAction::triggered, this, [this, setting = other.setting] { choose(setting); });
    }
    menu()->addSeparator();
    menu()->addAction("Find Automatically", this, [this] { choose(std::nullopt); })->setEnabled(guess.isOverridden);
    addPathField();
}

void GuessButton::addPathField()
{
    auto* field = new QLineEdit;
    field->setObjectName("Other path");
    field->setAccessibleName("Other choice");
    if (m_setting == &Settings::record) {
        field->setPlaceholderText("Another path from the top of the document, then Enter");
    } else {
        field->setPlaceholderText("Another attribute, such as /id, or none, then Enter");
        auto* completer = new QCompleter(singleValuedPaths(m_session.profile().paths()), field);
        completer->setCompletionMode(QCompleter::InlineCompletion);
        field->setCompleter(completer);
    }
    connect(field, &QLineEdit::returnPressed, this, [this, field] {
        if (const QString text = field->text().trimmed(); !text.isEmpty())
            choose(text.toStdString());
        menu()->close();
    });

    auto* holder = new QWidget;
    holder->setMinimumWidth(charactersWide(this, 56));
    holder->setFocusProxy(field);
    holder->setFocusPolicy(Qt::StrongFocus);
    (new QHBoxLayout(holder))->addWidget(field);
    auto* action = new QWidgetAction(menu());
    action->setDefaultWidget(holder);
    menu()->addAction(action);
}

void GuessButton::choose(const std::optional<std::string>& value)
{
    Settings settings = m_session.settings();
    if (m_setting == &Settings::record)
        settings.forgetRecord();
    settings.*m_setting = value;
    m_session.applySettings(settings);
}

FoldsButton::FoldsButton(Session& session) : HeaderButton("Folds"), m_session(session)
{
    connect(menu(), &QMenu::aboutToShow, this, &FoldsButton::fillMenu);
    connect(&session, &Session::snapshotChanged, this, &FoldsButton::present);
}

void FoldsButton::present()
{
    menu()->close();
    if (!m_session.snapshot())
        return;
    const std::vector<Fold>& folds = m_session.profile().folds;
    setVisible(!folds.empty());
    const auto count = [&folds](FoldKind kind) {
        return static_cast<std::size_t>(
            std::ranges::count_if(folds, [kind](const Fold& fold) { return fold.isApplied && fold.kind == kind; }));
    };
    const std::size_t pairs = count(FoldKind::Pairs);
    const std::size_t maps = count(FoldKind::Map);
    const std::size_t reshapings = count(FoldKind::Reshaping);
    QStringList applied;
    for (const Fold& fold : folds) {
        if (fold.isApplied && fold.kind == FoldKind::Reshaping && !applied.contains(toQString(fold.title)))
            applied << toQString(fold.title);
    }
    if (pairs != 0)
        applied << toQString(formatCount(pairs, "name/value list"));
    if (maps != 0)
        applied << toQString(formatCount(maps, "map"));
    setTexts(QString("%1 of %2").arg(reshapings + pairs + maps).arg(folds.size()),
             applied.isEmpty() ? "offered, none applied" : applied.join(", "));
}

void FoldsButton::fillMenu()
{
    menu()->clear();
    for (const Fold& fold : m_session.profile().folds) {
        connect(addEntry(fold.description(), fold.reason, fold.isApplied), &QAction::triggered, this,
                [this, fold] { m_session.applySettings(withFoldSwitched(m_session.settings(), fold)); });
    }
}

} // namespace pathlens::ui

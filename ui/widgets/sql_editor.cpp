#include "ui/widgets/sql_editor.h"

#include <QKeyEvent>
#include <QRegularExpression>

namespace pathlens::ui {

SqlEditor::SqlEditor(const QString& name) : CodeEditor(name, Language::Sql)
{
    setWrapMode(WrapWord);
    SendScintilla(SCI_AUTOCSETORDER, SC_ORDER_CUSTOM);
    SendScintilla(SCI_AUTOCSETMAXHEIGHT, 10);
    connect(this, &QsciScintilla::userListActivated, this,
            [this](int /*list*/, const QString& chosen) { insertName(chosen); });
}

QString SqlEditor::statement() const
{
    static const QRegularExpression notLineFeed("[^\n]");
    // Not `hasSelectedText`, which stays true after typing has replaced the selection.
    const auto start = static_cast<int>(SendScintilla(SCI_GETSELECTIONSTART));
    const QString selected = text(start, static_cast<int>(SendScintilla(SCI_GETSELECTIONEND)));
    return selected.trimmed().isEmpty() ? text() : text(0, start).replace(notLineFeed, " ") + selected;
}

void SqlEditor::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space && event->modifiers() == Qt::ControlModifier) {
        offerNames(true);
        return;
    }
    const bool refines = event->key() == Qt::Key_Backspace && isListActive();
    const bool types = !event->text().isEmpty() && event->text().front().isPrint();
    if (refines || types)
        cancelList();
    CodeEditor::keyPressEvent(event);
    if (refines || types)
        offerNames(false);
}

int SqlEditor::caret() const
{
    return static_cast<int>(SendScintilla(SCI_GETCURRENTPOS));
}

int SqlEditor::wordStart() const
{
    return static_cast<int>(SendScintilla(SCI_WORDSTARTPOSITION, static_cast<unsigned long>(caret()), 1L));
}

void SqlEditor::offerNames(bool isAsked)
{
    const QString before = text(0, wordStart());
    const QString word = text(wordStart(), caret());
    // Unasked, a list would take the Return that follows a keyword, a number or a finished name.
    const bool isInLiteral = before.count(u'\'') % 2 == 1;
    if (!isAsked && (word.size() < 2 || word.front().isDigit() || isInLiteral || sqlName(word) != word))
        return;
    const QStringList names = completeName(m_tables, text(), before, word);
    if (!names.isEmpty() && (isAsked || !names.contains(word, Qt::CaseInsensitive)))
        showUserList(1, names);
}

void SqlEditor::insertName(const QString& name)
{
    const bool isQuoted = text(0, wordStart()).endsWith(u'"');
    SendScintilla(SCI_SETSEL, static_cast<unsigned long>(wordStart()), static_cast<long>(caret()));
    replaceSelectedText(isQuoted ? name : sqlName(name));
}

} // namespace pathlens::ui

#pragma once

#include <QBoxLayout>

#include <functional>

class QAction;
class QLineEdit;
class QMenu;

// The frame that SQL, XPath, XQuery and the diagram share: names at the left, and commands over an editor and its
// result.
namespace pathlens::ui {

/// A row of buttons, whose keys hold anywhere in `owner`.
class CommandBar : public QHBoxLayout {
public:
    explicit CommandBar(QWidget* owner) : m_owner(owner) {}

    QAction* add(const QString& text, const QString& keys, const QString& tip, const std::function<void()>& run);
    /// Opens the menu that `menu` gives at that moment.
    void addMenu(const QString& text, const QString& keys, const QString& tip, const std::function<QMenu*()>& menu);

private:
    QWidget* m_owner;
};

[[nodiscard]] QWidget* overResult(CommandBar* commands, QWidget* editor, QWidget* result);
[[nodiscard]] QWidget* besideNames(QWidget* names, QWidget* work);

/// The field above the names.
[[nodiscard]] QLineEdit* makeNameSearch(const QString& name, const QString& hint);

} // namespace pathlens::ui

#pragma once

#include "tests/ui/driver.h"
#include "ui/data/filter_editor.h"
#include "ui/grid/grid_view.h"
#include "ui/query/console_panel.h"
#include "ui/widgets/sql_editor.h"

#include <QHeaderView>
#include <QTabBar>
#include <QTableView>
#include <QTest>

namespace pathlens::testing {

/// Hands on the header of one of a window's grids.
struct GridHands {
    const Driver& driver;
    QString table;

    [[nodiscard]] QTableView* view() const { return driver.find<QTableView>(table); }

    [[nodiscard]] int section(const QString& name) const
    {
        for (int at = 0; at < view()->model()->columnCount(); ++at) {
            if (view()->model()->headerData(at, Qt::Horizontal) == name)
                return at;
        }
        throw std::runtime_error("no column is named " + name.toStdString());
    }

    /// Clicks the button in a column's header, and waits for the values in its menu.
    [[nodiscard]] QMenu* openHeader(const QString& name) const
    {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        view()->scrollTo(view()->model()->index(0, section(name)));
        QHeaderView* header = view()->horizontalHeader();
        const int edge = header->sectionViewportPosition(section(name)) + header->sectionSize(section(name));
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {edge - 10, 5});
        waitForValues();
        return driver.find<QMenu>("Column menu");
    }

    void waitForValues() const
    {
        const auto* editor = static_cast<const ui::FilterEditor*>(driver.window().findChild<QWidget*>("Column filter"));
        Driver::waitFor([editor] { return editor == nullptr || !editor->isBusy(); });
    }

    void chooseInHeader(const QString& name, const QString& entry) const
    {
        QMenu* menu = openHeader(name);
        for (QAction* action : menu->actions()) {
            if (action->isEnabled() && action->text().remove(u'&').startsWith(entry)) {
                menu->setActiveAction(action);
                QTest::keyClick(menu, Qt::Key_Return);
                driver.settle();
                return;
            }
        }
        menu->close();
        throw std::runtime_error("the header offers no " + entry.toStdString());
    }
};

/// The window on a catalog, with Data or SQL in front and hands on its grid.
struct GridDriver : Driver, GridHands {
    GridDriver(std::string_view document, const QString& panel) : GridHands{*this, panel == "SQL" ? "Result" : "Rows"}
    {
        window().activateWindow();
        open(document, "input.json");
        trigger(panel);
    }

    [[nodiscard]] ui::GridView* grid() const { return static_cast<ui::GridView*>(view()->parentWidget()); }
    [[nodiscard]] ui::SqlEditor* editor() const { return static_cast<ui::SqlEditor*>(find("Query")); }
    [[nodiscard]] ui::ConsolePanel* console() const { return static_cast<ui::ConsolePanel*>(find("SQL panel")); }

    [[nodiscard]] QString column(const QString& name) const
    {
        QStringList cells;
        for (int at = 0; at < view()->model()->rowCount(); ++at)
            cells << view()->model()->index(at, section(name)).data().toString();
        return cells.join(u' ');
    }

    void clickHeader(const QString& name) const
    {
        view()->scrollTo(view()->model()->index(0, section(name)));
        QHeaderView* header = view()->horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          {header->sectionViewportPosition(section(name)) + 15, 5});
        settle();
    }

    void chooseTable(const QString& title) const
    {
        auto* tabs = find<QTabBar>("Data tables");
        for (int tab = 0; tab < tabs->count(); ++tab) {
            if (tabs->tabText(tab) == title)
                tabs->setCurrentIndex(tab);
        }
        settle();
    }

    void press(QWidget* widget, const QKeySequence& keys) const
    {
        widget->window()->activateWindow();
        widget->setFocus();
        waitFor([widget] { return widget->hasFocus(); });
        QTest::keySequence(widget, keys);
    }

    void pressOnCell(int at, const QString& name, const QString& keys) const
    {
        view()->setCurrentIndex(view()->model()->index(at, section(name)));
        press(view(), keys);
        settle();
    }

    void run(const QString& sql) const
    {
        editor()->replaceAll(sql);
        press(editor(), QKeySequence("Ctrl+Return"));
        settle();
    }
};

} // namespace pathlens::testing

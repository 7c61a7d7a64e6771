#pragma once

#include "core/base/text.h"
#include "tests/ui/driver.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPushButton>
#include <QTest>

namespace pathlens::testing {

/// Clicks a button of an open dialog. The window behind it has an Export button too.
inline void clickInDialog(const Driver& ui, const QString& text)
{
    for (QPushButton* button : ui.window().findChildren<QPushButton*>()) {
        if (button->window() != &ui.window() && button->isVisible() && button->isEnabled() &&
            button->text().remove(u'&') == text) {
            QTest::mouseClick(button, Qt::LeftButton);
            return;
        }
    }
    throw std::runtime_error("no button of a dialog reads " + text.toStdString());
}

/// Opens an entry of the Export menu, and names the output in the driver's folder. Nothing will open on the desktop.
inline void startOutput(const Driver& ui, const QString& entry, std::string_view name)
{
    ui.trigger(entry);
    ui.find<QLineEdit>("Output path")->setText(toQString(ui.folder().path(name)));
    ui.find<QCheckBox>("Open when written")->setChecked(false);
}

/// Presses a button of that dialog, and gives what the window then says, or else the error.
inline QString finishOutput(const Driver& ui, const QString& button = "Export")
{
    clickInDialog(ui, button);
    Driver::waitFor([&] { return ui.find("Exported")->isVisible() || ui.find("Export error")->isVisible(); });
    return ui.text(ui.find("Exported")->isVisible() ? "Exported" : "Export error");
}

} // namespace pathlens::testing

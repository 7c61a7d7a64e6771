#pragma once

class QWidget;

namespace pathlens::ui {

/// Shows the pages of docs/, which the program carries, in a window of their own. There is one for each `parent`.
void showManual(QWidget* parent);

} // namespace pathlens::ui

#pragma once

#include "ui/session/session.h"

#include <QPushButton>

namespace pathlens::ui {

class TypeList;

/// Names the selected type, which every place follows, and opens the list of types.
class TypeChooser : public QPushButton {
public:
    /// It adds its commands to the menu.
    TypeChooser(Session& session, QMenu* viewMenu);

private:
    void present();
    void step(int rows);

    Session& m_session;
    TypeList* m_list;
};

} // namespace pathlens::ui

#pragma once

#include "ui/session/session.h"
#include "ui/widgets/item_view.h"

namespace pathlens::ui {

/// "All types", then each type with its number of records, the largest first.
class TypeList : public ItemView {
public:
    explicit TypeList(Session& session);

    /// Wide enough for every name.
    [[nodiscard]] QSize sizeHint() const override;

private:
    class TypeModel;

    void revealSelectedType();

    Session& m_session;
    TypeModel* m_model;
};

} // namespace pathlens::ui

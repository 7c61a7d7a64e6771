#pragma once

#include "ui/session/snapshot.h"
#include "ui/widgets/outline_model.h"

namespace pathlens::ui {

/// A type's paths under the headings required, variant and optional, the variants by condition.
struct AttributeOutline {
    /// A heading, or else a path.
    struct Item {
        QString heading;
        std::optional<PathClass> pathClass; ///< For the heading of a class.
        const PathStats* stats = nullptr;
    };

    SnapshotPtr snapshot;
    Outline outline;
    std::vector<Item> items{1};         ///< By node.
    std::vector<Outline::Node> opening; ///< The headings to open at first.
};

/// For `allTypes`, the types one after another, each under its own heading. For any thread.
[[nodiscard]] AttributeOutline outlineAttributes(const SnapshotPtr& snapshot, TypeId type, const Job& job);

class AttributeModel : public OutlineModel {
public:
    enum Section : std::uint8_t { PathColumn, DataTypeColumn, CoverageColumn };

    explicit AttributeModel(QObject* parent);
    void reset(AttributeOutline attributes);

    /// Null for a heading.
    [[nodiscard]] const PathStats* statsAt(const QModelIndex& index) const { return m_items[nodeAt(index)].stats; }
    [[nodiscard]] const SnapshotPtr& snapshot() const { return m_snapshot; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    SnapshotPtr m_snapshot;
    std::vector<AttributeOutline::Item> m_items{1};
};

} // namespace pathlens::ui

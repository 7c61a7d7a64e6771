#pragma once

#include "ui/session/snapshot.h"
#include "ui/widgets/outline_model.h"

namespace pathlens::ui {

/// The paths of the records and the envelope, with a box to tick on each that has values.
class PathPicker : public OutlineModel {
public:
    /// `onTick` is called for the analyst's changes only.
    PathPicker(std::function<void()> onTick, QObject* parent);

    /// Null shows nothing. The ticks go.
    void present(SnapshotPtr snapshot);

    [[nodiscard]] PathId pathAt(const QModelIndex& index) const { return m_pathOfNode[nodeAt(index)]; }

    /// In the order in which they were ticked.
    [[nodiscard]] const std::vector<PathId>& ticked() const { return m_ticked; }
    void untickAll();
    /// Without boxes, the ticks are kept for later.
    void setTickable(bool isTickable) { m_isTickable = isTickable; }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    [[nodiscard]] bool canTick(const QModelIndex& index) const;

    std::function<void()> m_onTick;
    SnapshotPtr m_snapshot;
    std::vector<PathId> m_pathOfNode;
    std::vector<PathId> m_ticked;
    bool m_isTickable = true;
};

/// The text of a mapping with a column for each path, below what the analyst has `written`, which stays as it is.
[[nodiscard]] std::string mappingWith(const std::string& written, const Profile& profile,
                                      std::span<const PathId> paths);

} // namespace pathlens::ui

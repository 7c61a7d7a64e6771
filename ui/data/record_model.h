#pragma once

#include "ui/session/snapshot.h"

#include <QAbstractTableModel>

namespace pathlens::ui {

struct RecordList {
    SnapshotPtr snapshot;
    std::vector<RecordIndex> records; ///< In input order.
    std::optional<PathId> matchPath;
    std::vector<NodeId> matches; ///< The values of that path for which the records are listed, in document order.
};

/// Some of a snapshot's records. Cells are read from the tape as they come into view.
class RecordModel : public QAbstractTableModel {
public:
    enum Section : std::uint8_t { KeyColumn, TypeColumn, ValueColumn, LineColumn };

    using QAbstractTableModel::QAbstractTableModel;

    void reset(RecordList list);

    /// The path whose value each row shows.
    void setPath(std::optional<PathId> path);

    [[nodiscard]] const SnapshotPtr& snapshot() const { return m_list.snapshot; }
    [[nodiscard]] std::optional<PathId> path() const { return m_path; }
    [[nodiscard]] std::span<const RecordIndex> records() const { return m_list.records; }

    /// The occurrence of the path that stands for a record: the first that matches, or else the first.
    [[nodiscard]] std::optional<NodeId> nodeOf(RecordIndex record) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Cell {
        QString text;
        bool isRemark = false; ///< It is not from the data, as "absent".
    };

    [[nodiscard]] Cell cellOf(RecordIndex record, int column) const;

    RecordList m_list;
    std::optional<PathId> m_path;
};

} // namespace pathlens::ui

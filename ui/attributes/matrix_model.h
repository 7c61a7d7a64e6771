#pragma once

#include "core/summary/matrix.h"
#include "ui/filters/lead_bar.h"

#include <QAbstractTableModel>

namespace pathlens::ui {

/// A snapshot's matrix for one choice of columns. Immutable, for any number of threads.
struct MatrixSource {
    MatrixSource(SnapshotPtr from, std::string path, const Job& job);

    SnapshotPtr snapshot;
    std::string by;                         ///< The path whose values are the columns, or nothing for the types.
    std::shared_ptr<const Profile> profile; ///< Grouped by that path.
    std::vector<MatrixRow> rows;
    IdVector<PathId, QString> titles;
    QStringList groupings; ///< The paths that would make good columns.
};

struct MatrixOptions {
    enum class Order : std::uint8_t { Tree, Name, Difference, HighestFirst, LowestFirst };

    Order order = Order::Tree;
    std::optional<std::string> orderColumn; ///< The type whose coverage orders the rows; none for all records.
    bool sortsColumnsByName = false;
    bool differencesOnly = false;
    QString search;
};

/// The rows and columns that show, in their order. Several types have the column of `allTypes` before them.
struct MatrixLayout {
    std::shared_ptr<const MatrixSource> source;
    std::vector<MatrixRow> rows;
    std::vector<TypeId> columns;
};

[[nodiscard]] MatrixLayout arrangeMatrix(const std::shared_ptr<const MatrixSource>& source,
                                         const MatrixOptions& options);

/// Paths down and types across. A cell is looked up only when it is shown.
class MatrixModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void reset(MatrixLayout layout);
    [[nodiscard]] const MatrixLayout& layout() const { return m_layout; }

    /// Null where the type lacks the path.
    [[nodiscard]] const PathStats* statsAt(const QModelIndex& index) const;
    [[nodiscard]] Leads leadsAt(const QModelIndex& index) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    [[nodiscard]] const Profile& profile() const { return *m_layout.source->profile; }
    [[nodiscard]] PathId pathAt(int row) const { return m_layout.rows[static_cast<std::size_t>(row)].path; }
    [[nodiscard]] TypeId typeAt(int column) const { return m_layout.columns[static_cast<std::size_t>(column)]; }
    [[nodiscard]] QString columnName(int column) const;
    [[nodiscard]] QString describe(const QModelIndex& index) const;

    MatrixLayout m_layout;
};

} // namespace pathlens::ui

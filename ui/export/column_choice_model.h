#pragma once

#include "core/model/export_selection.h"
#include "ui/session/snapshot.h"

#include <QAbstractTableModel>

namespace pathlens::ui {

/// One row for each place in the data that some view has a column for. Its check box, name and data type are edits
/// to the choices of an export.
class ColumnChoiceModel : public QAbstractTableModel {
public:
    enum Section : std::uint8_t { PathSection, NameSection, TypeSection, SectionCount };

    ColumnChoiceModel(SnapshotPtr snapshot, QObject* parent);

    /// Only the paths, the excluded paths, the renames and the data types are set.
    [[nodiscard]] const ExportSelection& choices() const { return m_choices; }
    void setChoices(const ExportSelection& choices);

    /// Checks or unchecks many rows with one signal.
    void setIncluded(const QList<int>& rows, bool isIncluded);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    [[nodiscard]] const Column& columnAt(int row) const { return *m_columns[static_cast<std::size_t>(row)]; }
    [[nodiscard]] std::string pathOf(const Column& column) const;
    [[nodiscard]] bool canGo(const Column& column) const;
    [[nodiscard]] DataType foundType(const Column& column) const;
    void announce();

    SnapshotPtr m_snapshot;
    std::vector<const Column*> m_columns;
    std::set<std::string> m_excluded;
    ExportSelection m_choices;
};

} // namespace pathlens::ui

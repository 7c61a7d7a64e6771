#pragma once

#include "core/xsd/declared_rows.h"
#include "ui/session/session.h"
#include "ui/widgets/outline_model.h"

#include <map>
#include <set>

namespace pathlens::ui {

/// The paths of the session's selected type, then the envelope. Checking a value of the envelope makes it a column of
/// the records' views. With an XSD it has two more columns, and rows without a path for what is never used.
/// A path's name, data type and description can be edited.
class PathModel : public OutlineModel {
public:
    enum Section : std::uint8_t {
        PathColumn,
        ClassColumn,
        DataTypeColumn,
        RepeatColumn,
        CoverageColumn,
        SamplesColumn,
        DescriptionColumn,
        DeclaredColumn,
        DocumentationColumn
    };

    PathModel(Session& session, QObject* parent);

    /// Takes over the session's state. With text to find, it keeps the paths whose spelling, label, name or description
    /// holds that text, and their ancestors.
    void rebuild(const QString& find);

    /// Takes over a snapshot that differs only in its attribute settings, and leaves the rows as they are. False for
    /// any other, which needs `rebuild`.
    bool followEdits();

    [[nodiscard]] std::optional<PathId> pathAt(const QModelIndex& index) const;
    [[nodiscard]] QModelIndex indexOfPath(PathId path) const;
    [[nodiscard]] std::size_t matchCount() const { return m_matchCount; }
    [[nodiscard]] std::optional<PathId> firstMatch() const { return m_firstMatch; }

    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    [[nodiscard]] const Profile& profile() const { return *m_snapshot->profile; }
    [[nodiscard]] std::vector<PathId> shownPaths(const QString& find);
    void addUnused(Outline& outline, PathId parent, const QString& find);
    [[nodiscard]] QString cellText(PathId id, const PathStats& stats, int column) const;
    [[nodiscard]] QString pathTip(PathId id, const PathStats* stats) const;
    [[nodiscard]] bool canBeColumn(const QModelIndex& index) const;
    [[nodiscard]] bool isEditable(const QModelIndex& index) const;
    [[nodiscard]] PathId ownerOf(PathId id, int column) const;
    [[nodiscard]] QVariant settingAt(const QModelIndex& index) const;
    [[nodiscard]] QVariant editedCell(const QModelIndex& index, int role) const;
    bool edit(const QModelIndex& index, const QVariant& value);

    Session& m_session;
    SnapshotPtr m_snapshot;
    TypeId m_type = allTypes;
    std::vector<PathId> m_pathOfNode; ///< The nodes after these have no path, and are in `m_unusedRows`.
    std::vector<DeclaredRow> m_unusedRows;
    IdVector<PathId, Outline::Node> m_nodeOfPath;
    std::set<PathId> m_envelopeColumns; ///< The envelope paths that the records' views have, asked for or not.
    std::map<std::pair<PathId, int>, QVariant> m_pending; ///< By path and column: edits on their way to a snapshot.
    std::size_t m_matchCount = 0;
    std::optional<PathId> m_firstMatch;
};

} // namespace pathlens::ui

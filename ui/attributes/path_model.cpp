#include "ui/attributes/path_model.h"

#include "core/profile/paths/pair_value.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/references/reference.h"
#include "ui/widgets/bar_delegate.h"
#include "ui/widgets/path_text.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/theme.h"

namespace pathlens::ui {
namespace {

std::set<PathId> envelopeColumnsOf(const Model& model)
{
    std::set<PathId> paths;
    for (const View& view : model.views) {
        if (view.kind != ViewKind::Records)
            continue;
        for (const Column& column : view.columns) {
            if (column.role == ColumnRole::Envelope)
                paths.insert(column.path);
        }
    }
    return paths;
}

QString samplesText(const Profile& profile, const PathStats& stats)
{
    constexpr qsizetype longestSample = 60;
    QStringList samples;
    for (const std::string_view written : stats.samples) {
        const std::string_view sample = shownValue(profile, stats.path, written);
        if (!sample.empty())
            samples << visibleValue(trimmed(sample).empty() ? sample : trimmed(sample), longestSample);
    }
    return samples.join(", ");
}

QString declaredTip(const DeclaredRow& row)
{
    QStringList lines{toQString(row.status), toQString(row.occurs + ' ' + row.type).trimmed(),
                      oneLine(row.documentation, 1000)};
    lines.removeAll(QString());
    return lines.join('\n');
}

QVariant declaredCell(const DeclaredRow& row, int column, int role)
{
    if (role == Qt::ToolTipRole)
        return plainTip(toQString(row.path) + '\n' + declaredTip(row));
    if (role != Qt::DisplayRole)
        return {};
    if (column == PathModel::DeclaredColumn)
        return toQString(row.isRemarkable ? row.status : row.occurs);
    if (column == PathModel::DocumentationColumn)
        return oneLine(row.documentation);
    if (column == PathModel::PathColumn)
        return toQString(row.path).section('/', -1);
    return column == PathModel::DataTypeColumn ? oneLine(row.type)
           : column == PathModel::RepeatColumn ? toQString(row.occurs)
                                               : QString();
}

} // namespace

PathModel::PathModel(Session& session, QObject* parent)
    : OutlineModel({"Attribute", "Class", "Data type", "Repeat", "Filled", "Samples", "Description", "Declared",
                    "Documentation"},
                   parent),
      m_session(session)
{
    // A snapshot is about to bring the edits, or they were refused.
    const auto forgetPending = [this] {
        if (m_session.loader().isBusy() || m_pending.empty())
            return;
        Q_EMIT layoutAboutToBeChanged();
        m_pending.clear();
        Q_EMIT layoutChanged();
    };
    connect(&session.loader(), &JobLane::stopped, this, forgetPending);
}

bool PathModel::followEdits()
{
    const SnapshotPtr& next = m_session.snapshot();
    if (!m_snapshot || !next || next->profile->pathIndex != profile().pathIndex ||
        next->filters != m_snapshot->filters || next->xsd != m_snapshot->xsd || m_session.type() != m_type)
        return false;
    Q_EMIT layoutAboutToBeChanged();
    m_snapshot = next;
    Q_EMIT layoutChanged();
    return true;
}

void PathModel::rebuild(const QString& find)
{
    beginResetModel();
    if (std::exchange(m_snapshot, m_session.snapshot()) != m_snapshot && m_snapshot)
        m_envelopeColumns = envelopeColumnsOf(*m_snapshot->model);
    m_type = m_session.type();
    m_pending.clear();
    m_matchCount = 0;
    m_firstMatch.reset();
    m_pathOfNode = {PathId{}};
    m_nodeOfPath.assign(m_snapshot ? profile().paths().size() : 0, Outline::root);

    Outline outline;
    for (const PathId id : m_snapshot ? shownPaths(find) : std::vector<PathId>()) {
        // The record is no row of its own: its text, if it has any, stands beside its children.
        const Path& path = profile().paths()[id];
        const bool isTop = path.depth == 0 || path.parent == Paths::record;
        // A pair's row stands for its value.
        if (isValueChild(*profile().pathIndex, id)) {
            m_nodeOfPath[id] = m_nodeOfPath[path.parent];
            m_pathOfNode[m_nodeOfPath[id]] = id;
            continue;
        }
        m_nodeOfPath[id] = outline.add(isTop ? Outline::root : m_nodeOfPath[path.parent]);
        m_pathOfNode.push_back(id);
    }
    m_unusedRows.clear();
    if (m_snapshot && m_snapshot->declared) {
        for (const PathId id : profile().paths().ids()) {
            if (id == Paths::record || m_nodeOfPath[id] != Outline::root)
                addUnused(outline, id, find);
        }
    }
    setOutline(std::move(outline));
    endResetModel();
}

void PathModel::addUnused(Outline& outline, PathId parent, const QString& find)
{
    std::vector<DeclaredRow> rows;
    for (const XsdField* field : m_snapshot->declared->paths[parent].unused) {
        DeclaredRow row = unusedRow(profile(), *m_snapshot->declared, parent, *field);
        if (toQString(row.path).contains(find, Qt::CaseInsensitive))
            rows.push_back(std::move(row));
    }
    if (rows.empty())
        return;
    const Outline::Node group = outline.add(parent == Paths::record ? Outline::root : m_nodeOfPath[parent]);
    m_unusedRows.push_back({.path = formatCount(rows.size()) + " never used"});
    for (DeclaredRow& row : rows) {
        outline.add(group);
        m_unusedRows.push_back(std::move(row));
    }
}

int PathModel::columnCount(const QModelIndex& parent) const
{
    return m_snapshot && m_snapshot->declared ? OutlineModel::columnCount(parent) : int{DeclaredColumn};
}

std::vector<PathId> PathModel::shownPaths(const QString& find)
{
    const Paths& paths = profile().paths();
    std::vector<PathId> order(paths.inTreeOrder().begin(), paths.inTreeOrder().end());
    std::ranges::copy(paths.inTreeOrder(Paths::envelope), std::back_inserter(order));

    const auto holdsText = [&find](std::string_view text) {
        return !text.empty() && toQString(text).contains(find, Qt::CaseInsensitive);
    };
    IdVector<PathId, bool> isShown(paths.size());
    IdVector<PathId, bool> isUnderLabel(paths.size());
    for (const PathId id : order) {
        const Path& path = paths[id];
        isUnderLabel[id] = isUnderLabel[path.parent] || holdsText(path.label) ||
                           holdsText(profile().captionOf(id).name) || holdsText(profile().captionOf(id).description);
        const bool isBare = !path.hasValues && (path.depth == 0 || (path.inEnvelope && !path.isList));
        if (path.namesPair || isBare || !statsIn(profile(), m_type, id))
            continue;
        if (!find.isEmpty() && !isUnderLabel[id] && !toQString(path.text).contains(find, Qt::CaseInsensitive))
            continue;
        if (m_matchCount++ == 0)
            m_firstMatch = id;
        isShown[id] = true;
        for (PathId above = path.parent; above != Paths::record && !isShown[above]; above = paths[above].parent)
            isShown[above] = true;
    }
    std::erase_if(order, [&isShown](PathId id) { return !isShown[id]; });
    return order;
}

std::optional<PathId> PathModel::pathAt(const QModelIndex& index) const
{
    return index.isValid() && nodeAt(index) < m_pathOfNode.size() ? std::optional(m_pathOfNode[nodeAt(index)])
                                                                  : std::nullopt;
}

QModelIndex PathModel::indexOfPath(PathId path) const
{
    return indexOfNode(m_nodeOfPath[path]);
}

QVariant PathModel::data(const QModelIndex& index, int role) const
{
    const std::optional<PathId> id = pathAt(index);
    if (!index.isValid())
        return {};
    if (!id)
        return role == Qt::ForegroundRole
                   ? dimColor()
                   : declaredCell(m_unusedRows[nodeAt(index) - m_pathOfNode.size()], index.column(), role);
    if (index.column() >= DeclaredColumn) {
        if (role != Qt::ForegroundRole)
            return declaredCell(observedRow(profile(), *m_snapshot->declared, *id), index.column(), role);
        const Verdict verdict = m_snapshot->declared->paths[*id].verdict;
        const bool isBreach = verdict == Verdict::Undeclared || verdict == Verdict::Missing;
        return isBreach && index.column() == DeclaredColumn ? colorOf(Tone::Danger) : dimColor();
    }
    const Path& path = profile().paths()[*id];
    const PathStats* stats = *id == Paths::envelope ? nullptr : statsIn(profile(), m_type, *id);
    if (role == Qt::ToolTipRole)
        return plainTip(pathTip(*id, stats));
    if (QVariant cell = editedCell(index, role); cell.isValid())
        return cell;
    if (!stats)
        return role == Qt::ForegroundRole ? dimColor() : QVariant();
    if (index.column() == CoverageColumn)
        return path.inEnvelope ? QVariant() : coverageCell(*stats, role);

    switch (role) {
    case Qt::DisplayRole:
        return cellText(*id, *stats, index.column());
    case Qt::CheckStateRole:
        if (!canBeColumn(index))
            return {};
        return m_envelopeColumns.contains(*id) ? Qt::Checked : Qt::Unchecked;
    case Qt::ForegroundRole:
        if (index.column() == ClassColumn)
            return colorOf(classTone(*stats));
        if (index.column() == DataTypeColumn && stats->nearType)
            return colorOf(Tone::Warning);
        if (index.column() == SamplesColumn ||
            (index.column() == DataTypeColumn && stats->dataType.type == DataType::Group))
            return dimColor();
        return {};
    default:
        return {};
    }
}

QString PathModel::cellText(PathId id, const PathStats& stats, int column) const
{
    const Path& path = profile().paths()[id];
    switch (column) {
    case ClassColumn:
        return path.inEnvelope ? QString() : classText(profile(), stats);
    case DataTypeColumn:
        return dataTypeText(stats);
    case RepeatColumn:
        return repeatText(path, stats);
    case SamplesColumn:
        return samplesText(profile(), stats);
    default:
        return {};
    }
}

QString PathModel::pathTip(PathId id, const PathStats* stats) const
{
    if (!stats)
        return "The values outside the records. Check one to add it to the records' views as a column.";
    QString tip = describePath(profile(), *stats);
    if (const QString samples = samplesText(profile(), *stats); !samples.isEmpty())
        tip += "\nCommonest: " + samples;
    if (m_snapshot->declared && m_snapshot->declared->paths[id].verdict != Verdict::Outside)
        tip += "\nXSD: " + declaredTip(observedRow(profile(), *m_snapshot->declared, id));
    if (m_envelopeColumns.contains(id))
        tip += "\nIt is a column of the records' views.";
    return tip;
}

bool PathModel::canBeColumn(const QModelIndex& index) const
{
    const std::optional<PathId> id = pathAt(index);
    if (!id || index.column() != PathColumn || !profile().paths()[*id].inEnvelope || !profile().paths()[*id].hasValues)
        return false;
    // A list beside the records has no one value for a record.
    const std::optional<PathId> list = profile().paths().innermostList(*id);
    return !list || std::ranges::count(profile().pathIndex->recordAncestors(), *list) != 0;
}

Qt::ItemFlags PathModel::flags(const QModelIndex& index) const
{
    Qt::ItemFlags flags = OutlineModel::flags(index);
    flags.setFlag(Qt::ItemIsEditable, isEditable(index));
    if (canBeColumn(index)) {
        // One that identifies an ancestor of the records is a column without being asked for, and stays one.
        const PathId id = m_pathOfNode[nodeAt(index)];
        const bool isAskedFor = std::ranges::count(profile().settings.envelopeColumns, profile().paths()[id].text) != 0;
        flags.setFlag(Qt::ItemIsUserCheckable, isAskedFor || !m_envelopeColumns.contains(id));
    }
    return flags;
}

bool PathModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role == Qt::EditRole)
        return isEditable(index) && edit(index, value);
    if (role != Qt::CheckStateRole || !flags(index).testFlag(Qt::ItemIsUserCheckable))
        return false;
    const std::string text(profile().paths()[m_pathOfNode[nodeAt(index)]].text);
    Settings settings = m_session.settings();
    std::erase(settings.envelopeColumns, text);
    if (value.toInt() == Qt::Checked)
        settings.envelopeColumns.push_back(text);
    m_session.applySettings(settings);
    return true;
}

} // namespace pathlens::ui

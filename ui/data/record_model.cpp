#include "ui/data/record_model.h"

#include "core/profile/paths/path_index.h"
#include "ui/widgets/path_text.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/theme.h"

namespace pathlens::ui {

void RecordModel::reset(RecordList list)
{
    beginResetModel();
    m_list = std::move(list);
    m_path.reset();
    endResetModel();
}

void RecordModel::setPath(std::optional<PathId> path)
{
    m_path = path;
    Q_EMIT headerDataChanged(Qt::Horizontal, ValueColumn, ValueColumn);
    if (!m_list.records.empty())
        Q_EMIT dataChanged(index(0, ValueColumn), index(rowCount() - 1, ValueColumn));
}

std::optional<NodeId> RecordModel::nodeOf(RecordIndex record) const
{
    const PathIndex& pathIndex = *m_list.snapshot->profile->pathIndex;
    const std::optional<NodeId> first = m_path ? pathIndex.firstNode(*m_path, record) : std::nullopt;
    if (!first || m_path != m_list.matchPath)
        return first;
    const NodeId end = pathIndex.tape()[pathIndex.recordNode(record)].end;
    for (auto match = std::ranges::lower_bound(m_list.matches, *first); match != m_list.matches.end() && *match < end;
         ++match) {
        if (pathIndex.recordOf(*match) == record)
            return *match;
    }
    return first;
}

int RecordModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_list.records.size());
}

int RecordModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : LineColumn + 1;
}

QVariant RecordModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{"Record", "Type", m_path ? stepTitle(m_list.snapshot->profile->paths()[*m_path]) : "Value",
                       "Line"}
        .value(section);
}

QVariant RecordModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != Qt::ForegroundRole))
        return {};
    const Cell cell = cellOf(m_list.records[static_cast<std::size_t>(index.row())], index.column());
    if (role == Qt::ForegroundRole)
        return cell.isRemark ? dimColor() : QVariant();
    return role == Qt::DisplayRole ? cell.text : plainTip(cell.text);
}

RecordModel::Cell RecordModel::cellOf(RecordIndex record, int column) const
{
    const Profile& profile = *m_list.snapshot->profile;
    const PathIndex& pathIndex = *profile.pathIndex;
    if (column == KeyColumn) {
        const std::optional<std::string_view> key = profile.keyOf(record);
        return {key ? oneLine(*key) : QString("#%1").arg(record + 1)};
    }
    if (column == TypeColumn)
        return {oneLine(profile.types[profile.typeOfRecord[record]].name)};
    if (column == LineColumn)
        return {toQString(formatCount(pathIndex.tape().line(pathIndex.recordNode(record)))), true};
    if (!m_path)
        return {};
    const std::optional<NodeId> node = nodeOf(record);
    if (!node)
        return {"(absent)", true};
    const Value value = pathIndex.value(*m_path, *node);
    return value.hasText() ? Cell{oneLine(value.text)} : Cell{"(" + toQString(kindName(value.kind)) + ")", true};
}

} // namespace pathlens::ui

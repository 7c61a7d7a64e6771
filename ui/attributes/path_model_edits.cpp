// The cells of PathModel that show and change the attribute settings.

#include "core/base/text.h"
#include "core/profile/guesses/captions.h"
#include "core/profile/paths/pair_value.h"
#include "ui/attributes/path_model.h"
#include "ui/widgets/path_text.h"
#include "ui/widgets/plain_text.h"

#include <QFont>

namespace pathlens::ui {
namespace {

/// Stands for a line break in an editor of one line.
constexpr QChar breakInEditor = u'\u21B5';

} // namespace

bool PathModel::isEditable(const QModelIndex& index) const
{
    const std::optional<PathId> id = pathAt(index);
    if (!id || *id == Paths::envelope || m_snapshot->isPartial)
        return false;
    if (index.column() != DataTypeColumn)
        return index.column() == PathColumn || index.column() == DescriptionColumn;
    const PathStats* stats = profile().inventory.find(allTypes, *id);
    return stats != nullptr && stats->dataType.type != DataType::Group;
}

PathId PathModel::ownerOf(PathId id, int column) const
{
    if (column == DataTypeColumn)
        return id;
    return captionOwner(profile(), id, column == PathColumn ? &Caption::name : &Caption::description);
}

/// A text, or the number of the chosen DataType, which is Group where none is chosen.
QVariant PathModel::settingAt(const QModelIndex& index) const
{
    const PathId id = ownerOf(m_pathOfNode[nodeAt(index)], index.column());
    if (const auto pending = m_pending.find({id, index.column()}); pending != m_pending.end())
        return pending->second;
    if (index.column() == PathColumn)
        return toQString(profile().captionOf(id).name);
    if (index.column() == DescriptionColumn)
        return toQString(profile().captionOf(id).description).replace(u'\n', breakInEditor);
    const PathStats* stats = profile().inventory.find(allTypes, id);
    return static_cast<int>(stats != nullptr && stats->isCast ? stats->dataType.type : DataType::Group);
}

QVariant PathModel::editedCell(const QModelIndex& index, int role) const
{
    const int column = index.column();
    if ((column != PathColumn && column != DataTypeColumn && column != DescriptionColumn) ||
        (role != Qt::EditRole && role != Qt::DisplayRole && role != Qt::FontRole))
        return {};
    QVariant setting = settingAt(index);
    const bool isSet = column == DataTypeColumn ? setting.toInt() != 0 : !setting.toString().isEmpty();
    if (role == Qt::EditRole)
        return setting;
    if (role == Qt::FontRole) {
        QFont bold;
        bold.setBold(true);
        return isSet && column != DescriptionColumn ? QVariant(bold) : QVariant();
    }
    if (column == DataTypeColumn)
        return isSet ? toQString(dataTypeName(static_cast<DataType>(setting.toInt()))) : QVariant();
    const QString text = oneLine(setting.toString().replace(breakInEditor, u' ').toStdString());
    if (column == DescriptionColumn)
        return text;
    const PathId id = m_pathOfNode[nodeAt(index)];
    const Path& path = profile().paths()[id];
    const QString title = stepTitle(isValueChild(*profile().pathIndex, id) ? profile().paths()[path.parent] : path);
    return (isSet ? text + " (" + title + ")" : title) +
           (path.defaultValue ? " (default “" + oneLine(*path.defaultValue, 30) + "”)" : QString());
}

bool PathModel::edit(const QModelIndex& index, const QVariant& value)
{
    if (value == settingAt(index))
        return true;
    const PathId id = ownerOf(m_pathOfNode[nodeAt(index)], index.column());
    AttributeEdit change = editOf(profile(), id);
    if (index.column() == PathColumn)
        change.name = value.toString().toStdString();
    else if (index.column() == DescriptionColumn)
        change.description = value.toString().replace(breakInEditor, u'\n').toStdString();
    else
        change.type = static_cast<DataType>(value.toInt());
    m_session.editAttributes({&change, 1});
    if (m_session.loader().isBusy())
        m_pending[{id, index.column()}] = value;
    Q_EMIT dataChanged(index, index);
    return true;
}

} // namespace pathlens::ui

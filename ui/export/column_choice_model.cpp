#include "ui/export/column_choice_model.h"

#include "core/base/text.h"
#include "core/schema/data_types.h"

#include <QFont>

namespace pathlens::ui {

ColumnChoiceModel::ColumnChoiceModel(SnapshotPtr snapshot, QObject* parent)
    : QAbstractTableModel(parent), m_snapshot(std::move(snapshot))
{
    std::set<std::string_view> seen;
    for (const View& view : m_snapshot->model->views) {
        for (const Column& column : view.columns) {
            if (column.role == ColumnRole::Value && seen.insert(column.indexedPath).second)
                m_columns.push_back(&column);
        }
    }
}

int ColumnChoiceModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

int ColumnChoiceModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : SectionCount;
}

QVariant ColumnChoiceModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal && role == Qt::DisplayRole
               ? QStringList{"Attribute", "Column", "Data type"}.value(section)
               : QVariant();
}

std::string ColumnChoiceModel::pathOf(const Column& column) const
{
    return std::string(m_snapshot->profile->paths()[column.path].text);
}

bool ColumnChoiceModel::canGo(const Column& column) const
{
    const Profile& profile = *m_snapshot->profile;
    const auto holds = [&](std::optional<PathId> path) { return path && profile.paths().isWithin(*path, column.path); };
    return !holds(profile.keyPath) && !holds(profile.typePath) && profile.paths()[column.path].kind != StepKind::Key;
}

DataType ColumnChoiceModel::foundType(const Column& column) const
{
    return m_snapshot->profile->inventory.find(allTypes, column.path)->dataType.type;
}

Qt::ItemFlags ColumnChoiceModel::flags(const QModelIndex& index) const
{
    Qt::ItemFlags flags = QAbstractTableModel::flags(index);
    flags.setFlag(Qt::ItemIsEditable, index.column() > PathSection);
    return flags.setFlag(Qt::ItemIsUserCheckable, index.column() == PathSection && canGo(columnAt(index.row())));
}

QVariant ColumnChoiceModel::data(const QModelIndex& index, int role) const
{
    const Column& column = columnAt(index.row());
    const auto rename = m_choices.renames.find(column.indexedPath);
    const auto type = m_choices.dataTypes.find(pathOf(column));
    const bool isRenamed = rename != m_choices.renames.end();
    const bool isCast = type != m_choices.dataTypes.end();
    if (role == Qt::CheckStateRole && index.column() == PathSection)
        return m_excluded.contains(pathOf(column)) ? Qt::Unchecked : Qt::Checked;
    if (role == Qt::FontRole && (index.column() == NameSection ? isRenamed : index.column() == TypeSection && isCast)) {
        QFont font;
        font.setBold(true);
        return font;
    }
    if (role != Qt::DisplayRole && role != Qt::EditRole)
        return {};
    if (index.column() == TypeSection)
        return toQString(dataTypeName(isCast ? type->second : foundType(column)));
    return toQString(index.column() == PathSection ? column.indexedPath : isRenamed ? rename->second : column.name);
}

bool ColumnChoiceModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    const Column& column = columnAt(index.row());
    const std::string text = value.toString().trimmed().toStdString();
    if (role == Qt::CheckStateRole) {
        setIncluded({index.row()}, value.toInt() == Qt::Checked);
        return true;
    }
    if (index.column() == NameSection && (text.empty() || text == column.name))
        m_choices.renames.erase(column.indexedPath);
    else if (index.column() == NameSection)
        m_choices.renames[column.indexedPath] = text;
    else if (text == dataTypeName(foundType(column)))
        m_choices.dataTypes.erase(pathOf(column));
    else
        m_choices.dataTypes[pathOf(column)] = dataTypeNamed(text);
    announce();
    return true;
}

void ColumnChoiceModel::setChoices(const ExportSelection& choices)
{
    m_choices = {.paths = choices.paths,
                 .excludedPaths = choices.excludedPaths,
                 .renames = choices.renames,
                 .dataTypes = choices.dataTypes};
    m_excluded = {choices.excludedPaths.begin(), choices.excludedPaths.end()};
    announce();
}

void ColumnChoiceModel::setIncluded(const QList<int>& rows, bool isIncluded)
{
    for (const int row : rows) {
        const Column& column = columnAt(row);
        if (isIncluded) {
            m_excluded.erase(pathOf(column));
        } else if (canGo(column)) {
            m_excluded.insert(pathOf(column));
            m_choices.renames.erase(column.indexedPath);
        }
    }
    m_choices.excludedPaths.assign(m_excluded.begin(), m_excluded.end());
    announce();
}

/// The numbered columns of a list share their path, so one edit may change many rows.
void ColumnChoiceModel::announce()
{
    if (!m_columns.empty())
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, SectionCount - 1));
}

} // namespace pathlens::ui

#include "ui/query/path_picker.h"

#include "core/query/path_xpath.h"
#include "ui/widgets/path_text.h"
#include "ui/widgets/plain_text.h"

#include <algorithm>

namespace pathlens::ui {
namespace {

/// A mapping that is half written is no reason to refuse a tick.
XPathMapping mappingSoFar(const std::string& written)
try {
    return parseMapping(written);
} catch (const Error&) {
    return {};
}

} // namespace

PathPicker::PathPicker(std::function<void()> onTick, QObject* parent)
    : OutlineModel({"Tick the columns"}, parent), m_onTick(std::move(onTick))
{
}

void PathPicker::present(SnapshotPtr snapshot)
{
    beginResetModel();
    m_snapshot = std::move(snapshot);
    m_ticked.clear();
    m_pathOfNode = {Paths::record};
    Outline outline;
    if (m_snapshot) {
        const Paths& paths = m_snapshot->profile->paths();
        std::vector<Outline::Node> nodeOfPath(paths.size(), Outline::root);
        for (const PathId root : {Paths::record, Paths::envelope}) {
            for (const PathId id : paths.inTreeOrder(root)) {
                if (paths[id].namesPair || (id == Paths::envelope && paths[id].children.empty()))
                    continue;
                nodeOfPath[static_cast<std::size_t>(id)] =
                    outline.add(id == root ? Outline::root : nodeOfPath[static_cast<std::size_t>(paths[id].parent)]);
                m_pathOfNode.push_back(id);
            }
        }
    }
    setOutline(std::move(outline));
    endResetModel();
}

void PathPicker::untickAll()
{
    for (const PathId id : std::exchange(m_ticked, {})) {
        const auto node = std::find(m_pathOfNode.begin() + 1, m_pathOfNode.end(), id) - m_pathOfNode.begin();
        const QModelIndex index = indexOfNode(static_cast<Outline::Node>(node));
        Q_EMIT dataChanged(index, index, {Qt::CheckStateRole});
    }
}

bool PathPicker::canTick(const QModelIndex& index) const
{
    return m_isTickable && index.isValid() && m_snapshot->profile->paths()[pathAt(index)].hasValues;
}

QVariant PathPicker::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Profile& profile = *m_snapshot->profile;
    const PathId id = pathAt(index);
    if (role == Qt::DisplayRole) {
        return id == Paths::record     ? oneLine(profile.record.chosen.name)
               : id == Paths::envelope ? QString("Envelope")
                                       : stepTitle(profile.paths()[id]);
    }
    if (role == Qt::ToolTipRole)
        return plainTip(toQString(xpathOf(profile, id)));
    if (role == Qt::CheckStateRole && canTick(index))
        return static_cast<int>(std::ranges::count(m_ticked, id) != 0 ? Qt::Checked : Qt::Unchecked);
    return {};
}

Qt::ItemFlags PathPicker::flags(const QModelIndex& index) const
{
    return OutlineModel::flags(index).setFlag(Qt::ItemIsUserCheckable, canTick(index));
}

bool PathPicker::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::CheckStateRole || !canTick(index))
        return false;
    const PathId id = pathAt(index);
    std::erase(m_ticked, id);
    if (value.toInt() == Qt::Checked)
        m_ticked.push_back(id);
    Q_EMIT dataChanged(index, index, {Qt::CheckStateRole});
    m_onTick();
    return true;
}

std::string mappingWith(const std::string& written, const Profile& profile, std::span<const PathId> paths)
{
    if (paths.empty())
        return written;
    if (trimmed(written).empty())
        return mappingText(mappingOf(profile, paths));
    const XPathMapping old = mappingSoFar(written);
    XPathMapping added;
    for (const PathId& path : paths) {
        const XPathMapping single = mappingOf(profile, {&path, 1});
        for (const auto& binding : single.namespaces) {
            if (!old.namespaces.contains(binding.first))
                added.namespaces.insert(binding);
        }
        MappedColumn column = single.columns.front();
        column.xpath = xpathOf(profile, path);
        if (!old.repeatingElement.empty() && (column.xpath + '/').starts_with(old.repeatingElement + '/'))
            column.xpath =
                column.xpath == old.repeatingElement ? "." : column.xpath.substr(old.repeatingElement.size() + 1);
        const auto isIn = [&column](const XPathMapping& mapping) {
            return std::ranges::count(mapping.columns, column.name, &MappedColumn::name) != 0;
        };
        for (int number = 2; isIn(old) || isIn(added); ++number)
            column.name = single.columns.front().name + '_' + std::to_string(number);
        added.columns.push_back(column);
    }
    return written + (written.ends_with('\n') ? "" : "\n") + mappingText(added);
}

} // namespace pathlens::ui

#include "ui/attributes/attribute_model.h"

#include "ui/widgets/bar_delegate.h"
#include "ui/widgets/path_text.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/theme.h"

#include <fmt/format.h>

namespace pathlens::ui {
namespace {

using StatsByClass = std::array<std::vector<const PathStats*>, 3>;

/// A heading with more rows than this starts closed, so that those after it stay in sight.
constexpr std::size_t mostOpenRows = 16;

Outline::Node addItem(AttributeOutline& attributes, Outline::Node parent, AttributeOutline::Item item)
{
    attributes.items.push_back(std::move(item));
    return attributes.outline.add(parent);
}

void addVariants(AttributeOutline& attributes, Outline::Node parent, const std::vector<const PathStats*>& variants)
{
    const Profile& profile = *attributes.snapshot->profile;
    std::map<std::string_view, Outline::Node> conditions;
    for (const PathStats* stats : variants) {
        const auto [condition, isNew] = conditions.try_emplace(profile.condition(*stats));
        if (isNew) {
            const bool hasSelector = stats->rule && profile.rules[*stats->rule].selector;
            condition->second = addItem(attributes, parent, {(hasSelector ? "when " : "") + oneLine(condition->first)});
            if (variants.size() <= mostOpenRows)
                attributes.opening.push_back(condition->second);
        }
        addItem(attributes, condition->second, {.stats = stats});
    }
}

void addClasses(AttributeOutline& attributes, Outline::Node parent, const StatsByClass& classes)
{
    for (const PathClass pathClass : {PathClass::Required, PathClass::Variant, PathClass::Optional}) {
        const std::vector<const PathStats*>& paths = classes[indexOf(pathClass)];
        if (paths.empty())
            continue;
        const std::string count = fmt::format(" {} {}", formatCount(paths.size()), className(pathClass));
        const Outline::Node heading = addItem(attributes, parent, {glyphOf(pathClass) + toQString(count), pathClass});
        if (pathClass == PathClass::Variant) {
            addVariants(attributes, heading, paths);
        } else {
            for (const PathStats* stats : paths)
                addItem(attributes, heading, {.stats = stats});
        }
        const bool isLastOrShort = pathClass == PathClass::Optional || paths.size() <= mostOpenRows;
        if (parent == Outline::root && (isLastOrShort || pathClass == PathClass::Variant))
            attributes.opening.push_back(heading);
    }
}

QVariant headingCell(const AttributeOutline::Item& item, int role)
{
    switch (role) {
    case Qt::DisplayRole:
        return item.heading;
    case Qt::ToolTipRole:
        return plainTip(item.heading);
    case Qt::ForegroundRole:
        return item.pathClass ? colorOf(toneOf(*item.pathClass)) : QVariant();
    case Qt::FontRole: {
        QFont font;
        font.setBold(true);
        return font;
    }
    default:
        return {};
    }
}

} // namespace

AttributeOutline outlineAttributes(const SnapshotPtr& snapshot, TypeId type, const Job& job)
{
    const Profile& profile = *snapshot->profile;
    IdVector<TypeId, StatsByClass> byType(profile.types.size());
    for (const PathId id : profile.paths().inTreeOrder()) {
        if (const Path& path = profile.paths()[id]; path.namesPair || (id == Paths::record && !path.hasValues))
            continue;
        for (const PathStats& stats : profile.inventory.byType(id))
            byType[stats.type][indexOf(stats.pathClass)].push_back(&stats);
    }

    AttributeOutline attributes{snapshot};
    for (const TypeId each : profile.typeIds()) {
        job.throwIfCancelled();
        if (type == each || profile.types.size() == 1) {
            addClasses(attributes, Outline::root, byType[each]);
        } else if (type == allTypes) {
            const RecordType& named = profile.types[each];
            const QString title = oneLine(named.name) + " · " + toQString(formatCount(named.records, "record"));
            attributes.opening.push_back(addItem(attributes, Outline::root, {title}));
            addClasses(attributes, attributes.opening.back(), byType[each]);
        }
    }
    return attributes;
}

AttributeModel::AttributeModel(QObject* parent) : OutlineModel({"Path", "Data type", "Coverage"}, parent) {}

void AttributeModel::reset(AttributeOutline attributes)
{
    beginResetModel();
    m_snapshot = std::move(attributes.snapshot);
    m_items = std::move(attributes.items);
    setOutline(std::move(attributes.outline));
    endResetModel();
}

QVariant AttributeModel::data(const QModelIndex& index, int role) const
{
    const AttributeOutline::Item& item = m_items[nodeAt(index)];
    if (!item.stats)
        return index.column() == PathColumn ? headingCell(item, role) : QVariant();
    const Profile& profile = *m_snapshot->profile;
    if (role == Qt::ToolTipRole)
        return plainTip(describePath(profile, *item.stats));
    if (index.column() == CoverageColumn)
        return coverageCell(*item.stats, role);
    if (role != Qt::DisplayRole)
        return {};
    return index.column() == PathColumn ? pathTitle(profile.paths(), item.stats->path) : dataTypeText(*item.stats);
}

} // namespace pathlens::ui

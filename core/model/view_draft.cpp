#include "core/model/view_draft.h"

#include "core/model/row_walker.h"
#include "core/profile/paths/value_walker.h"

namespace pathlens {
namespace {

constexpr std::uint32_t digitsOfAnId = 10;

template <typename Range>
std::uint32_t longestNameAmong(const Range& named)
{
    std::size_t longest = 0;
    for (const auto& item : named)
        longest = std::max(longest, item.name.size());
    return static_cast<std::uint32_t>(longest);
}

} // namespace

Column generatedColumn(const Profile& profile, ColumnRole role, std::string name)
{
    Column column{std::move(name), role};
    column.type.type = DataType::Text;
    if (role == ColumnRole::RecordKey) {
        const PathStats* stats = profile.keyPath ? profile.inventory.find(allTypes, *profile.keyPath) : nullptr;
        column.type.maxBytes = stats != nullptr ? stats->dataType.maxBytes : 0;
        column.indexedPath = profile.keyPath ? profile.paths()[*profile.keyPath].text : "";
    } else if (role == ColumnRole::RecordType) {
        column.type.maxBytes = longestNameAmong(profile.types);
    } else if (role == ColumnRole::Source) {
        column.type.maxBytes = longestNameAmong(profile.pathIndex->tape().sources());
    } else {
        column.type = {.type = DataType::Integer, .integerDigits = digitsOfAnId, .maxBytes = digitsOfAnId};
    }
    return column;
}

Column ordinalColumn(const Profile& profile, PathId list, std::string name)
{
    Column column = generatedColumn(profile, ColumnRole::Ordinal, std::move(name));
    column.path = list;
    column.depth = profile.paths()[list].depth;
    column.indexedPath = indexedPathText(profile.paths(), list, {});
    return column;
}

bool needsColumn(const Paths& paths, const PathStats& stats)
{
    // A group that is now and then null or an empty list would give a column that holds nothing but NULL.
    const Path& path = paths[stats.path];
    const auto isShown = [&](PathId child) { return !paths[child].namesPair && paths[child].kind != StepKind::Key; };
    return !path.namesPair && stats.valueCount > 0 &&
           (stats.distinctCount > 0 || std::ranges::none_of(path.children, isShown));
}

View bareView(const Profile& profile, ViewKind kind, TypeId type, PathId rowPath)
{
    View view{.type = type, .rowPath = rowPath, .kind = kind};
    const auto add = [&](ColumnRole role, std::string name) {
        view.columns.push_back(generatedColumn(profile, role, std::move(name)));
    };
    if (kind == ViewKind::Envelope) {
        add(ColumnRole::Source, "source");
        add(ColumnRole::FirstRecordId, "first_record_id");
        add(ColumnRole::LastRecordId, "last_record_id");
        return view;
    }
    add(ColumnRole::RecordId, "record_id");
    add(ColumnRole::RecordKey, "record_key");
    if (type == allTypes)
        add(ColumnRole::RecordType, "record_type");
    if (kind == ViewKind::Records && profile.pathIndex->isRecursive())
        add(ColumnRole::ParentRecordId, "parent_record_id");
    return view;
}

Namer namerFor(const View& view)
{
    Namer namer;
    for (const Column& column : view.columns)
        namer.reserve(column.name);
    return namer;
}

std::uint64_t countRows(const Profile& profile, const View& view)
{
    std::uint64_t rows = 0;
    for (RowWalker walker(profile, view); walker.next();)
        ++rows;
    return rows;
}

} // namespace pathlens

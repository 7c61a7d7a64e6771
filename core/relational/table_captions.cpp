#include "core/relational/table_captions.h"

#include "core/model/column_captions.h"
#include "core/relational/spot_of_path.h"
#include "core/relational/table_draft.h"

#include <algorithm>
#include <map>

namespace pathlens {
namespace {

/// A table that also holds its own descendants still has one path for each column, as recursive records do.
bool isFedFromOnePlace(const RelationalModel& model, TableId id)
{
    const std::vector<SpotId>& tops = model.spots[RelationalModel::top].children;
    const RelationalTable& table = model.tables[id];
    if (table.isRecursive)
        return true;
    return table.feeds.size() == 1 && (std::ranges::count(tops, table.feeds.front()) != 0 ||
                                       isFedFromOnePlace(model, model.spots[table.feeds.front()].table));
}

/// The keys keep their names, and the analyst's go before those of the data.
void renameColumns(RelationalTable& table, const std::map<std::uint32_t, std::string>& names)
{
    Namer namer = tableColumnNamer();
    for (const RelationalColumn& key : std::span(table.columns).first(table.keyColumns))
        namer.reserve(key.name);
    for (const auto& [at, name] : names)
        table.columns[at].name = namer.claim(name);
    for (std::uint32_t at = table.keyColumns; at < table.columns.size(); ++at) {
        if (!names.contains(at))
            table.columns[at].name = namer.claim(table.columns[at].name);
    }
}

} // namespace

void applyCaptions(RelationalModel& model, const Profile& profile)
{
    const Paths& paths = profile.paths();
    const auto isPair = [&paths](PathId step) { return paths[step].kind == StepKind::Pair; };
    std::map<TableId, std::map<std::uint32_t, std::string>> names;
    for (const auto& [path, caption] : profile.captions) {
        if (paths[path].kind == StepKind::Key || std::ranges::any_of(paths.steps(path), isPair))
            continue;
        const std::optional<SpotId> found = spotOfPath(model, *profile.pathIndex, path);
        const std::optional<std::uint32_t> column = found ? model.spots[*found].valueColumn : std::nullopt;
        if (!found || !column || !isFedFromOnePlace(model, model.spots[*found].table))
            continue;
        const TableId table = model.spots[*found].table;
        if (!caption.description.empty())
            model.tables[table].columns[*column].comment = caption.description;
        if (std::string name = plainNameOf(profile, path); !name.empty())
            names[table][*column] = std::move(name);
    }
    for (const auto& [table, ofColumns] : names)
        renameColumns(model.tables[table], ofColumns);
}

} // namespace pathlens

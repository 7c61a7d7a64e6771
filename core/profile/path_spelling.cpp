#include "core/profile/path_spelling.h"

#include "core/base/text.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

namespace pathlens {
namespace {

constexpr std::size_t leastPathsInRange = 1'000;

/// The prefixes, colon included, that tell apart the names of one parent's children where they look the same.
using Prefixes = absl::flat_hash_map<NameId, std::string>;

Prefixes prefixesAmong(const Paths& paths, const Path& parent, const Names& names)
{
    Prefixes prefixes;
    absl::flat_hash_map<std::pair<Role, std::string_view>, std::vector<NameId>> alike;
    for (const PathId child : parent.children) {
        const Name name = names[paths[child].name];
        std::vector<NameId>& ids = alike[{name.role, name.local}];
        if (std::ranges::find(ids, paths[child].name) == ids.end())
            ids.push_back(paths[child].name);
    }
    for (const auto& [look, ids] : alike) {
        std::set<std::string> taken;
        for (const NameId id : ids) {
            if (names[id].uri.empty())
                taken.insert("");
        }
        for (const NameId id : ids) {
            if (ids.size() == 1 || names[id].uri.empty())
                continue;
            std::string prefix(names[id].prefix);
            for (int number = 2; !taken.insert(prefix).second; ++number)
                prefix = fmt::format("ns{}", number);
            prefixes[id] = prefix.empty() ? "" : prefix + ':';
        }
    }
    return prefixes;
}

class StepSpeller {
public:
    StepSpeller(const Paths& paths, const Names& names, const Reading& reading)
        : m_paths(paths), m_names(names), m_reading(reading)
    {
    }

    std::string stepOf(PathId id)
    {
        const Path& path = m_paths[id];
        if (path.kind == StepKind::Root)
            return {};
        if (path.kind != StepKind::Pair)
            return path.kind == StepKind::Key ? "@#key" : nameOf(path);
        std::string& opening = m_pairOpenings[{path.parent, path.name}];
        if (opening.empty())
            opening = nameOf(path) + '[' + spellNames(m_names, m_reading.pairs.at(routeOf(m_paths, id)).name) + '=';
        return (m_step = opening).append(spellValue(path.pairName)).append("]");
    }

private:
    std::string nameOf(const Path& path)
    {
        const Name name = m_names[path.name];
        std::string step = spellName(name);
        if (name.uri.empty())
            return step;
        const auto [prefixes, isNew] = m_prefixesByParent.try_emplace(path.parent);
        if (isNew)
            prefixes->second = prefixesAmong(m_paths, m_paths[path.parent], m_names);
        if (const auto prefix = prefixes->second.find(path.name); prefix != prefixes->second.end())
            step.insert(path.isAttribute ? 1 : 0, prefix->second);
        return step;
    }

    const Paths& m_paths;
    const Names& m_names;
    const Reading& m_reading;
    absl::flat_hash_map<PathId, Prefixes> m_prefixesByParent;
    absl::flat_hash_map<std::pair<PathId, NameId>, std::string> m_pairOpenings;
    std::string m_step;
};

/// All paths have their steps, but only those from `firstSpelled` on have their texts.
void appendText(std::string& text, const Paths& paths, const Path& path, PathId firstSpelled)
{
    if (path.depth > 1 && path.parent >= firstSpelled)
        text += paths[path.parent].text;
    else if (path.depth > 1)
        appendText(text, paths, paths[path.parent], firstSpelled);
    (text += '/') += path.step;
}

} // namespace

std::string spellName(const Name& name)
{
    if (name.role == Role::Item)
        return "*";
    std::string step = name.role == Role::Attribute ? "@" : "";
    if (name.local.empty())
        return step + "''";
    if (name.local.starts_with('@') || name.local.starts_with('\''))
        step += '\\';
    return step + backslashed(name.local, "/[]*|");
}

std::string spellNames(const Names& names, std::span<const NameId> route)
{
    std::string text;
    for (const NameId name : route)
        text += (text.empty() ? "" : "/") + (name == Route::anyMember ? "*" : spellName(names[name]));
    return text;
}

std::string spellValue(std::string_view text)
{
    return '\'' + backslashed(text, "'") + '\'';
}

void spellPaths(Paths& paths, const Names& names, const Reading& reading, const Job& job)
{
    const std::size_t ranges = std::clamp<std::size_t>(paths.size() / leastPathsInRange, 1, job.threadCount());
    const auto startOf = [&](std::size_t range) { return static_cast<PathId>(paths.size() * range / ranges); };
    parallelFor(job, ranges, [&](std::size_t range, unsigned) {
        StepSpeller speller(paths, names, reading);
        for (PathId id = startOf(range); id != startOf(range + 1); id = PathId{indexOf(id) + 1})
            paths[id].step = speller.stepOf(id);
    });
    parallelFor(job, ranges, [&](std::size_t range, unsigned) {
        std::string text;
        for (PathId id = startOf(range); id != startOf(range + 1); id = PathId{indexOf(id) + 1}) {
            text.clear();
            appendText(text, paths, paths[id], startOf(range));
            paths[id].text = text;
        }
    });
}

} // namespace pathlens

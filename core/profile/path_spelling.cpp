#include "core/profile/path_spelling.h"

#include "core/base/text.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

namespace pathlens {
namespace {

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

/// With one allocation.
std::string joined(std::string_view first, std::string_view second, std::string_view third)
{
    std::string text;
    text.reserve(first.size() + second.size() + third.size());
    text.append(first).append(second).append(third);
    return text;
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

void spellPaths(Paths& paths, const Names& names, const Reading& reading)
{
    // Paths are taken in the order in which they lie, which with many of them is much faster than that of the tree.
    absl::flat_hash_map<PathId, Prefixes> prefixesByParent;
    const auto spellStep = [&](const Path& path) {
        const Name name = names[path.name];
        std::string step = path.kind == StepKind::Key ? "@#key" : spellName(name);
        if (name.uri.empty())
            return step;
        const auto [prefixes, isNew] = prefixesByParent.try_emplace(path.parent);
        if (isNew)
            prefixes->second = prefixesAmong(paths, paths[path.parent], names);
        if (const auto prefix = prefixes->second.find(path.name); prefix != prefixes->second.end())
            step.insert(path.isAttribute ? 1 : 0, prefix->second);
        return step;
    };
    absl::flat_hash_map<std::pair<PathId, NameId>, std::string> pairOpenings;
    for (const PathId id : paths.ids()) {
        Path& path = paths[id];
        if (path.kind == StepKind::Pair) {
            std::string& opening = pairOpenings[{path.parent, path.name}];
            if (opening.empty())
                opening = spellStep(path) + '[' + spellNames(names, reading.pairs.at(routeOf(paths, id)).name) + '=';
            path.step = joined(opening, spellValue(path.pairName), "]");
        } else if (path.kind != StepKind::Root) {
            path.step = spellStep(path);
        }
        path.text = joined(path.depth <= 1 ? std::string_view() : paths[path.parent].text, "/", path.step);
    }
}

} // namespace pathlens

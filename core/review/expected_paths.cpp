#include "core/review/expected_paths.h"

#include "core/base/text.h"
#include "core/model/column_captions.h"
#include "core/profile/paths/path_key.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <set>

namespace pathlens {
namespace {

/// A path is nearly required if it is missing in at most one record of so many.
constexpr std::uint64_t recordsPerGap = 20;
constexpr std::size_t mostNamedEntries = 10;

bool isNearlyRequired(const PathStats& stats)
{
    return stats.filled < stats.records && (stats.records - stats.filled) * recordsPerGap <= stats.records &&
           stats.pathClass != PathClass::Variant;
}

std::string caseFolded(std::string_view text)
{
    return toQString(text).normalized(QString::NormalizationForm_KC).simplified().toCaseFolded().toStdString();
}

/// Finds the paths that an entry of the list stands for.
class PathsByName {
public:
    explicit PathsByName(const Profile& profile) : m_profile(profile), m_paths(profile.paths())
    {
        for (const PathId id : m_paths.inTreeOrder()) {
            const Path& path = m_paths[id];
            m_byText[path.text] = id;
            m_byFoldedText[caseFolded(path.text)].push_back(id);
            if (const std::string& name = profile.captionOf(id).name; !name.empty())
                m_byName[caseFolded(name)].push_back(id);
            if (path.kind != StepKind::Pair) {
                m_byStep[caseFolded(path.step.substr(path.isAttribute ? 1 : 0))].push_back(id);
                continue;
            }
            m_byLabel[caseFolded(path.pairName)].push_back(id);
            if (!path.label.empty() && caseFolded(path.label) != caseFolded(path.pairName))
                m_byLabel[caseFolded(path.label)].push_back(id);
        }
        for (const Fold& fold : profile.folds) {
            for (const PathId id : fold.paths)
                m_foldOf[id] = &fold;
        }
    }

    /// By spelling, or else by name or label, or else by spelling in any case or by last step, where only one path has
    /// it.
    [[nodiscard]] std::vector<PathId> find(const std::string& entry) const
    {
        std::string text = entry.starts_with('/') ? entry : '/' + entry;
        if (const std::string& record = m_profile.record.chosen.setting;
            !m_byText.contains(text) && text.starts_with(record + '/'))
            text.erase(0, record.size());
        if (const auto found = m_byText.find(text); found != m_byText.end())
            return {found->second};
        if (const auto found = m_byName.find(caseFolded(entry)); found != m_byName.end())
            return found->second;
        if (const auto found = m_byLabel.find(caseFolded(entry)); found != m_byLabel.end())
            return found->second;
        if (const auto found = m_byFoldedText.find(caseFolded(text));
            found != m_byFoldedText.end() && found->second.size() == 1)
            return found->second;
        const auto found = m_byStep.find(caseFolded(entry));
        if (found == m_byStep.end())
            return {};
        if (found->second.size() > 1)
            throw Error(fmt::format("the expected '{}' could be {} or {}", entry, m_paths[found->second[0]].text,
                                    m_paths[found->second[1]].text),
                        "Give its whole path, with the leading slash");
        return found->second;
    }

    /// A pair is filled by its value, and not by its unit.
    void addPlaces(PathId path, std::vector<PathId>& places) const
    {
        const std::size_t before = places.size();
        if (const auto fold = m_foldOf.find(path); fold != m_foldOf.end()) {
            for (const std::vector<NameId>& route : fold->second->values) {
                if (const std::optional<PathId> value = follow(path, route))
                    places.push_back(*value);
            }
        }
        if (places.size() == before)
            places.push_back(path);
    }

private:
    [[nodiscard]] std::optional<PathId> follow(PathId path, std::span<const NameId> route) const
    {
        for (const NameId name : route) {
            const std::span<const PathId> children = m_paths[path].children;
            const auto child = std::ranges::find_if(
                children, [&](PathId id) { return m_paths[id].kind == StepKind::Named && m_paths[id].name == name; });
            if (child == children.end())
                return std::nullopt;
            path = *child;
        }
        return path;
    }

    const Profile& m_profile;
    const Paths& m_paths;
    absl::flat_hash_map<std::string_view, PathId> m_byText;
    absl::flat_hash_map<std::string, std::vector<PathId>> m_byFoldedText;
    absl::flat_hash_map<std::string, std::vector<PathId>> m_byName; ///< The analyst's.
    absl::flat_hash_map<std::string, std::vector<PathId>> m_byLabel;
    absl::flat_hash_map<std::string, std::vector<PathId>> m_byStep;
    absl::flat_hash_map<PathId, const Fold*> m_foldOf;
};

/// `allTypes` for an entry without a type, and none for a type that no record has.
std::optional<TypeId> expectedType(const Profile& profile, const std::string& name)
{
    if (name.empty())
        return allTypes;
    if (const std::optional<TypeId> type = profile.findType(name))
        return type;
    const std::string folded = caseFolded(name);
    for (const TypeId type : profile.typeIds()) {
        if (caseFolded(profile.types[type].name) == folded)
            return type;
    }
    return folded == "*" || folded == "all" || folded == "all types" ? std::optional(allTypes) : std::nullopt;
}

void noteEntries(Gaps& gaps, std::string_view what, const std::set<std::string>& entries)
{
    if (entries.empty())
        return;
    const auto end = std::next(entries.begin(), static_cast<int>(std::min(entries.size(), mostNamedEntries)));
    gaps.notes.push_back(fmt::format(
        "{}: {}{}.", what, fmt::join(entries.begin(), end, ", "),
        end == entries.end() ? "" : fmt::format(" and {} more", formatCount(entries.size() - mostNamedEntries))));
}

ExpectedPath expectedPathOf(const Profile& profile, const PathsByName& index, const Expectation& entry)
{
    const std::vector<PathId> found = index.find(spelledAsIn(*profile.pathIndex, entry.path, entry.key));
    if (found.empty())
        return {.path = entry.path, .label = entry.label};
    ExpectedPath expected{.path = std::string(profile.paths()[found.front()].text),
                          .label = std::string(labelOf(profile, found.front()))};
    if (expected.label.empty())
        expected.label = entry.label;
    for (const PathId id : found)
        index.addPlaces(id, expected.places);
    return expected;
}

} // namespace

std::vector<const PathStats*> nearlyRequiredPaths(const Profile& profile)
{
    std::vector<const PathStats*> found;
    for (const PathId id : profile.paths().inTreeOrder()) {
        const Path& path = profile.paths()[id];
        if (path.depth == 0 || path.namesPair || path.kind == StepKind::Key || path.nodeCount + 1 < recordsPerGap)
            continue;
        for (const PathStats& stats : profile.inventory.byType(id)) {
            if (isNearlyRequired(stats) &&
                (path.depth == 1 || profile.inventory.find(stats.type, path.parent)->filled != stats.filled))
                found.push_back(&stats);
        }
    }
    return found;
}

Gaps resolveExpectations(const Profile& profile)
{
    const std::vector<Expectation>& list = profile.settings.expected;
    Gaps gaps{.hasList = !list.empty()};
    if (!gaps.hasList) {
        for (const PathStats* stats : nearlyRequiredPaths(profile)) {
            gaps.expected.push_back({stats->type,
                                     std::string(profile.paths()[stats->path].text),
                                     std::string(labelOf(profile, stats->path)),
                                     {stats->path}});
        }
        return gaps;
    }

    const PathsByName index(profile);
    absl::flat_hash_map<std::string, std::optional<TypeId>> types;
    absl::flat_hash_map<std::pair<TypeId, std::string>, std::size_t> numbers;
    std::set<std::string> unknownPaths;
    std::set<std::string> unknownTypes;
    for (std::size_t at = 0; at < list.size(); ++at) {
        const auto [known, isNewType] = types.try_emplace(list[at].type);
        if (isNewType)
            known->second = expectedType(profile, list[at].type);
        if (!known->second) {
            unknownTypes.insert(list[at].type);
            continue;
        }
        ExpectedPath expected = expectedPathOf(profile, index, list[at]);
        expected.type = *known->second;
        if (expected.places.empty())
            unknownPaths.insert(expected.path);
        const auto [number, isNew] = numbers.try_emplace({expected.type, expected.path}, gaps.expected.size());
        if (isNew)
            gaps.expected.push_back(std::move(expected));
        gaps.expected[number->second].entries.push_back(at);
    }

    // What is expected of every type would otherwise give each of a type's own gaps twice.
    std::vector<ExpectedPath>& expected = gaps.expected;
    for (ExpectedPath& own : expected) {
        if (const auto general = numbers.find(std::pair(allTypes, own.path));
            own.type != allTypes && general != numbers.end())
            std::ranges::copy(std::exchange(own.entries, {}), std::back_inserter(expected[general->second].entries));
    }
    std::erase_if(expected, [](const ExpectedPath& each) { return each.entries.empty(); });
    noteEntries(gaps, "Expected, but nowhere in the input", unknownPaths);
    noteEntries(gaps, "The list names types that no record has", unknownTypes);
    return gaps;
}

} // namespace pathlens

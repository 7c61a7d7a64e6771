#include "core/profile/references/reference_target.h"

#include "core/base/text.h"
#include "core/profile/paths/name_hints.h"

#include <algorithm>
#include <map>
#include <set>

namespace pathlens {
namespace {

/// A thing seldom has more ids of its own; further ones are those of others.
constexpr std::size_t mostKeysOfAThing = 4;
/// Enough records to meet each element name that many of them have.
constexpr std::size_t sampledRecords = 256;
constexpr std::size_t sampledNames = 8;
/// What is longer on average describes a thing, and does not name it.
constexpr std::size_t longestUsualName = 120;
/// One id in so many may come twice by mistake.
constexpr std::size_t thingsPerDuplicate = 20;

bool isNameCharacter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) >= 0x80;
}

/// As against `nickname` or `caption`.
bool isPlainName(std::string_view name)
{
    const std::string word = wordsOf(name).front();
    return word == "name" || word == "title" || word == "label";
}

std::string_view localNameAt(const PathIndex& pathIndex, PathId id)
{
    const StepKind kind = pathIndex.paths()[id].kind;
    return kind == StepKind::Named ? pathIndex.tape().names()[pathIndex.paths()[id].name].local : std::string_view();
}

class TargetFinder {
public:
    explicit TargetFinder(const Guesses& guesses) : m_pathIndex(*guesses.pathIndex), m_paths(guesses.paths()) {}

    std::vector<ReferenceTarget> find()
    {
        for (const PathId id : m_paths.ids()) {
            if (isThing(id))
                addTargets(id);
        }
        return std::move(m_targets);
    }

private:
    [[nodiscard]] std::string_view localName(PathId id) const { return localNameAt(m_pathIndex, id); }

    /// A list of one, such as the only `currency` in `currencies`, shows only by its name.
    [[nodiscard]] bool isThing(PathId id) const
    {
        const Path& path = m_paths[id];
        if (path.children.empty() || path.nodeCount == 0 || id == Paths::envelope || path.kind == StepKind::Pair)
            return false;
        return id == Paths::record || path.isList || path.isInArray || path.kind == StepKind::Member ||
               (path.inEnvelope && nounOf(localName(id)) == nounOf(localName(path.parent)));
    }

    /// The children with a value in most of the things.
    [[nodiscard]] std::vector<PathId> fieldsOf(PathId item) const
    {
        std::vector<PathId> fields;
        for (const PathId child : m_paths[item].children) {
            const Path& path = m_paths[child];
            if (path.hasValues && path.kind == StepKind::Named &&
                std::size_t{path.parentCount} * 2 > m_paths[item].nodeCount)
                fields.push_back(child);
        }
        return fields;
    }

    /// The paths that may name the things, the best first.
    [[nodiscard]] std::vector<PathId> namesOf(PathId item, std::span<const PathId> fields,
                                              const std::vector<Noun>& nouns) const
    {
        std::multimap<int, PathId> ranked;
        if (m_paths[item].hasValues)
            ranked.emplace(1, item);
        for (const PathId field : fields) {
            if (const std::optional<int> rank = rankAsName(localName(field), nouns))
                ranked.emplace(*rank, field);
        }
        std::vector<PathId> names;
        for (const auto& [rank, path] : ranked) {
            if (holdsNames(m_pathIndex, path))
                names.push_back(path);
        }
        return names;
    }

    /// The paths that may identify the things, the best first.
    [[nodiscard]] std::vector<PathId> keysOf(PathId item, std::span<const PathId> fields,
                                             const std::vector<Noun>& nouns) const
    {
        std::multimap<int, PathId> ranked;
        for (const PathId field : fields) {
            const PointerName name = readPointerName(localName(field));
            if (m_paths[field].isList || name.namesKin || name.isPointer)
                continue;
            const auto isSubject = [&](const Noun& noun) { return areAkin(noun, name.subject); };
            const bool isOwn = name.subject.empty() || std::ranges::any_of(nouns, isSubject);
            if (!name.form.empty())
                ranked.emplace((isOwn ? 0 : 3) + (name.form == "id" ? 0 : 2), field);
            else if (name.subject == nounOf("name"))
                ranked.emplace(6, field);
        }
        if (const std::optional<PathId> memberName = m_paths[item].keyPath)
            ranked.emplace(1, *memberName);
        std::vector<PathId> keys;
        for (auto key = ranked.begin(); key != ranked.end() && keys.size() < mostKeysOfAThing; ++key)
            keys.push_back(key->second);
        return keys;
    }

    void addTargets(PathId item)
    {
        const std::vector<PathId> fields = fieldsOf(item);
        const std::vector<Noun> nouns = nounsOf(m_pathIndex, item);
        const std::vector<PathId> keys = keysOf(item, fields, nouns);
        const std::vector<PathId> names = keys.empty() ? keys : namesOf(item, fields, nouns);
        for (const PathId key : keys) {
            const auto name = std::ranges::find_if(names, [&](PathId path) { return path != key; });
            const ReferenceTarget::Place place{item, key, name != names.end() ? std::optional(*name) : std::nullopt};
            const bool isMemberName = m_paths[key].kind == StepKind::Key;
            const ReferenceTarget target{
                {place}, nouns, readPointerName(isMemberName ? "key" : localName(key)), key == keys.front()};
            m_targets.push_back(target);
            if (target.isMainKey && item != Paths::record && !isGeneric(nouns.front()))
                joinNamesakes(target);
        }
    }

    /// Cities lie both in countries and in provinces, and an id may be that of either.
    void joinNamesakes(const ReferenceTarget& target)
    {
        const ReferenceTarget::Place& place = target.places.front();
        const auto [known, isNew] =
            m_namesakes.try_emplace({m_paths[place.item].name, m_paths[place.key].name}, m_targets.size() - 1);
        if (isNew)
            return;
        if (m_targets[known->second].places.size() == 1) {
            m_targets.push_back(ReferenceTarget(m_targets[known->second]));
            known->second = m_targets.size() - 1;
        }
        m_targets[known->second].places.push_back(place);
    }

    const PathIndex& m_pathIndex;
    const Paths& m_paths;
    std::vector<ReferenceTarget> m_targets;
    std::map<std::pair<NameId, NameId>, std::size_t> m_namesakes; ///< By the names of thing and key.
};

/// The first real value of a path that is the thing itself or one of its children.
std::string_view textIn(const Guesses& guesses, NodeId thing, PathId path)
{
    const PathIndex& pathIndex = *guesses.pathIndex;
    const Tape& tape = pathIndex.tape();
    NodeId node = thing;
    if (pathIndex.pathOf(thing) != path && guesses.paths()[path].kind != StepKind::Key) {
        for (++node; node < tape[thing].end && pathIndex.pathOf(node) != path;)
            node = tape[node].end;
        if (node == tape[thing].end)
            return {};
    }
    return trimmed(guesses.placeholders.realValue(path, pathIndex.value(path, node)).text);
}

} // namespace

std::vector<Noun> nounsOf(const PathIndex& pathIndex, PathId item)
{
    std::set<std::string_view> names{localNameAt(pathIndex, item)};
    PathId holder = pathIndex.paths()[item].parent;
    if (item == Paths::record) {
        names.clear();
        const std::size_t step = pathIndex.recordCount() / sampledRecords + 1;
        for (std::size_t record = 0; record < pathIndex.recordCount(); record += step)
            names.insert(pathIndex.element(static_cast<RecordIndex>(record)));
        holder = pathIndex.recordAncestors().empty() ? Paths::envelope : pathIndex.recordAncestors().back();
    }
    std::vector<Noun> nouns;
    for (const std::string_view name : names)
        nouns.push_back(nounOf(name));
    if (std::ranges::all_of(nouns, isGeneric))
        nouns.push_back(nounOf(localNameAt(pathIndex, holder)));
    return nouns;
}

std::optional<int> rankAsName(std::string_view field, const std::vector<Noun>& nouns)
{
    static const Noun ownWords = nounOf("display full short long common official last post");
    const NameHints hints = hintsOf(field);
    if (!hints.isLabel)
        return std::nullopt;
    Noun subject = nounOf(field);
    subject.pop_back();
    const auto isOwn = [&](const Noun& noun) {
        return areAkin(noun, subject) || (!noun.empty() && noun.back().starts_with(subject.back()));
    };
    if (subject.empty())
        return !hints.isName ? descriptionRank : isPlainName(field) ? 0 : 2;
    if (std::ranges::any_of(nouns, isOwn) || std::ranges::count(ownWords, subject.back()) != 0)
        return hints.isName ? 3 : descriptionRank + 1;
    return std::nullopt;
}

bool holdsNames(const PathIndex& pathIndex, PathId path)
{
    std::size_t texts = 0;
    std::size_t worded = 0;
    std::size_t bytes = 0;
    const std::span<const NodeId> nodes = pathIndex.nodes(path);
    for (std::size_t at = 0; at < nodes.size(); at += nodes.size() / sampledNames + 1) {
        const Value value = pathIndex.value(path, nodes[at]);
        texts += value.hasText() ? 1 : 0;
        worded += value.kind == Kind::Text && std::ranges::any_of(value.text, isNameCharacter) ? 1 : 0;
        bytes += trimmed(value.text).size();
    }
    return worded * 2 > texts && bytes <= texts * longestUsualName;
}

std::vector<ReferenceTarget> findReferenceTargets(const Guesses& guesses)
{
    return TargetFinder(guesses).find();
}

TargetIndex::TargetIndex(const Guesses& guesses, const ReferenceTarget& target, const Job& job)
{
    const PathIndex& pathIndex = *guesses.pathIndex;
    std::size_t things = 0;
    for (const ReferenceTarget::Place& place : target.places)
        things += guesses.paths()[place.item].nodeCount;
    std::size_t duplicates = 0;
    for (std::uint32_t at = 0; at < target.places.size(); ++at) {
        const ReferenceTarget::Place& place = target.places[at];
        job.throwIfCancelled();
        for (const NodeId node : pathIndex.nodes(place.item)) {
            const std::string_view id = textIn(guesses, node, place.key);
            if (id.empty())
                continue;
            const std::string_view name = place.name ? textIn(guesses, node, *place.name) : std::string_view();
            const auto [known, isNew] = m_things.try_emplace(id, Thing{node, at, name});
            if (isNew)
                continue;
            // Each file of a delivery may repeat the same list.
            const bool isCopy = known->second.name == name && guesses.paths()[place.item].inEnvelope &&
                                &pathIndex.tape().sourceOf(known->second.node) != &pathIndex.tape().sourceOf(node);
            if (isCopy) {
                known->second.node = node;
            } else if (++duplicates > things / thingsPerDuplicate) {
                m_things.clear();
                return;
            }
        }
    }
}

const TargetIndex::Thing* TargetIndex::find(std::string_view id) const
{
    const auto found = m_things.find(id);
    return found != m_things.end() ? &found->second : nullptr;
}

bool TargetIndex::isShared(std::string_view name)
{
    if (!m_sharedNames) {
        absl::flat_hash_set<std::string_view> shared;
        absl::flat_hash_set<std::string_view> seen(m_things.size());
        for (const auto& [id, thing] : m_things) {
            if (!seen.insert(thing.name).second)
                shared.insert(thing.name);
        }
        m_sharedNames = std::move(shared);
    }
    return m_sharedNames->contains(name);
}

} // namespace pathlens

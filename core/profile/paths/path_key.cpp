#include "core/profile/paths/path_key.h"

#include "core/base/cancel_scope.h"
#include "core/base/text.h"
#include "core/profile/paths/path_index.h"

namespace pathlens {
namespace {

constexpr std::string_view recordKeyStart = "record:";
constexpr std::string_view envelopeKeyStart = "envelope:";

bool skip(std::string_view& text, std::string_view start)
{
    const bool isThere = text.starts_with(start);
    text.remove_prefix(isThere ? start.size() : 0);
    return isThere;
}

/// Takes the text up to the first of `ends` that has no backslash before it.
std::string takeUntil(std::string_view& text, std::string_view ends)
{
    std::string taken;
    for (; !text.empty() && ends.find(text.front()) == std::string_view::npos; text.remove_prefix(1)) {
        if (text.front() == '\\' && text.size() > 1)
            text.remove_prefix(1);
        taken += text.front();
    }
    return taken;
}

std::optional<KeyStep> takeKeyStep(std::string_view& text)
{
    if (skip(text, "*"))
        return KeyStep{StepKind::Member};
    if (skip(text, "@#key"))
        return KeyStep{StepKind::Key};
    KeyStep step;
    step.role = skip(text, "[]") ? Role::Item : skip(text, "@") ? Role::Attribute : Role::Child;
    if (skip(text, "{")) {
        step.uri = takeUntil(text, "}");
        if (!skip(text, "}"))
            return std::nullopt;
    }
    step.local = takeUntil(text, "/[");
    if (skip(text, "['")) {
        step.kind = StepKind::Pair;
        step.pairName = takeUntil(text, "'");
        if (!skip(text, "']"))
            return std::nullopt;
    }
    return step;
}

} // namespace

std::string PathKey::text() const
{
    std::string out(inEnvelope ? envelopeKeyStart : recordKeyStart);
    for (const KeyStep& step : steps) {
        if (step.kind == StepKind::Member || step.kind == StepKind::Key) {
            out += step.isMember() ? "/*" : "/@#key";
            continue;
        }
        out += step.role == Role::Item ? "/[]" : step.role == Role::Attribute ? "/@" : "/";
        if (!step.uri.empty())
            out += '{' + backslashed(step.uri, "}") + '}';
        out += backslashed(step.local, "/[*{@#");
        if (step.kind == StepKind::Pair)
            out += "['" + backslashed(step.pairName, "'") + "']";
    }
    return out;
}

std::optional<PathKey> PathKey::parse(std::string_view text)
{
    PathKey key{skip(text, envelopeKeyStart)};
    if (!key.inEnvelope && !skip(text, recordKeyStart))
        return std::nullopt;
    while (!text.empty()) {
        std::optional<KeyStep> step = skip(text, "/") ? takeKeyStep(text) : std::nullopt;
        if (!step)
            return std::nullopt;
        key.steps.push_back(std::move(*step));
    }
    return key;
}

bool PathKey::hasNamespace() const
{
    return std::ranges::any_of(steps, [](const KeyStep& step) { return !step.uri.empty(); });
}

KeyStep stepOf(const PathIndex& pathIndex, PathId path)
{
    cancellationPoint();
    const Path& last = pathIndex.paths()[path];
    if (last.kind != StepKind::Named && last.kind != StepKind::Pair)
        return {last.kind};
    const Name name = pathIndex.tape().names()[last.name];
    return {last.kind, name.role, std::string(name.uri), std::string(name.local), std::string(last.pairName)};
}

PathKey keyOf(const PathIndex& pathIndex, PathId path)
{
    PathKey key{pathIndex.paths()[path].inEnvelope};
    for (const PathId step : pathIndex.paths().steps(path))
        key.steps.push_back(stepOf(pathIndex, step));
    return key;
}

std::vector<PathId> findNamesakes(const PathIndex& pathIndex, const PathKey& key)
{
    std::vector<PathId> found{key.inEnvelope ? Paths::envelope : Paths::record};
    for (const KeyStep& step : key.steps) {
        for (const PathId parent : std::exchange(found, {})) {
            std::ranges::copy_if(pathIndex.paths()[parent].children, std::back_inserter(found),
                                 [&](PathId child) { return stepOf(pathIndex, child).looksLike(step); });
        }
    }
    return found;
}

std::optional<PathId> findPath(const PathIndex& pathIndex, const PathKey& key)
{
    for (const PathId path : findNamesakes(pathIndex, key)) {
        if (keyOf(pathIndex, path) == key)
            return path;
    }
    return std::nullopt;
}

namespace {

std::optional<PathId> findPathOrOnlyNamesake(const PathIndex& pathIndex, const PathKey& key)
{
    const std::vector<PathId> namesakes = findNamesakes(pathIndex, key);
    return namesakes.size() == 1 ? namesakes.front() : findPath(pathIndex, key);
}

} // namespace

std::optional<PathId> findSetting(const PathIndex& pathIndex, std::string_view text)
{
    const std::optional<PathKey> key = PathKey::parse(text);
    return key && !key->inEnvelope ? findPathOrOnlyNamesake(pathIndex, *key) : pathIndex.paths().find(text);
}

std::string lastingKey(const PathIndex& pathIndex, std::string_view text, PathId root)
{
    const std::optional<PathId> path = pathIndex.paths().find(text, root);
    const PathKey key = path ? keyOf(pathIndex, *path) : PathKey();
    return key.hasNamespace() ? key.text() : "";
}

std::string spelledAsIn(const PathIndex& pathIndex, const std::string& text, const std::string& lasting)
{
    const std::optional<PathKey> key = PathKey::parse(lasting);
    if (!key)
        return text;
    const std::string keyAtText = lastingKey(pathIndex, text, key->inEnvelope ? Paths::envelope : Paths::record);
    if (keyAtText == lasting)
        return text;
    const std::optional<PathId> path = findPathOrOnlyNamesake(pathIndex, *key);
    if (path)
        return std::string(pathIndex.paths()[*path].text);
    // The old spelling may now be a namesake's. The key is the spelling of no path.
    return findNamesakes(pathIndex, *key).empty() ? text : lasting;
}

} // namespace pathlens

#include "core/model/path_words.h"

#include "core/base/cancel_scope.h"
#include "core/base/text.h"
#include "core/model/column_captions.h"
#include "core/model/short_names.h"
#include "core/profile/paths/name_hints.h"
#include "core/profile/paths/pair_value.h"
#include "core/profile/paths/path_spelling.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

/// Of a pair's name that is a URI, the part that tells it from its neighbours: `birthPlace` for
/// `http://example.org/fields/birthPlace`. Any other name is all telling.
std::string_view tellingPart(std::string_view name)
{
    constexpr std::string_view separators = "/#:";
    if (name.find("://") == std::string_view::npos && !name.starts_with("urn:"))
        return name;
    name = name.substr(0, name.find_last_not_of(separators) + 1);
    return name.substr(name.find_last_of(separators) + 1);
}

} // namespace

PathWords::PathWords(const Profile& profile)
    : m_profile(&profile), m_pathIndex(profile.pathIndex.get()), m_steps(profile.paths().size())
{
    const Paths& paths = profile.paths();
    for (const PathId id : paths.ids())
        describe(id);
    for (const Fold& fold : profile.folds) {
        for (const PathId id : fold.paths) {
            if (fold.kind == FoldKind::Pairs)
                implyValueOf(id, fold, profile.settings.findsMeanings);
        }
    }
    const Path& envelope = paths[Paths::envelope];
    if (envelope.nodeCount == 0 && envelope.children.size() == 1)
        m_steps[envelope.children.front()].isImplied = true;
    for (const auto& [id, caption] : profile.captions) {
        if (const std::string name = plainNameOf(profile, id); !name.empty()) {
            Step& step = m_steps[id];
            step.word = step.fullWord = name;
            step.source = caption.name;
            step.standsAlone = true;
            step.isImplied = false;
        }
    }
}

const std::string& PathWords::textFor(PathId path, std::string Caption::*text) const
{
    const Paths& paths = m_pathIndex->paths();
    while ((m_profile->captionOf(path).*text).empty() && m_steps[path].isImplied && paths[path].depth > 1)
        path = paths[path].parent;
    return m_profile->captionOf(path).*text;
}

void PathWords::nameColumns(std::span<Column> columns, std::vector<NameRequest> requests, Namer& namer) const
{
    std::vector<Column*> named;
    std::vector<NameRequest> first;
    std::vector<Column*> others;
    std::vector<NameRequest> second;
    for (std::size_t at = 0; at < columns.size(); ++at) {
        Column& column = columns[at];
        std::string name = sqlWord(textFor(column.path, &Caption::name));
        if (name.empty()) {
            others.push_back(&column);
            second.push_back(std::move(requests[at]));
            continue;
        }
        const std::string number = column.ordinal ? fmt::format("_{}", *column.ordinal) : "";
        name = joinWords({{name}}).substr(0, maxNameBytes - number.size()) + number;
        named.push_back(&column);
        first.push_back({.words = {{name}}, .identity = std::move(requests[at].identity)});
    }
    addShortNames(second);
    for (const auto& [some, asked] : {std::pair(&named, &first), {&others, &second}}) {
        std::vector<std::string> names = namer.name(*asked);
        for (std::size_t at = 0; at < names.size(); ++at)
            (*some)[at]->name = std::move(names[at]);
    }
}

void PathWords::describe(PathId id)
{
    const Path& path = m_pathIndex->paths()[id];
    const std::string_view local = nameInStep(path.step, m_pathIndex->tape().names()[path.name].local);
    Step& step = m_steps[id];
    if (path.kind == StepKind::Key)
        step.element = "key";
    else if (path.name == Names::item)
        step.element = path.kind == StepKind::Member ? m_steps[path.parent].element : "item";
    else
        step.element = sqlWord(local);
    if (step.element.empty())
        step.element = "field";
    step.word = step.fullWord = step.element;
    step.source = local;
    step.isImplied = path.kind == StepKind::Member && m_pathIndex->paths()[path.parent].depth > 0;
    if (path.kind != StepKind::Pair)
        return;

    const std::string name = sqlWord(path.pairName);
    const std::string label = sqlWord(path.label);
    const std::string_view source = label.empty() ? tellingPart(path.pairName) : path.label;
    const std::string best = sqlWord(source);
    if (best.empty())
        return;
    step.source = source;
    step.standsAlone = !isDigit(best.front()) && (!label.empty() || hintsOf(local).isPair);
    step.word = step.standsAlone ? best : fmt::format("{}_{}", step.element, best);
    step.fullWord = fmt::format("{}_{}", label.empty() ? step.element : label, name);
}

void PathWords::implyValueOf(PathId pair, const Fold& fold, bool prefersWording)
{
    const Paths& paths = m_pathIndex->paths();
    const auto startsValue = [&](PathId child) {
        return paths[child].kind == StepKind::Named && std::ranges::any_of(fold.values, [&](const auto& route) {
                   return !route.empty() && route.front() == paths[child].name;
               });
    };
    if (paths[pair].hasValues || std::ranges::count_if(paths[pair].children, startsValue) != 1)
        return;
    const std::optional<PathId> wording = prefersWording ? valueChildOf(*m_pathIndex, pair) : std::nullopt;
    const PathId value = wording.value_or(*std::ranges::find_if(paths[pair].children, startsValue));
    m_steps[value].isImplied = true;
    for (const PathId child : paths[value].children)
        m_steps[child].isImplied = !paths[value].hasValues && m_steps[child].word == "value";
}

NameRequest::Word PathWords::elementWord(PathId step) const
{
    return {element(step), false, m_pathIndex->tape().names()[m_pathIndex->paths()[step].name].local};
}

NameRequest PathWords::request(PathId path, PathId scope, std::optional<std::uint32_t> item) const
{
    cancellationPoint();
    const Paths& paths = m_pathIndex->paths();
    const Path& leaf = paths[path];
    NameRequest request{.identity = std::string(leaf.text), .isAttribute = leaf.isAttribute};
    const std::vector<PathId> steps = paths.steps(path);
    const auto innermostPair =
        std::find_if(steps.rbegin(), steps.rend(), [&](PathId id) { return paths[id].kind == StepKind::Pair; });
    std::size_t kept = 0;
    for (const PathId id : std::span(steps).subspan(paths[scope].depth)) {
        const Step& step = m_steps[id];
        const bool isPair = paths[id].kind == StepKind::Pair;
        // Of the pairs around a pair, one that goes by a code adds no meaning.
        const bool isPinned = isPair && (id == *innermostPair || step.source.empty() || !isDigit(step.source.front()));
        if (step.standsAlone)
            request.words.resize(kept);
        if (!step.isImplied)
            request.words.push_back({step.word, isPinned, step.source});
        request.fullWords.push_back({step.fullWord, isPinned, step.source});
        const bool isNumbered = item && paths[id].isList && !request.words.empty();
        if (isNumbered) {
            for (auto* words : {&request.words, &request.fullWords})
                words->back() = {fmt::format("{}_{}", words->back().text, *item), true, words->back().source};
            request.identity += fmt::format("[{}]", *item);
        }
        if (isNumbered || isPair)
            kept = request.words.size();
    }
    if (request.words.empty()) {
        const bool isNamedList = path == scope && leaf.kind == StepKind::Named && leaf.name != Names::item;
        request.words.push_back({isNamedList && !m_steps[path].isImplied ? word(path) : "value"});
        if (path == scope)
            request.fullWords.push_back({"text"});
    } else {
        request.isVerbatim = !item && leaf.step == request.words.back().text;
    }
    return request;
}

} // namespace pathlens

#include "core/profile/variants/selector.h"

#include "core/base/text.h"
#include "core/profile/counts/prefetch.h"

#include <absl/container/flat_hash_map.h>

namespace pathlens {
namespace {

constexpr std::size_t maxSelectorValues = 5'000;
constexpr std::size_t maxSelectorBytes = 160;
constexpr std::size_t mostSelectors = 256;
constexpr std::size_t fewestSelectors = 12;
constexpr std::size_t selectorCellBudget = 16'000'000;

/// Amounts, dates and sentences describe a thing; they do not say which kind of thing it is.
bool hasSelectorValues(const Selector& selector)
{
    std::size_t measures = 0;
    std::size_t integers = 0;
    for (const std::string_view value : std::span(selector.values).subspan(1)) {
        if (value.size() > maxSelectorBytes)
            return false;
        const bool isInteger = std::ranges::all_of(value, isDigit);
        integers += isInteger ? 1 : 0;
        measures += !isInteger && value.find_first_not_of("0123456789.,:-+TZ ") == std::string_view::npos ? 1 : 0;
    }
    if (selector.hints.isTag)
        return true;
    if (selector.hints.isUnit || selector.hints.isLanguage || selector.hints.isCount)
        return false;
    return selector.hints.isCode || selector.hints.isIdentifier ||
           (measures * 2 <= selector.valueCount() && (integers * 2 <= selector.valueCount() || integers <= 12));
}

/// The value of `xsi:type` is a name, and its prefix may change from file to file. Where one namespace has two of the
/// prefixes, or one is left out, the local names alone say which type it is.
bool hasIdlePrefixes(const PathIndex& pathIndex, PathId path)
{
    const Name name = pathIndex.tape().names()[pathIndex.paths()[path].name];
    if (name.local != "type" || name.uri != instanceNamespace)
        return false;
    std::map<std::string_view, std::string_view> uris;
    for (const auto& [prefix, uri] : pathIndex.tape().declarations().bindings)
        uris.emplace(prefix, uri);
    absl::flat_hash_map<std::string_view, std::string_view> prefixes;
    bool isSpelledTwice = false;
    for (const NodeId node : pathIndex.nodes(path)) {
        const std::string_view text = trimmed(pathIndex.value(path, node).text);
        const std::size_t localStart = text.find(':') + 1;
        const std::string_view prefix = text.substr(0, localStart == 0 ? 0 : localStart - 1);
        const std::string_view first = prefixes.try_emplace(text.substr(localStart), prefix).first->second;
        if (first != prefix && !first.empty() && !prefix.empty() && uris[first] != uris[prefix])
            return false;
        isSpelledTwice |= first != prefix;
    }
    return isSpelledTwice;
}

} // namespace

bool isSingleValued(const Paths& paths, PathId path, PathId scope)
{
    return paths[path].hasValues && paths.innermostList(path).value_or(Paths::record) == scope &&
           !paths[path].inEnvelope;
}

std::optional<Selector> readSelector(const Rows& rows, PathId path, std::size_t maxValues)
{
    const PathIndex& pathIndex = rows.pathIndex();
    thread_local DistinctTexts texts;
    // Most candidates have too many values, which shows long before their end.
    if (const std::span<const NodeId> nodes = pathIndex.nodes(path); nodes.size() > 16 * maxValues) {
        texts.clear(maxValues);
        const auto hasRoom = [&](NodeId node) {
            return texts.add(trimmed(pathIndex.value(path, node).text)) <= maxValues;
        };
        if (!std::ranges::all_of(nodes.first(4 * maxValues), hasRoom))
            return std::nullopt;
    }

    texts.clear(std::min<std::size_t>(maxValues, rows.size()));
    texts.add({});
    Selector selector{path, hintsOf(pathIndex, path)};
    const bool dropsPrefixes = hasIdlePrefixes(pathIndex, path);
    selector.codes.extend(rows.size());
    Array<Occurrence> occurrences(pathIndex.nodes(path).size());
    std::array<std::string_view, DistinctTexts::block> block;
    std::array<std::uint32_t, DistinctTexts::block> codes{};
    for (std::span rest(occurrences.data(), rows.locate(path, occurrences.data())); !rest.empty();) {
        const std::size_t count = std::min(rest.size(), block.size());
        prefetchNodes(pathIndex.tape(), rest.first(count));
        for (std::size_t at = 0; at < count; ++at) {
            block[at] = pathIndex.value(path, rest[at].node).text;
            __builtin_prefetch(block[at].data());
        }
        for (std::string_view& text : std::span(block).first(count)) {
            text = trimmed(text);
            text.remove_prefix(dropsPrefixes ? text.find(':') + 1 : 0);
        }
        texts.add({block.data(), count}, codes.data());
        if (texts.size() > maxValues + 1)
            return std::nullopt;
        for (std::size_t at = 0; at < count; ++at)
            selector.codes[rest[at].row] = codes[at];
        rest = rest.subspan(count);
    }
    for (std::uint32_t code = 1; code < texts.size(); ++code)
        selector.values.push_back(texts[code]);
    return selector;
}

std::vector<Selector> readSelectors(const Rows& rows, std::vector<PathId> candidates, const Job& job)
{
    const Paths& paths = rows.pathIndex().paths();
    std::vector<std::tuple<int, int, bool, PathId>> ranked;
    for (const PathId id : candidates) {
        const NameHints hints = hintsOf(rows.pathIndex(), id);
        ranked.emplace_back(hints.isTag ? 0 : 2 - (hints.isCode ? 1 : 0), paths[id].depth, !hints.isPlain, id);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), std::clamp(selectorCellBudget / std::max<std::size_t>(rows.size(), 1),
                                                     fewestSelectors, mostSelectors)));

    std::vector<std::optional<Selector>> read(ranked.size());
    parallelFor(job.forSize(std::size_t{rows.size()} * ranked.size()), ranked.size(), [&](std::size_t item, unsigned) {
        const bool isTag = std::get<0>(ranked[item]) == 0;
        const std::size_t maxValues = std::min<std::size_t>(maxSelectorValues, isTag ? rows.size() : rows.size() / 3);
        read[item] = readSelector(rows, std::get<PathId>(ranked[item]), maxValues);
    });
    std::vector<Selector> selectors;
    for (std::optional<Selector>& selector : read) {
        if (selector && selector->valueCount() > 1 && hasSelectorValues(*selector))
            selectors.push_back(std::move(*selector));
    }
    return selectors;
}

} // namespace pathlens

#include "core/project/statistics.h"

#include "core/base/text.h"
#include "core/export/loads/delivery.h"
#include "core/profile/counts/amounts.h"
#include "core/profile/counts/frequency.h"
#include "core/profile/counts/rows.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/settled_settings.h"
#include "core/profile/values/codes.h"
#include "core/profile/values/distinct_texts.h"
#include "core/project/count_tables.h"
#include "core/project/merge.h"
#include "core/project/witnesses.h"

#include <filesystem>

namespace pathlens {
namespace {

StoredEntry storedEntryOf(const Profile& profile, const PathStats& stats)
{
    StoredEntry entry{.pathClass = stats.pathClass,
                      .holders = stats.holders,
                      .filled = stats.filled,
                      .nodeCount = stats.nodeCount,
                      .valueCount = stats.valueCount,
                      .nullCount = stats.nullCount,
                      .emptyCount = stats.emptyCount,
                      .placeholderCount = stats.placeholderCount,
                      .minRepeat = stats.minRepeat,
                      .maxRepeat = stats.maxRepeat,
                      .leastDistinct = stats.distinctCount,
                      .mostDistinct = stats.distinctCount,
                      .dataType = stats.dataType,
                      .staysText = stats.dataType.type == DataType::Text &&
                                   (stats.whyText.empty() || isReasonForCodes(stats.whyText)) &&
                                   !trimmed(stats.max).empty()};
    for (const std::string_view unit : unitsOf(profile, stats))
        entry.units.emplace(unit);
    if (!stats.rule || profile.rules[*stats.rule].feature != stats.path)
        return entry;
    const VariantRule& rule = profile.rules[*stats.rule];
    entry.rule =
        StoredRule{rule.condition, std::string(rule.selector ? profile.paths()[*rule.selector].text : ""), rule.values};
    if (rule.whenAbsent)
        entry.rule->values.insert(entry.rule->values.begin(), "");
    for (const PathId rival : rule.rivals)
        entry.rule->rivals.emplace_back(profile.paths()[rival].text);
    return entry;
}

std::optional<CountTable> enumerationOf(const Profile& profile, PathId path)
{
    CountTable values;
    for (const auto& [value, count] : frequencies(profile, allTypes, path)) {
        if (!value.hasText() || profile.placeholders.includes(path, value))
            continue;
        if (value.text.size() > longestStoredValue)
            return std::nullopt;
        values[std::string(value.text)] = count;
    }
    return values;
}

StoredPath storedPathOf(const Profile& profile, PathId id)
{
    const Path& path = profile.paths()[id];
    StoredPath stored{.parent = path.kind == StepKind::Root ? id : path.parent,
                      .step = stepOf(*profile.pathIndex, id),
                      .text = std::string(path.text),
                      .label = std::string(path.label),
                      .inEnvelope = path.inEnvelope,
                      .isList = path.isList,
                      .children = {path.children.begin(), path.children.end()}};
    for (const PathStats& stats : profile.inventory.byType(id))
        stored.byType[profile.types[stats.type].name] = storedEntryOf(profile, stats);
    if (const PathStats* stats = profile.inventory.find(allTypes, id))
        stored.all = storedEntryOf(profile, *stats);
    if (stored.all.realValues() == 0)
        stored.values.emplace();
    else if (stored.all.mostDistinct <= mostStoredValues)
        stored.values = enumerationOf(profile, id);
    return stored;
}

void nameStoredColumns(Statistics& statistics, const Model& model)
{
    for (const View& view : model.views) {
        if (view.type != allTypes)
            statistics.types[model.profile->types[view.type].name].views.push_back(view.name);
        if (view.kind == ViewKind::List)
            statistics.paths[view.rowPath].columns.push_back({view.name, ""});
        for (const Column& column : view.columns) {
            const bool isKey = column.role == ColumnRole::RecordKey && model.profile->keyPath;
            if (isKey || column.role == ColumnRole::Value || column.role == ColumnRole::Envelope)
                statistics.paths[isKey ? *model.profile->keyPath : column.path].columns.push_back(
                    {view.name, column.name});
        }
    }
    for (StoredPath& path : statistics.paths)
        std::sort(path.columns.begin(), path.columns.end());
    for (auto& type : statistics.types)
        std::ranges::sort(type.second.views);
}

void pickWitnesses(StoredPath& stored, const Profile& profile, PathId path)
{
    const auto needsThem = [](const StoredEntry& entry) { return !entry.staysText && entry.realValues() != 0; };
    const PathIndex& pathIndex = *profile.pathIndex;
    if (stored.all.realValues() == 0)
        return;
    Occurrences occurrences;
    occurrences.load(Rows(profile, stored.inEnvelope ? path : Paths::record), path);
    WitnessPicker all;
    for (const Occurrences::OfType& group : occurrences.byType()) {
        StoredEntry& entry = stored.inEnvelope ? stored.all : stored.byType.at(profile.types[group.type].name);
        stored.all.staysText |= entry.staysText;
        if (!needsThem(entry))
            continue;
        WitnessPicker picker;
        std::array<DistinctTexts, 2> seen;
        for (const Occurrence& occurrence : group.occurrences) {
            const Value value = profile.placeholders.realValue(path, pathIndex.value(path, occurrence.node));
            const bool isQuoted = !profile.settings.findsMeanings && value.kind == Kind::Text &&
                                  pathIndex.tape().isQuoted(occurrence.node);
            DistinctTexts& texts = seen[isQuoted ? 1 : 0];
            if (const std::uint32_t known = texts.size(); value.hasText() && texts.add(value.text) == known)
                picker.add(value, isQuoted);
        }
        entry.witnesses = picker.witnesses();
        all.add(entry.witnesses);
    }
    if (needsThem(stored.all))
        stored.all.witnesses = all.witnesses();
}

/// All but the digests and the count tables.
Statistics statisticsWithWitnesses(const Model& model, const Job& job)
{
    Statistics statistics = statisticsForDrift(model, job);
    parallelFor(job, statistics.paths.size(), [&](std::size_t item, unsigned) {
        const auto id = static_cast<PathId>(item);
        pickWitnesses(statistics.paths[id], *model.profile, id);
    });
    return statistics;
}

} // namespace

const StoredEntry* StoredPath::find(const std::optional<std::string>& type) const
{
    if (!type)
        return all.holders == 0 ? nullptr : &all;
    const auto found = byType.find(*type);
    return found == byType.end() ? nullptr : &found->second;
}

std::uint64_t Statistics::records(const std::optional<std::string>& type) const
{
    if (!type)
        return isEmpty() ? 0 : paths[Paths::record].all.holders;
    const auto found = types.find(*type);
    return found == types.end() ? 0 : found->second.records;
}

std::vector<PathId> Statistics::inTreeOrder(PathId root) const
{
    std::vector<PathId> order;
    for (std::vector<PathId> stack(isEmpty() ? 0 : 1, root); !stack.empty();) {
        const PathId id = stack.back();
        stack.pop_back();
        stack.insert(stack.end(), paths[id].children.rbegin(), paths[id].children.rend());
        order.push_back(id);
    }
    return order;
}

IdVector<PathId, std::optional<PathId>> Statistics::pathsIn(const Statistics& other) const
{
    IdVector<PathId, std::optional<PathId>> same(paths.size());
    if (isEmpty() || other.isEmpty())
        return same;
    same[Paths::record] = Paths::record;
    same[Paths::envelope] = Paths::envelope;
    for (const PathId id : IdRange<PathId>(paths.size())) {
        if (!same[id] || paths[id].children.empty())
            continue;
        std::map<KeyStep, PathId> theirs;
        for (const PathId child : other.paths[*same[id]].children)
            theirs.emplace(other.paths[child].step, child);
        for (const PathId child : paths[id].children) {
            if (const auto found = theirs.find(paths[child].step); found != theirs.end())
                same[child] = found->second;
        }
    }
    return same;
}

bool Statistics::hasCounted(const CountedDelivery& delivery) const
{
    return countedFiles(*this, delivery) == delivery.fileDigests.size() && !deliveries.empty();
}

CountedDelivery deliveryOf(const Profile& profile, const Job& job)
{
    const std::span<const Source> files = profile.pathIndex->tape().sources();
    DeliveryDigest digest = digestOf(profile, job);
    return {files.empty() ? "" : std::filesystem::path(files.front().name).filename().string(), std::move(digest.whole),
            profile.records().size(), std::move(digest.files)};
}

Statistics statisticsForDrift(const Model& model, const Job& job)
{
    const Profile& profile = *model.profile;
    Statistics statistics{settledSettings(profile), Tape::asWritten(profile.pathIndex->sharedTape())->notation()};
    statistics.reading.findsFolds = false;
    for (const RecordType& type : profile.types)
        statistics.types[type.name].records = type.records;
    statistics.paths.resize(profile.paths().size());
    parallelFor(job, statistics.paths.size(), [&](std::size_t item, unsigned) {
        job.throwIfCancelled();
        statistics.paths[static_cast<PathId>(item)] = storedPathOf(profile, static_cast<PathId>(item));
    });
    nameStoredColumns(statistics, model);
    std::set<PathId> seen;
    for (const VariantRule& rule : profile.rules) {
        if (rule.selector && seen.insert(*rule.selector).second)
            statistics.selectors.push_back({*rule.selector, rule.scope});
    }
    return statistics;
}

Statistics statisticsOf(const Model& model, const Job& job)
{
    Statistics statistics = statisticsWithWitnesses(model, job);
    statistics.deliveries = {deliveryOf(*model.profile, job)};
    for (std::size_t place = 0; place < statistics.selectors.size(); ++place) {
        const StoredSelector& selector = statistics.selectors[place];
        countTables(statistics, *model.profile, place, selector.scope, selector.path, job);
    }
    return statistics;
}

bool addDelivery(Statistics& statistics, const Model& model, const Job& job)
{
    if (statistics.isEmpty()) {
        statistics = statisticsOf(model, job);
        return true;
    }
    const CountedDelivery delivery = deliveryOf(*model.profile, job);
    if (statistics.hasCounted(delivery))
        return false;
    Statistics later = statisticsWithWitnesses(model, job);
    later.deliveries = {delivery};
    statistics = mergeStatistics(statistics, std::move(later), *model.profile, job);
    return true;
}

} // namespace pathlens

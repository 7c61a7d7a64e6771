#include "core/profile/paths/path_scan.h"

#include "core/profile/paths/path_assigner.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/paths/path_spelling.h"

namespace pathlens {
namespace {

void renumber(std::span<PathId> pathOf, const IdVector<PathId, PathId>& newId, const Job& job)
{
    parallelRanges(job, pathOf.size(), 1 << 15, [&](std::size_t first, std::size_t end, unsigned) {
        for (PathId& path : pathOf.subspan(first, end - first))
            path = path == PathIndex::noPath ? path : newId[path];
    });
}

/// Each thread takes one range of the tape.
PathScan scanInRanges(const Tape& tape, const Interpretation& interpretation, std::size_t ranges, const Job& job)
{
    PathScan scan;
    PathId* const pathOf = scan.pathOf.extend(tape.size());
    const auto startOf = [&](std::size_t range) { return static_cast<NodeId>(tape.size() * range / ranges); };
    std::vector<std::unique_ptr<PathAssigner>> assigners(ranges);
    parallelFor(job, ranges, [&](std::size_t range, unsigned) {
        assigners[range] =
            std::make_unique<PathAssigner>(tape, interpretation, startOf(range), startOf(range + 1), pathOf, job);
        assigners[range]->run();
    });
    PathAssigner& whole = *assigners.front();
    std::vector<IdVector<PathId, PathId>> ids;
    for (const auto& later : std::span(assigners).subspan(1))
        ids.push_back(whole.append(*later));
    const PathDraft& draft = whole.draft();
    const IdVector<PathId, PathId> finalIds = draft.finalIds();
    renumber({pathOf, pathOf + startOf(1)}, finalIds, job);
    for (std::size_t later = 0; later < ids.size(); ++later) {
        std::ranges::transform(ids[later], ids[later].begin(), [&](PathId id) { return finalIds[id]; });
        renumber({pathOf + startOf(later + 1), pathOf + startOf(later + 2)}, ids[later], job);
    }
    scan.paths = draft.finish(finalIds, job);
    spellPaths(scan.paths, tape.names(), interpretation, job);
    scan.recordCounts.resize(draft.size());
    for (const PathId id : scan.paths.ids()) {
        scan.recordCounts[finalIds[id]] = draft.recordCount(id);
        if (draft[id].holdsRecords)
            scan.recordParents.insert(finalIds[id]);
    }
    return scan;
}

/// The one path whose nodes are exactly the records, if nothing else about the reading changes with them.
std::optional<PathId> soleRecordPath(const PathScan& scan, const Tape& tape, const Interpretation& interpretation)
{
    const Paths& paths = scan.paths;
    const RecordPattern& pattern = interpretation.record.value();
    const auto isFolded = [](const Path& path) { return path.kind != StepKind::Root && path.kind != StepKind::Named; };
    if (scan.pathOf.empty() || !tape.rejects().empty() || !interpretation.maps.empty() ||
        !interpretation.pairs.empty() || pattern.takesDocuments() ||
        std::ranges::any_of(pattern.steps(), &RecordPattern::Step::atAnyDepth) || std::ranges::any_of(paths, isFolded))
        return std::nullopt;
    std::vector<PathId> reached{Paths::envelope};
    for (const RecordPattern::Step& step : pattern.steps()) {
        for (const PathId parent : std::exchange(reached, {})) {
            std::ranges::copy_if(paths[parent].children, std::back_inserter(reached),
                                 [&](PathId child) { return step.accepts(tape.names()[paths[child].name]); });
        }
    }
    if (reached.size() != 1 || scan.recordCounts[reached.front()] != paths[reached.front()].nodeCount)
        return std::nullopt;
    // A sibling of the same local name may owe its prefix to the record.
    const Path& record = paths[reached.front()];
    const auto namesakes = std::ranges::count(paths[record.parent].children, tape.names()[record.name].local,
                                              [&](PathId child) { return tape.names()[paths[child].name].local; });
    return namesakes == 1 ? std::optional(reached.front()) : std::nullopt;
}

/// Makes an envelope path the root of the records, of which there were none.
void reroot(PathScan& scan, PathId record, const Job& job)
{
    const Paths& earlier = scan.paths;
    IdVector<PathId, PathId> newId(earlier.size(), PathIndex::noPath);
    newId[Paths::record] = newId[record] = Paths::record;
    newId[Paths::envelope] = Paths::envelope;
    std::uint32_t count = 2;
    for (const PathId root : {record, Paths::envelope}) {
        for (const PathId id : earlier.inTreeOrder(root))
            newId[id] = newId[id] == PathIndex::noPath ? PathId{count++} : newId[id];
    }

    const Path& from = earlier[record];
    const std::size_t inRecord = earlier.inTreeOrder(record).size();
    Array<Path> paths(count);
    IdVector<PathId, std::uint32_t> recordCounts(count);
    parallelRanges(job, earlier.size(), pathsInTask, [&](std::size_t first, std::size_t end, unsigned) {
        for (const PathId id : IdRange<PathId>(std::max<std::size_t>(first, 1), end)) {
            Path& path = paths[indexOf(newId[id])] = earlier[id];
            path.parent = newId[path.parent];
            recordCounts[newId[id]] = scan.recordCounts[id];
            if (id > record && indexOf(id) < indexOf(record) + inRecord) {
                path.inEnvelope = false;
                path.depth -= from.depth;
                path.text.remove_prefix(from.text.size());
            }
        }
    });
    Path& root = paths[indexOf(Paths::record)] = earlier[Paths::record];
    root.isInArray = from.isInArray;
    root.isMixed = from.isMixed;
    root.hasValues = from.hasValues;
    root.nodeCount = root.parentCount = from.nodeCount;
    root.minRepeat = root.maxRepeat = 1;

    scan.recordParents = {newId[from.parent]};
    scan.recordCounts = std::move(recordCounts);
    scan.paths = Paths(std::move(paths), earlier.texts());
    renumber(scan.pathOf, newId, job);
}

} // namespace

PathScan scanPaths(const Tape& tape, Interpretation& interpretation, const Job& job)
{
    // Each range finds its paths anew, which pays only where it has many nodes for each. A job that names its
    // threads gets them.
    const std::size_t leastNodes = job.threads != 0 ? 1 : 20'000 + 16 * tape.names().size();
    const bool canCut = tape.rejects().empty() && !(interpretation.record && interpretation.record->canNest());
    if (const std::size_t ranges = std::min<std::size_t>(job.threadCount(), tape.size() / leastNodes);
        canCut && ranges > 1) {
        // Which limit is met first must not depend on the ranges, so one pass over all decides that.
        try {
            return scanInRanges(tape, interpretation, ranges, job);
        } catch (const PathDraft::Flood&) {
        } catch (const Error&) {
        }
    }
    for (;;) {
        try {
            return scanInRanges(tape, interpretation, 1, job);
        } catch (const PathDraft::Flood& flood) {
            interpretation.maps.insert(flood.groups.begin(), flood.groups.end());
        }
    }
}

PathScan scanAgain(PathScan earlier, const Tape& tape, Interpretation& interpretation, const Job& job)
{
    if (const std::optional<PathId> record = soleRecordPath(earlier, tape, interpretation)) {
        reroot(earlier, *record, job);
        return earlier;
    }
    earlier = {};
    return scanPaths(tape, interpretation, job);
}

} // namespace pathlens

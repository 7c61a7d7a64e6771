#include "core/profile/survey.h"

#include "core/profile/catalog.h"
#include "core/profile/path_assigner.h"
#include "core/profile/path_spelling.h"

namespace pathlens {
namespace {

void renumber(std::span<PathId> pathOf, const Job& job, const auto& newId)
{
    constexpr std::size_t inTask = 1 << 15;
    parallelFor(job, (pathOf.size() + inTask - 1) / inTask, [&](std::size_t task, unsigned) {
        const std::span<PathId> rest = pathOf.subspan(task * inTask);
        for (PathId& path : rest.first(std::min(rest.size(), inTask)))
            path = newId(path);
    });
}

/// Each thread takes one range of the tape.
Survey surveyInRanges(const Tape& tape, const Reading& reading, std::size_t ranges, const Job& job)
{
    Survey survey;
    PathId* const pathOf = survey.pathOf.extend(tape.size());
    const auto startOf = [&](std::size_t range) { return static_cast<NodeId>(tape.size() * range / ranges); };
    std::vector<std::unique_ptr<PathAssigner>> assigners(ranges);
    parallelFor(job, ranges, [&](std::size_t range, unsigned) {
        assigners[range] =
            std::make_unique<PathAssigner>(tape, reading, startOf(range), startOf(range + 1), pathOf, job);
        assigners[range]->run();
    });
    PathAssigner& whole = *assigners.front();
    std::vector<IdVector<PathId, PathId>> ids;
    for (const auto& later : std::span(assigners).subspan(1))
        ids.push_back(whole.append(*later));
    for (std::size_t later = 0; later < ids.size(); ++later) {
        renumber({pathOf + startOf(later + 1), pathOf + startOf(later + 2)}, job,
                 [&](PathId path) { return path == Catalog::noPath ? path : ids[later][path]; });
    }
    survey.paths = whole.finish();
    spellPaths(survey.paths, tape.names(), reading, job);
    survey.recordParents = whole.recordParents();
    for (const PathId id : survey.paths.ids()) {
        const Path& path = survey.paths[id];
        survey.recordCounts.add(path.nodeCount - (path.kind == StepKind::Member ? 0 : whole.noItemCount(id)));
    }
    return survey;
}

/// The one path whose nodes are exactly the records, if nothing else about the reading changes with them.
std::optional<PathId> soleRecordPath(const Survey& survey, const Tape& tape, const Reading& reading)
{
    const Paths& paths = survey.paths;
    const RecordPattern& pattern = reading.record.value();
    const auto isFolded = [](const Path& path) { return path.kind != StepKind::Root && path.kind != StepKind::Named; };
    if (survey.pathOf.empty() || !tape.rejects().empty() || !reading.maps.empty() || !reading.pairs.empty() ||
        pattern.takesDocuments() || std::ranges::any_of(pattern.steps(), &RecordPattern::Step::atAnyDepth) ||
        std::ranges::any_of(paths, isFolded))
        return std::nullopt;
    std::vector<PathId> reached{Paths::envelope};
    for (const RecordPattern::Step& step : pattern.steps()) {
        for (const PathId parent : std::exchange(reached, {})) {
            std::ranges::copy_if(paths[parent].children, std::back_inserter(reached),
                                 [&](PathId child) { return step.accepts(tape.names()[paths[child].name]); });
        }
    }
    if (reached.size() != 1 || survey.recordCounts[reached.front()] != paths[reached.front()].nodeCount)
        return std::nullopt;
    return reached.front();
}

/// Makes an envelope path the root of the records. It leaves the list, so that later paths move up by one.
void reroot(Survey& survey, PathId record, const Job& job)
{
    const auto newId = [record](PathId id) {
        const bool movesUp = id > record && id != Catalog::noPath;
        return id == record ? Paths::record : PathId{indexOf(id) - (movesUp ? 1 : 0)};
    };
    Paths& paths = survey.paths;
    const std::uint16_t depth = paths[record].depth;
    for (const PathId id : paths.inTreeOrder(record)) {
        paths[id].inEnvelope = false;
        paths[id].depth -= depth;
    }
    Path& from = paths[record];
    Path& root = paths[Paths::record];
    root.children = std::move(from.children);
    root.isInArray = from.isInArray;
    root.isMixed = from.isMixed;
    root.hasValues = from.hasValues;
    root.nodeCount = root.parentCount = survey.recordCounts[Paths::record] = from.nodeCount;
    root.minRepeat = root.maxRepeat = 1;
    survey.recordParents = {from.parent};
    std::erase(paths[from.parent].children, record);
    const auto takeOut = [record](auto& byPath) {
        std::shift_left(byPath.begin() + indexOf(record), byPath.end(), 1);
        byPath.resize(byPath.size() - 1);
    };
    takeOut(paths);
    takeOut(survey.recordCounts);

    for (Path& path : paths) {
        path.parent = newId(path.parent);
        std::ranges::transform(path.children, path.children.begin(), newId);
    }
    paths.settleOrder();
    renumber(survey.pathOf, job, newId);
}

} // namespace

Survey surveyPaths(const Tape& tape, Reading& reading, const Job& job)
{
    // Each range finds its paths anew, which pays only where it has many nodes for each. A job that names its
    // threads gets them.
    const std::size_t leastNodes = job.threads != 0 ? 1 : 20'000 + 16 * tape.names().size();
    const bool canCut = tape.rejects().empty() && !(reading.record && reading.record->canNest());
    if (const std::size_t ranges = std::min<std::size_t>(job.threadCount(), tape.size() / leastNodes);
        canCut && ranges > 1) {
        // Which limit is met first must not depend on the ranges, so one pass over all decides that.
        try {
            return surveyInRanges(tape, reading, ranges, job);
        } catch (const PathAssigner::Flood&) {
        } catch (const Error&) {
        }
    }
    for (;;) {
        try {
            return surveyInRanges(tape, reading, 1, job);
        } catch (const PathAssigner::Flood& flood) {
            reading.maps.insert(flood.groups.begin(), flood.groups.end());
        }
    }
}

Survey surveyAgain(Survey earlier, const Tape& tape, Reading& reading, const Job& job)
{
    if (const std::optional<PathId> record = soleRecordPath(earlier, tape, reading)) {
        reroot(earlier, *record, job);
        spellPaths(earlier.paths, tape.names(), reading, job);
        return earlier;
    }
    earlier = {};
    return surveyPaths(tape, reading, job);
}

} // namespace pathlens

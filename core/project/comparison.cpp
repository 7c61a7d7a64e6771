#include "core/project/comparison.h"

#include "core/profile/build_profile.h"

namespace pathlens {
namespace {

struct CountedSide {
    const Comparand* side;
    std::shared_ptr<const Statistics> statistics;
    std::shared_ptr<const Profile> profile; ///< Null for a project.

    [[nodiscard]] DriftSide forDrift() const { return {side->name, statistics.get(), profile.get()}; }
};

CountedSide countedSide(const Comparand& side, const Model& model, const Job& job)
{
    return {&side, std::make_shared<Statistics>(statisticsForDrift(model, job)), model.profile};
}

CountedSide countAsItSays(const Comparand& side, const Job& job)
{
    if (side.statistics)
        return {&side, side.statistics};
    const std::shared_ptr<const Profile> profile = buildProfile(side.read(side.readOptions), side.settings, job);
    return countedSide(side, *buildModel(side.amend ? side.amend(profile) : profile), job);
}

CountedSide countLike(const Comparand& side, const CountedSide& settled, const Job& job)
{
    if (side.statistics)
        return {&side, side.statistics};
    ReadOptions options = side.readOptions;
    options.keepGoing |= settled.side->readOptions.keepGoing;
    if (options.notation == Notation::Auto)
        options.notation = settled.side->readOptions.notation;
    const std::shared_ptr<const Tape> tape = side.read(options);

    Settings settings = settled.statistics->reading;
    settings.envelopeColumns = settled.side->settings.envelopeColumns;
    // Stored statistics know no casts. A value that breaks one is drift, so these must have their keys.
    if (settled.profile)
        settings.casts = settled.profile->settings.casts;
    const std::shared_ptr<const Profile> profile = profileAsSettled(tape, settings, job);
    std::shared_ptr<const Model> model;
    try {
        model = buildModel(profile);
    } catch (const Error&) {
        // A column of the envelope that this side lacks is drift.
        settings.envelopeColumns.clear();
        model = buildModel(profileAsSettled(tape, settings, job));
    }
    return countedSide(side, *model, job);
}

} // namespace

Comparand comparandOfProject(const std::string& name, const Project& project)
{
    if (!project.statistics || project.statistics->isEmpty())
        throw Error("this project has counted no delivery", "Open a delivery with it, and save it (--save)", {name});
    return {name, project.statistics, project.settings, project.readOptions};
}

Drift compareSides(const Comparand& older, const Comparand& newer, const Job& job)
{
    const bool olderSettles = older.statistics || !newer.statistics;
    const CountedSide first = countAsItSays(olderSettles ? older : newer, job);
    const CountedSide second = countLike(olderSettles ? newer : older, first, job);
    return findDrift((olderSettles ? first : second).forDrift(), (olderSettles ? second : first).forDrift(), job);
}

} // namespace pathlens

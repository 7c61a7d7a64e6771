#include "core/export/export.h"

#include "core/base/cancel_scope.h"
#include "core/base/text.h"
#include "core/export/folder/admission.h"
#include "core/export/folder/calendar_limit.h"
#include "core/export/folder/export_folder.h"
#include "core/export/folder/folder_notes.h"
#include "core/export/folder/scripts.h"
#include "core/export/loads/delivery.h"
#include "core/export/loads/record_marks.h"
#include "core/export/routes.h"
#include "core/model/namer.h"
#include "core/profile/counts/casts.h"
#include "core/profile/paths/path_index.h"
#include "core/profile/paths/path_key.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

/// The profile with the lists and spellings that the project and the route know of.
std::shared_ptr<const Profile> withKnownShape(std::shared_ptr<const Profile> profile, const ExportRoute& route,
                                              const ExportOptions& options, Freezer* freezer, const Job& job)
{
    KnownShape shape = freezer != nullptr ? freezer->schemaFit().shape(*profile) : KnownShape();
    if (route.furtherLists != nullptr)
        std::ranges::copy(route.furtherLists(*profile, options), std::back_inserter(shape.lists));
    return shape.lists.empty() && shape.steps.empty() ? profile : withShape(*profile, shape, job);
}

const Schema* schemaOf(const ExportOptions& options)
{
    return options.frozen ? &options.frozen->schema : nullptr;
}

ExportOptions withPathKeys(ExportOptions options, const Profile& profile)
{
    options.choices = withKeys(std::move(options.choices), profile, schemaOf(options));
    for (std::string* text : {&options.write.partition, &options.write.timestamp}) {
        if (const std::optional<PathId> path = text->empty() ? std::nullopt : findSetting(*profile.pathIndex, *text))
            *text = keyOf(*profile.pathIndex, *path).text();
    }
    return options;
}

/// What the printed commands call the database's file, on a target without a server. A project goes on in the same.
std::string databaseName(const ExportInput& input)
{
    const std::span<const Source> files = input.profile->pathIndex->tape().sources();
    const std::string file = files.empty() ? "" : std::filesystem::path(files.front().name).filename().string();
    std::string name = sqlWord(file.substr(0, file.find('.')));
    // DuckDB cannot tell a database from a schema of its name, and has these of its own.
    if (name.empty() || name == sqlWord(input.sql.schema()) || name == "main" || name == "temp" || name == "system")
        name += name.empty() ? "catalog" : "_catalog";
    if (input.freezer == nullptr)
        return name;
    std::string& settled = input.freezer->model().databaseName;
    return settled.empty() ? settled = name : sqlWord(settled);
}

/// A catalog may come back to an earlier state, so a snapshot's date is part of what it is.
std::string deliveryId(const Profile& profile, const WriteOptions& write, const Job& job)
{
    const std::string digest = digestOf(profile, job).whole;
    return write.asOf.empty() ? digest : shortDigest(digest + write.asOf);
}

/// A project's views are there already, and are replaced in place.
void requireFewEnoughViews(const ExportInput& input, const Blueprint& blueprint)
{
    const Dialect& dialect = input.sql.dialect();
    const ViewCountLimit& limit = dialect.quirks.viewCountLimit;
    const bool isLoaded = input.options.frozen && !input.options.frozen->views.empty();
    if (blueprint.viewCount > limit.views && !isLoaded) {
        throw Error(fmt::format("the export has {}, and {} can replace only {} {}",
                                formatCount(blueprint.viewCount, "view"), dialect.target.title,
                                formatCount(limit.views), limit.cause),
                    "Choose fewer types (--only), or do without them (--type none)");
    }
}

ExportPlan assemble(const ExportInput& input, const Blueprint& blueprint, const Admission& admission,
                    const ChosenProfile& chosen)
{
    const ClientCommands commands = clientCommands(input.sql.dialect(), blueprint.loadScriptName, databaseName(input));
    ExportPlan plan{.files =
                        writeScripts(input.sql, blueprint, input.folder != nullptr ? Tallies::Filled : Tallies::Empty),
                    .runCommand = commands.run,
                    .viewCount = blueprint.viewCount,
                    .recordCount = input.profile->records().size(),
                    .tableCount = blueprint.tableCount};
    const auto addNotes = [&](const std::vector<std::string>& notes) {
        plan.notes.insert(plan.notes.end(), notes.begin(), notes.end());
    };
    addNotes(blueprint.notes);
    addNotes(chosen.notes);
    if (input.freezer != nullptr) {
        addNotes(input.freezer->notes());
        plan.frozen = input.freezer->changedModel();
    }
    addNotes(blueprint.supplement.notes);
    plan.files.insert(plan.files.end(), blueprint.supplement.files.begin(), blueprint.supplement.files.end());
    admission.addTo(plan);
    blueprint.migration.addTo(plan);
    plan.files.push_back({"mapping.csv", withNulSymbols(blueprint.mapping)});
    plan.files.push_back(readmeFile(input.sql, chosen, input.digest, commands, blueprint, plan.notes));
    return plan;
}

/// Every route goes this way: check the options, choose records and paths, fit the frozen schema, plan, write.
ExportPlan runExport(std::shared_ptr<const Profile> profile, const ExportOptions& typed,
                     const std::optional<std::filesystem::path>& path, const Job& job)
{
    const CancelScope cancellable(job);
    const ExportRoute& route = findRoute(typed.route);
    requireSupport(route, typed);
    const Sql sql(findDialect(typed.target), typed.schema, typed.prefix);
    if (typed.frozen)
        profile = requireRecordsOf(typed.frozen->schema, std::move(profile), job);
    ExportOptions options = withPathKeys(typed, *profile);
    options.write = withMoment(options.write);
    // The profile passes over a cast that does not fit this delivery alone. An export must hold to it, or refuse.
    options.choices.dataTypes.merge(dataTypesOf(profile->settings.casts));

    const std::unique_ptr<Freezer> freezer =
        options.frozen ? std::make_unique<Freezer>(sql, options, *profile) : nullptr;
    const Admission admission = admitRecords(withKnownShape(profile, route, options, freezer.get(), job), options, job);
    const std::vector<std::string> farInstants = castFarInstants(sql.dialect(), *admission.profile, options.choices);
    ChosenProfile chosen = applyChoices(admission.profile, options.choices, schemaOf(options), job);
    chosen.notes.insert(chosen.notes.end(), farInstants.begin(), farInstants.end());
    if (freezer)
        chosen.profile = freezer->typed(*chosen.profile);
    if (route.limitTypes != nullptr)
        route.limitTypes(sql, chosen);

    std::optional<ExportFolder> folder;
    if (path)
        folder.emplace(*path, profile->pathIndex->tape().sources());
    const ExportInput input{sql,
                            options,
                            chosen.profile,
                            deliveryId(*chosen.profile, options.write, job),
                            freezer.get(),
                            folder ? &*folder : nullptr,
                            job};
    const Blueprint blueprint = route.draw(input);
    requireFewEnoughViews(input, blueprint);
    ExportPlan plan = assemble(input, blueprint, admission, chosen);
    for (const TextFile& file : folder ? plan.files : std::span<const TextFile>())
        folder->write(file.name,
                      std::string(file.name.ends_with(".sql") ? sql.encodingMark(file.text) : "") + file.text);
    job.throwIfCancelled();
    if (folder)
        folder->commit();
    return plan;
}

} // namespace

std::vector<Target> targets()
{
    std::vector<Target> all;
    for (const Dialect* dialect : dialects())
        all.push_back(dialect->target);
    return all;
}

std::vector<RouteDescription> exportRoutes()
{
    return {allRoutes().begin(), allRoutes().end()};
}

ExportOptions fitForRoute(ExportOptions options)
{
    const ExportRoute& route = findRoute(options.route);
    for (const ExportOption& option : exportOptionTable()) {
        if (option.needs && !route.supports(*option.needs))
            option.reset(options);
    }
    return options;
}

ExportOptions asStored(ExportOptions options, const Profile& profile)
{
    options = withPathKeys(std::move(options), profile);
    for (const ExportOption& option : exportOptionTable()) {
        if (option.member.empty())
            option.reset(options);
    }
    options.xsd.reset();
    options.frozen.reset();
    return options;
}

ExportPlan planExport(const std::shared_ptr<const Profile>& profile, const ExportOptions& options, const Job& job)
{
    return runExport(profile, options, std::nullopt, job);
}

ExportPlan writeExport(const std::shared_ptr<const Profile>& profile, const ExportOptions& options,
                       const std::filesystem::path& folder, const Job& job)
{
    job.report(Stage::Writing);
    return runExport(profile, options, folder, job);
}

} // namespace pathlens

#include "app/cli/export_options.h"
#include "app/cli/input.h"
#include "app/cli/interruption.h"
#include "app/cli/project_options.h"
#include "core/base/text.h"
#include "core/export/export.h"
#include "core/export/plan/frozen_model.h"
#include "core/profile/counts/casts.h"
#include "core/project/stored_model.h"

#include <QStringList>
#include <fmt/format.h>

namespace pathlens::cli {
namespace {

void printLines(Console& console, std::string_view text, const std::string& indent = {})
{
    for (const QString& line : toQString(text).split('\n', Qt::SkipEmptyParts))
        console.message(indent + line.toStdString());
}

/// Without `--save`, the model is all that changes in the project's file.
void keepModel(const ExportPlan& plan, const Arguments& arguments, LoadedInput& input, Console& console)
{
    if (!plan.frozen)
        return;
    input.project.model = plan.frozen;
    if (arguments.has("--save"))
        return;
    const std::string file = arguments.text("--project");
    storeFrozenModel(file, plan.frozen);
    console.message(fmt::format("Saved version {} of the model in {}.", plan.frozen->version, file));
}

ExitCode runExport(const Arguments& arguments, Console& console)
{
    const bool hasProject = arguments.has("--project") || arguments.has("--save");
    if (arguments.has("--evolve") && !hasProject)
        throw Error("only a project has a model to evolve", "Add --project");
    const FileLock lock = lockProject(arguments, {"--save", "--project"}, console);
    Project project = projectOf(arguments);
    project.exportOptions = withTypedOptions(project.exportOptions, arguments);
    // They need to fit only the records that are exported, in the spelling that earlier deliveries have settled.
    project.exportOptions.choices.dataTypes = dataTypesOf(std::exchange(project.settings.casts, {}));
    if (project.exportOptions.target.empty())
        throw Error("--target is required", "See 'pathlens-cli export --help'");
    LoadedInput input = loadInput(project, arguments, console);
    project.exportOptions = input.project.exportOptions;
    project.exportOptions.xsd = input.xsd;
    project.exportOptions.frozen = hasProject ? frozenModelOf(project) : nullptr;
    // What the project holds for other routes stays in it. Only on the command line is such an option a mistake.
    const ExportOptions options = withTypedOptions(fitForRoute(project.exportOptions), arguments);
    const std::string folder = arguments.text("--out");

    const PendingSave save(arguments, input);
    ExportPlan plan;
    try {
        plan = writeExport(input.profile, options, folder, Interruption(input.job).job());
    } catch (const ModelDrift& drift) {
        printLines(console, drift.cause);
        return ExitCode::Finding;
    }
    if (arguments.has("--save"))
        input.project.exportOptions = asStored(project.exportOptions, *input.profile);
    keepModel(plan, arguments, input, console);
    save.write(console);
    for (const std::string& note : plan.notes)
        printLines(console, "note: " + note);
    const std::string objects = plan.tableCount > 0  ? " in " + formatCount(plan.tableCount, "table")
                                : plan.viewCount > 0 ? " and " + formatCount(plan.viewCount, "view")
                                                     : "";
    console.message(fmt::format("Wrote {}{} to {}. To load them, run this in that folder:",
                                formatCount(plan.recordCount, "record"), objects, folder));
    printLines(console, plan.runCommand, "    ");
    return plan.rejectCount > 0 ? ExitCode::Finding : input.exitCode;
}

} // namespace

Command exportCommand()
{
    return {
        "export",
        "Write a folder of data files and SQL scripts that create typed views in a database",
        withInputOptions(withExportOptions({saveOption(),
                                            {.name = "--out",
                                             .valueName = "DIR",
                                             .help = "A new or empty folder, or an earlier export to replace",
                                             .isRequired = true}})),
        {"catalog.xml --target sqlite --out catalog-sql", "catalog.xml --target postgres --schema staging --out pg"},
        runExport};
}

} // namespace pathlens::cli

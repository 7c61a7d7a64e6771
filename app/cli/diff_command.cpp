#include "app/cli/output.h"
#include "app/cli/project_options.h"
#include "core/project/comparison.h"

#include <algorithm>

namespace pathlens::cli {
namespace {

struct DriftFormat {
    std::string_view id;
    std::string (*spell)(const Drift& drift);
};

constexpr std::array<DriftFormat, 3> driftFormats{
    {{"text", driftAsText}, {"json", driftAsJson}, {"html", driftAsHtml}}};

/// Input options that make no sense for two sides.
constexpr std::array oneSidedOptions{"INPUT", "--project", "--where", "--expect", "--xsd"};

/// Whatever it reads, now or later, is noted in `loaded`.
Comparand comparandNamed(const std::string& name, Arguments arguments, LoadedInput& loaded, Console& console)
{
    if (isProjectFile(name)) {
        loaded.files.push_back(name);
        return comparandOfProject(name, readProject(name));
    }
    for (const char* option : oneSidedOptions)
        arguments.set(option, {});
    arguments.set("INPUT", {name});
    const Project project = projectOf(arguments);
    const auto read = [project, keepsNotation = arguments.wasGiven("--notation"), &loaded,
                       &console](ReadOptions options) {
        if (keepsNotation)
            options.notation = project.readOptions.notation;
        return readInputs(project.inputs, options, loaded, console);
    };
    const auto amend = [project, arguments, &loaded, &console](const std::shared_ptr<const Profile>& profile) {
        loaded.project = project;
        return withDictionary(profile, arguments, loaded, console);
    };
    return {name, nullptr, project.settings, project.readOptions, read, amend};
}

ExitCode runDiff(const Arguments& arguments, Console& console)
{
    const std::string out = arguments.text("--out");
    const auto* format = std::ranges::find_if(driftFormats, [&](const DriftFormat& each) {
        return arguments.has("--format") ? each.id == arguments.text("--format")
                                         : out.ends_with('.' + std::string(each.id));
    });
    const std::array names{arguments.text("OLD"), arguments.text("NEW")};
    if (names[0] == "-" && names[1] == "-")
        throw Error("standard input can be only one of the two sides", "Name a file for the other");

    const auto* project = std::ranges::find_if(names, isProjectFile);
    for (const char* option : {"--record", "--key", "--type", "--folds", "--pair", "--map", "--unfold", "--placeholder",
                               "--with", "--meanings", "--cast", "--label", "--dictionary"}) {
        if (project != names.end() && arguments.wasGiven(option))
            throw Error("a project is compared as it was read", std::string("Leave out ") + option, {*project});
    }
    LoadedInput loaded{.job = threadedJob(arguments, console)};
    const Comparand older = comparandNamed(names[0], arguments, loaded, console);
    const Comparand newer = comparandNamed(names[1], arguments, loaded, console);
    const Drift drift = compareSides(older, newer, loaded.job);
    writeOutput(out, loaded.files, console, console.job(), [&](const Sink& sink, const Job&) {
        sink((format != driftFormats.end() ? *format : driftFormats.front()).spell(drift));
    });
    if (!isStandardOutput(out))
        console.message(summarizeDrift(drift) + '.');
    return drift.breakingCount() != 0 ? ExitCode::Finding : loaded.exitCode;
}

} // namespace

Command diffCommand()
{
    std::vector<Option> options = withInputOptions(
        {{.name = "OLD", .help = "The earlier file or folder, or a .pathlens project", .isRequired = true},
         {.name = "NEW", .help = "The later one, which is read as OLD is", .isRequired = true},
         {"--format", "", "The form of the report (default: as --out ends, else text)", idsOf(driftFormats)},
         outOption()});
    std::erase_if(options, [](const Option& option) { return std::ranges::count(oneSidedOptions, option.name) != 0; });
    return {"diff",
            "Show what changed between two deliveries or projects, and exit with 1 if it breaks a view",
            std::move(options),
            {"week1.xml week2.xml", "catalog.pathlens week2.xml --out drift.html"},
            runDiff};
}

} // namespace pathlens::cli

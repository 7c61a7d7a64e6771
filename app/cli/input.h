#pragma once

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/project/project.h"
#include "core/xsd/xsd.h"

namespace pathlens::cli {

/// A command's own options, with the inputs and all options that say how to read them.
[[nodiscard]] std::vector<Option> withInputOptions(std::vector<Option> options);

/// The inputs of a command, read and profiled.
struct LoadedInput {
    std::shared_ptr<const Profile> profile; ///< Null where INPUT is optional, and only an XSD was given.
    std::vector<std::string> files;         ///< All that were read, which no output may replace.
    Job job;                                ///< For the work that follows.
    ExitCode exitCode = ExitCode::Success;  ///< A finding if records were rejected.
    std::shared_ptr<const Xsd> xsd;         ///< Null without `--xsd`.
    Project project;                        ///< As `projectOf` gives it.
};

/// Whether the profile's notes go to standard error. They need not where the output itself shows them.
enum class Notes : std::uint8_t { Print, Skip };

/// Whether a value is read as this delivery alone shows, or in a spelling that the project's deliveries have proved.
enum class Spellings : std::uint8_t { OfDelivery, OfProject };

/// With `Spellings::OfProject`. Rejected records are always reported on standard error. Throws Error.
[[nodiscard]] LoadedInput loadInput(const Arguments& arguments, Console& console, Notes notes = Notes::Print);

/// Reads with `loaded.job`, reports rejected records, and adds to the files and the exit code of `loaded`.
[[nodiscard]] std::shared_ptr<const Tape> readInputs(const std::vector<std::string>& names, const ReadOptions& options,
                                                     LoadedInput& loaded, Console& console);

/// The console's job, on as many cores as `--threads` allows.
[[nodiscard]] Job threadedJob(const Arguments& arguments, Console& console);

/// With an XSD and no input, it gives no profile.
[[nodiscard]] LoadedInput loadInputOrXsd(const Arguments& arguments, Console& console);

/// Applies `--dictionary` to `loaded.project` and to the profile that was built from it.
[[nodiscard]] std::shared_ptr<const Profile> withDictionary(const std::shared_ptr<const Profile>& profile,
                                                            const Arguments& arguments, LoadedInput& loaded,
                                                            Console& console);

/// `loadInput`, for a caller that has `projectOf(arguments)` at hand.
[[nodiscard]] LoadedInput loadInput(const Project& project, const Arguments& arguments, Console& console,
                                    Notes notes = Notes::Print, Spellings spellings = Spellings::OfDelivery);

} // namespace pathlens::cli

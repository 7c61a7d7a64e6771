#include "app/cli/console.h"
#include "app/cli/interruption.h"
#include "app/cli/parser.h"

#include <QCoreApplication>

namespace pathlens::cli {
namespace {

ExitCode runCommandLine(std::span<const char* const> words)
{
    Console console;
    try {
        const std::vector<Command> known = commands();
        const Invocation invocation = parseCommandLine(known, words);
        if (invocation.command != nullptr)
            return invocation.command->run(invocation.arguments, console);
        console.write(invocation.text);
        return ExitCode::Success;
    } catch (const Cancelled&) {
        console.message("pathlens-cli: interrupted. Nothing was written.");
    } catch (const Error& error) {
        console.message(std::string("pathlens-cli: ") + error.what());
        if (!error.excerpt.empty())
            console.message("    " + error.excerpt);
    } catch (const std::bad_alloc&) {
        console.message("pathlens-cli: out of memory. Read fewer files at a time.");
    } catch (const std::exception& error) {
        console.message(std::string("pathlens-cli: ") + error.what());
    }
    return ExitCode::Failure;
}

} // namespace
} // namespace pathlens::cli

int main(int argc, char** argv)
{
    // A reader that has seen enough, such as `head`, ends the program quietly, whatever the caller has set.
    std::signal(SIGPIPE, SIG_DFL);
    // A file past the size limit is a failed write like any other.
    std::signal(SIGXFSZ, SIG_IGN);
    // Output is UTF-8 everywhere, and Qt warns about any other locale.
    qputenv("LC_ALL", "C.UTF-8");

    // Qt needs an application to find its SQL driver. It is not shown the arguments, since it would remove some.
    int qtArgumentCount = 1;
    const QCoreApplication application(qtArgumentCount, argv);
    const pathlens::cli::ExitCode exitCode = pathlens::cli::runCommandLine({argv, static_cast<std::size_t>(argc)});
    pathlens::cli::Interruption::passOn();
    return static_cast<int>(exitCode);
}

// Cuts and resumes arbitrary input. Nothing may crash, and where input is cut must never change the result.

#include "core/profile/build_profile.h"
#include "tests/support/inline_input.h"
#include "tests/support/outline.h"

#include <cstdlib>

using namespace pathlens;

namespace {

std::shared_ptr<const Tape> tapeOrNothing(const std::string& input, const ReadOptions& options)
{
    try {
        return testing::tapeOf(input, options, {.threads = 1});
    } catch (const Error&) {
        return nullptr;
    }
}

QString outcomeOf(const std::shared_ptr<const Tape>& tape)
{
    return tape && tape->rejects().empty() ? testing::outline(*tape, true) : "damaged";
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    const std::string input(data, size);
    const std::size_t pieceBytes = 1 + size % 23;
    const QString whole = outcomeOf(tapeOrNothing(input, {}));
    const auto resumed = tapeOrNothing(input, {.keepGoing = true, .pieceBytes = pieceBytes});
    if (outcomeOf(tapeOrNothing(input, {.pieceBytes = pieceBytes})) != whole || outcomeOf(resumed) != whole)
        std::abort();
    try {
        if (resumed)
            (void)buildProfile(resumed, {}, {.threads = 1});
    } catch (const Error&) {
        return -1;
    }
    return 0;
}

#pragma once

#include "core/base/error.h"

#include <cstdint>
#include <functional>
#include <stop_token>

namespace pathlens {

enum class Stage { Reading, FindingRecords, FindingTypes, Counting, Writing };

/// How far a stage has come, in bytes while reading. A total of 0 means unknown.
struct Progress {
    Stage stage = Stage::Reading;
    std::uint64_t done = 0;
    std::uint64_t total = 0;
};

/// What every long call in the core takes: how to stop it, where to report, and how many cores it may use.
struct Job {
    std::stop_token stop;
    std::function<void(const Progress&)> onProgress; ///< Called from any thread, but never from two at once.
    unsigned threads = 0;                            ///< 0 means every core that the process may use.

    [[nodiscard]] unsigned threadCount() const;

    /// The same job, on one thread if it has so few nodes to visit that starting another would cost more.
    [[nodiscard]] Job forSize(std::size_t nodes) const { return {stop, onProgress, nodes < 20'000 ? 1 : threads}; }

    void throwIfCancelled() const
    {
        if (stop.stop_requested())
            throw Cancelled();
    }

    void report(Stage stage, std::uint64_t done = 0, std::uint64_t total = 0) const
    {
        if (onProgress)
            onProgress({stage, done, total});
    }
};

/// Calls `work(item, worker)` for each item below `count`, on the job's threads, the caller's among them. Items are
/// handed out in order, and `worker` is below `job.threadCount()`. The first exception ends the loop and is rethrown.
void parallelFor(const Job& job, std::size_t count, const std::function<void(std::size_t item, unsigned worker)>& work);

/// The same for many small items: calls `work(first, end, worker)` for ranges of up to `inTask` of them.
void parallelRanges(const Job& job, std::size_t count, std::size_t inTask,
                    const std::function<void(std::size_t first, std::size_t end, unsigned worker)>& work);

} // namespace pathlens

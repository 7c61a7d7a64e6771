#pragma once

#include <functional>

namespace pathlens {

/// Runs a task on another thread, and waits for it when it goes. The task must not throw.
///
/// The threads are kept for later tasks: Linux often leaves a new thread waiting behind its maker for milliseconds,
/// but wakes a sleeping one on a free core. QThreadPool is not used, since TSan cannot see its locks.
class HelperThread {
public:
    explicit HelperThread(std::function<void()> task);
    HelperThread(const HelperThread&) = delete;
    HelperThread& operator=(const HelperThread&) = delete;
    ~HelperThread();

private:
    class Worker;
    struct Pool;
    static Pool& pool();

    Worker* m_worker;
};

} // namespace pathlens

#include "core/base/helper_thread.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

namespace pathlens {

class HelperThread::Worker {
public:
    /// Its first task is nothing, so that it is asleep when the real one comes.
    Worker() : m_task([] {})
    {
        std::thread([this] { serve(); }).detach();
        finish();
    }

    void start(std::function<void()> task)
    {
        std::unique_lock lock(m_mutex);
        m_task = std::move(task);
        lock.unlock();
        m_changed.notify_one();
    }

    void finish()
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [&] { return !m_task; });
    }

private:
    [[noreturn]] void serve()
    {
        for (std::unique_lock lock(m_mutex);; m_changed.notify_one()) {
            m_changed.wait(lock, [&] { return m_task != nullptr; });
            lock.unlock();
            m_task();
            lock.lock();
            m_task = nullptr;
        }
    }

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::function<void()> m_task;
};

struct HelperThread::Pool {
    std::mutex mutex;
    std::deque<Worker> workers;
    std::vector<Worker*> idle;
};

HelperThread::Pool& HelperThread::pool()
{
    // Its threads sleep until the process ends, so it must outlive every static object.
    static Pool* const pool = new Pool;
    return *pool;
}

HelperThread::HelperThread(std::function<void()> task)
{
    Pool& all = pool();
    const std::scoped_lock lock(all.mutex);
    if (all.idle.empty()) {
        all.idle.reserve(all.workers.size() + 1);
        all.idle.push_back(&all.workers.emplace_back());
    }
    m_worker = all.idle.back();
    all.idle.pop_back();
    m_worker->start(std::move(task));
}

HelperThread::~HelperThread()
{
    m_worker->finish();
    const std::scoped_lock lock(pool().mutex);
    pool().idle.push_back(m_worker);
}

} // namespace pathlens

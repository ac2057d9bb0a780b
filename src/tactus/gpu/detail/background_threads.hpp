#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace tactus::gpu {

/// Makes the calls into a device that take too long for a frame. They have threads of their own, started on first
/// need, since the workers' background may be busy with a file for seconds, and its tasks outlive a lost device.
/// Call it from the main thread. Tasks must not throw.
class BackgroundThreads {
public:
    struct Task;

    BackgroundThreads();
    ~BackgroundThreads() { stop(); }

    /// For work of a few milliseconds that a coming frame needs, such as an allocation. A browser does it at once.
    void start_urgent(std::function<void()> work);
    /// For long work, which gives way to the game's threads. A browser starts it in `flush`.
    std::shared_ptr<Task> start(std::function<void()> work);
    /// Returns once the task is done. It runs on this thread if no other has taken it.
    void finish(const std::shared_ptr<Task>& task);
    /// Drops the task if it has not started.
    void cancel(const std::shared_ptr<Task>& task);
    void flush();

    /// While nobody is playing, long work takes every core, at the usual priority. That is how it starts.
    /// Returns what it was before.
    bool set_full_speed(bool full_speed);
    /// Waits for the urgent tasks and for those that have started. Later ones run only in `finish`.
    void stop();

private:
    struct Pool {
        std::size_t most_threads = 1, idle = 0;
        std::vector<std::jthread> threads;
        std::condition_variable wake;
    };

    std::size_t waiting_for(const Pool& pool) const;
    void start_threads(Pool& pool);
    void serve(Pool& pool);

    std::mutex mutex_;
    std::condition_variable finished_;
    std::deque<std::shared_ptr<Task>> urgent_, deferred_;
    bool full_speed_ = true, stopping_ = false;
    /// A thread cannot get its priority back without privileges, so each priority has its own.
    Pool normal_, low_;
};

}  // namespace tactus::gpu

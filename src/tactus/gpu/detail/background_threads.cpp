#include <algorithm>
#include <utility>

#include <tactus/gpu/detail/background_threads.hpp>
#include <tactus/gpu/detail/driver.hpp>
#include <tactus/os/threads.hpp>

namespace tactus::gpu {

struct BackgroundThreads::Task {
    std::function<void()> work;
    bool done = false;
};

BackgroundThreads::BackgroundThreads() {
    const std::size_t cores = std::thread::hardware_concurrency();
    normal_.most_threads = std::clamp<std::size_t>(cores, 1, 12);
    low_.most_threads = std::clamp<std::size_t>(cores / 4, 1, 3);
}

void BackgroundThreads::start_urgent(std::function<void()> work) {
    if (!driver::has_threads || stopping_) return work();
    const std::scoped_lock lock(mutex_);
    urgent_.push_back(std::make_shared<Task>(std::move(work)));
    start_threads(normal_);
}

std::shared_ptr<BackgroundThreads::Task> BackgroundThreads::start(std::function<void()> work) {
    const std::scoped_lock lock(mutex_);
    deferred_.push_back(std::make_shared<Task>(std::move(work)));
    start_threads(full_speed_ ? normal_ : low_);
    return deferred_.back();
}

void BackgroundThreads::finish(const std::shared_ptr<Task>& task) {
    std::unique_lock lock(mutex_);
    if (std::erase(deferred_, task) == 0) return finished_.wait(lock, [&] { return task->done; });
    lock.unlock();
    std::exchange(task->work, nullptr)();
    task->done = true;
}

void BackgroundThreads::cancel(const std::shared_ptr<Task>& task) {
    const std::scoped_lock lock(mutex_);
    if (std::erase(deferred_, task) != 0) task->done = true;
}

void BackgroundThreads::flush() {
    if (driver::has_threads) return;
    while (!deferred_.empty()) finish(std::shared_ptr(deferred_.front()));
}

bool BackgroundThreads::set_full_speed(bool full_speed) {
    if (full_speed == full_speed_) return full_speed;
    const std::scoped_lock lock(mutex_);
    full_speed_ = full_speed;
    start_threads(full_speed ? normal_ : low_);
    return !full_speed;
}

void BackgroundThreads::stop() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    for (Pool* pool : {&normal_, &low_}) {
        pool->wake.notify_all();
        pool->threads.clear();
    }
}

std::size_t BackgroundThreads::waiting_for(const Pool& pool) const {
    const bool normal = &pool == &normal_;
    return (normal ? urgent_.size() : 0) + (normal == full_speed_ && !stopping_ ? deferred_.size() : 0);
}

void BackgroundThreads::start_threads(Pool& pool) {
    if (!driver::has_threads || stopping_) return;
    const std::size_t waiting = waiting_for(pool);
    for (std::size_t woken = 0; woken < std::min(waiting, pool.idle); ++woken) pool.wake.notify_one();
    for (; pool.idle < waiting && pool.threads.size() < pool.most_threads; ++pool.idle) {
        pool.threads.emplace_back([this, &pool] { serve(pool); });
    }
}

void BackgroundThreads::serve(Pool& pool) {
    os::never_preempt_on_waking();
    if (&pool == &low_) os::lower_thread_priority();
    std::unique_lock lock(mutex_);
    for (;;) {
        pool.wake.wait(lock, [&] { return stopping_ || waiting_for(pool) > 0; });
        if (waiting_for(pool) == 0) return;
        auto& queue = &pool == &normal_ && !urgent_.empty() ? urgent_ : deferred_;
        const std::shared_ptr<Task> task = std::move(queue.front());
        queue.pop_front();
        --pool.idle;
        lock.unlock();
        std::exchange(task->work, nullptr)();
        lock.lock();
        ++pool.idle;
        task->done = true;
        finished_.notify_all();
    }
}

}  // namespace tactus::gpu

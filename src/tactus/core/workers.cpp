#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include <tactus/core/workers.hpp>
#include <tactus/os/threads.hpp>

namespace tactus {
namespace {

#ifdef __EMSCRIPTEN__
constexpr bool has_threads = false;
#else
constexpr bool has_threads = true;
#endif

/// One step of a busy wait. Yielding now and then lets the awaited thread run when cores are scarce.
void relax(unsigned& spins) {
    if (++spins % 64 == 0) return std::this_thread::yield();
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

/// The queue is held for a few instructions, which is far less than it costs to put a thread to sleep.
class SpinLock {
public:
    void lock() {
        for (unsigned spins = 0; held_.exchange(true, std::memory_order_acquire);) {
            while (held_.load(std::memory_order_relaxed)) relax(spins);
        }
    }
    void unlock() { held_.store(false, std::memory_order_release); }

private:
    std::atomic<bool> held_{false};
};

class JobQueue {
public:
    JobQueue() { jobs_.reserve(1024); }

    bool empty() const { return size_.load() == 0; }

    void push(Workers::Job job, std::size_t copies) {
        const std::scoped_lock lock(lock_);
        if (jobs_.size() + copies > jobs_.capacity()) drop_taken();
        jobs_.insert(jobs_.end(), copies, job);
        size_.store(jobs_.size() - first_);
    }

    std::optional<Workers::Job> pop() {
        if (empty()) return std::nullopt;
        const std::scoped_lock lock(lock_);
        if (first_ == jobs_.size()) return std::nullopt;
        const Workers::Job job = jobs_[first_++];
        if (first_ == jobs_.size()) drop_taken();
        size_.store(jobs_.size() - first_, std::memory_order_relaxed);
        return job;
    }

    /// Takes back the jobs with this context that no thread has started, and counts them.
    std::size_t revoke(const void* context) {
        const std::scoped_lock lock(lock_);
        drop_taken();
        const std::size_t revoked =
            std::erase_if(jobs_, [&](const Workers::Job& job) { return job.context == context; });
        size_.store(jobs_.size(), std::memory_order_relaxed);
        return revoked;
    }

private:
    void drop_taken() {
        jobs_.erase(jobs_.begin(), jobs_.begin() + static_cast<std::ptrdiff_t>(first_));
        first_ = 0;
    }

    SpinLock lock_;
    std::vector<Workers::Job> jobs_;
    std::size_t first_ = 0;
    alignas(64) std::atomic<std::size_t> size_{0};
};

/// One parallel_for, on its caller's stack. Threads claim shrinking runs of indices.
struct Loop {
    FunctionRef<void(std::size_t)> body;
    std::size_t count, threads;
    std::atomic<std::size_t> next{0}, helpers_done{0};
    SpinLock failure_lock;
    std::exception_ptr failure;
    std::size_t failed_index = 0;

    void work() {
        for (;;) {
            const std::size_t left = count - std::min(count, next.load(std::memory_order_relaxed));
            const std::size_t run = std::max<std::size_t>(1, left / (4 * threads));
            const std::size_t first = next.fetch_add(run, std::memory_order_relaxed);
            if (first >= count) return;
            for (std::size_t index = first; index < std::min(count, first + run); ++index) call(index);
        }
    }

    void call(std::size_t index) {
        try {
            body(index);
        } catch (...) {
            const std::scoped_lock lock(failure_lock);
            if (failure && failed_index < index) return;
            failure = std::current_exception();
            failed_index = index;
        }
    }
};

/// Threads for long tasks, started on first need.
class Background {
public:
    void add(std::function<void()> task, std::size_t most_threads) {
        const std::scoped_lock lock(mutex_);
        tasks_.push_back(std::move(task));
        if (threads_.size() < most_threads) threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
        wake_.notify_one();
    }

    ~Background() {
        for (std::jthread& thread : threads_) thread.request_stop();
    }

private:
    void serve(const std::stop_token& stop) {
        os::never_preempt_on_waking();
        std::unique_lock lock(mutex_);
        while (wake_.wait(lock, stop, [&] { return !tasks_.empty(); }) && !stop.stop_requested()) {
            std::function<void()> task = std::move(tasks_.front());
            tasks_.pop_front();
            lock.unlock();
            task();
            task = nullptr;
            lock.lock();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::deque<std::function<void()>> tasks_;
    std::vector<std::jthread> threads_;
};

}  // namespace

struct Workers::Pool {
    JobQueue queue;
    std::mutex sleep_mutex;
    std::condition_variable wake;
    std::atomic<unsigned> sleepers{0};
    std::atomic<bool> stopping{false};
    std::vector<std::jthread> threads;
    Background background;

    void push(Job job, std::size_t copies) {
        queue.push(job, copies);
        if (sleepers.load() == 0) return;
        // A worker that has counted itself a sleeper holds this mutex until it really sleeps.
        sleep_mutex.lock();
        sleep_mutex.unlock();
        if (copies > 1) {
            wake.notify_all();
        } else {
            wake.notify_one();
        }
    }

    bool run_one() {
        const std::optional<Job> job = queue.pop();
        if (job) job->run(job->context, job->argument);
        return job.has_value();
    }

    void serve() {
        while (!stopping) {
            if (!run_one() && !spin_for_work()) sleep();
        }
    }

    /// Work comes in bursts within a frame, and waking from sleep takes longer than the gaps between them.
    bool spin_for_work() const {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
        for (unsigned spins = 0; queue.empty(); relax(spins)) {
            if (spins % 16 == 0 && std::chrono::steady_clock::now() > deadline) return false;
        }
        return true;
    }

    void sleep() {
        std::unique_lock lock(sleep_mutex);
        ++sleepers;
        wake.wait(lock, [&] { return stopping || !queue.empty(); });
        --sleepers;
    }
};

Workers::Workers(unsigned threads) : pool_(std::make_unique<Pool>()) {
    if (!has_threads) return;
    if (threads == 0) threads = std::thread::hardware_concurrency();
    for (unsigned i = 1; i < threads; ++i) pool_->threads.emplace_back([pool = pool_.get()] { pool->serve(); });
}

Workers::~Workers() {
    const std::scoped_lock lock(pool_->sleep_mutex);
    pool_->stopping = true;
    pool_->wake.notify_all();
}

unsigned Workers::threads() const { return static_cast<unsigned>(pool_->threads.size()) + 1; }

void Workers::parallel_for(std::size_t count, FunctionRef<void(std::size_t)> body) {
    if (count == 0) return;
    const std::size_t helpers = std::min(count - 1, pool_->threads.size());
    Loop loop{body, count, helpers + 1};
    const auto help = [](void* context, std::size_t) {
        Loop& shared = *static_cast<Loop*>(context);
        shared.work();
        shared.helpers_done.fetch_add(1, std::memory_order_release);
    };
    if (helpers > 0) pool_->push({help, &loop}, helpers);
    loop.work();
    const std::size_t started = helpers > 0 ? helpers - pool_->queue.revoke(&loop) : 0;
    for (unsigned spins = 0; loop.helpers_done.load(std::memory_order_acquire) < started;) relax(spins);
    if (loop.failure) std::rethrow_exception(loop.failure);
}

void Workers::submit(Job job) { pool_->push(job, 1); }

void Workers::help_until(FunctionRef<bool()> done) {
    for (unsigned spins = 0; !done();) {
        if (!pool_->run_one()) relax(spins);
    }
}

void Workers::background(std::function<void()> task) {
    if (!has_threads) return task();
    pool_->background.add(std::move(task), std::max(1U, threads() / 4));
}

}  // namespace tactus

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

#include <tactus/core/exceptions.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/core/write_queue.hpp>

namespace tactus {

struct WriteQueue::State {
    struct Write {
        std::filesystem::path file;
        /// Empty once it has started.
        std::function<Result<>()> run;
    };

    std::mutex mutex;
    std::condition_variable finished;
    std::deque<Write> writes;
    std::vector<Failure> failures;
    bool has_task = false;

    void write_until(std::unique_lock<std::mutex>& lock, FunctionRef<bool()> done) {
        while (!done()) {
            if (writes.front().run) {
                write_first(lock);
            } else {
                finished.wait(lock);
            }
        }
    }

    void write_first(std::unique_lock<std::mutex>& lock) {
        const std::filesystem::path file = writes.front().file;
        std::function<Result<>()> run = std::exchange(writes.front().run, nullptr);
        lock.unlock();
        Result<> result;
        try {
            result = run();
        } catch (...) {
            result = fail("{}: {}", file.string(), describe_exception());
        }
        run = nullptr;
        lock.lock();
        if (!result) failures.push_back({file, std::move(result.error())});
        writes.pop_front();
        finished.notify_all();
    }
};

WriteQueue::WriteQueue(Workers& workers) : workers_(workers), state_(std::make_shared<State>()) {}

WriteQueue::~WriteQueue() { wait(); }

void WriteQueue::add(std::filesystem::path file, std::function<Result<>()> write) {
    file = file.lexically_normal();
    std::unique_lock lock(state_->mutex);
    std::deque<State::Write>& writes = state_->writes;
    const auto waits = [&](const State::Write& other) { return other.run && other.file == file; };
    std::function<Result<>()> dropped;
    if (std::ranges::count_if(writes, waits) >= 2) {
        const auto last = std::prev(std::find_if(writes.rbegin(), writes.rend(), waits).base());
        dropped = std::move(last->run);
        writes.erase(last);
    }
    writes.push_back({std::move(file), std::move(write)});
    const bool had_task = std::exchange(state_->has_task, true);
    lock.unlock();
    // What it holds may take milliseconds to free.
    if (dropped) workers_.background([held = std::move(dropped)] {});
    if (had_task) return;
    workers_.background([state = state_] {
        std::unique_lock task_lock(state->mutex);
        state->write_until(task_lock, [&] { return state->writes.empty(); });
        state->has_task = false;
    });
}

void WriteQueue::wait() {
    std::unique_lock lock(state_->mutex);
    state_->write_until(lock, [&] { return state_->writes.empty(); });
}

void WriteQueue::wait(const std::filesystem::path& file) {
    const std::filesystem::path plain = file.lexically_normal();
    std::unique_lock lock(state_->mutex);
    state_->write_until(lock, [&] { return !std::ranges::contains(state_->writes, plain, &State::Write::file); });
}

bool WriteQueue::empty() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->writes.empty();
}

std::vector<std::filesystem::path> WriteQueue::pending() const {
    const std::scoped_lock lock(state_->mutex);
    std::vector<std::filesystem::path> files;
    files.reserve(state_->writes.size());
    for (const State::Write& write : state_->writes) files.push_back(write.file);
    return files;
}

std::vector<WriteQueue::Failure> WriteQueue::take_failures() {
    const std::scoped_lock lock(state_->mutex);
    return std::exchange(state_->failures, {});
}

}  // namespace tactus

#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include <tactus/core/function_ref.hpp>

namespace tactus {

/// The engine's one pool of threads, shared by systems, queries, lanes and physics.
/// A thread that waits for work in it does some of that work meanwhile.
class Workers {
public:
    static constexpr bool open_to_lanes = true;

    /// A short piece of a frame's work. It must not throw.
    struct Job {
        void (*run)(void* context, std::size_t argument);
        void* context;
        std::size_t argument = 0;
    };

    /// `threads` counts the caller, so 1 starts no worker. 0 means one for each core.
    explicit Workers(unsigned threads = 0);
    /// Waits for the background tasks that have started and drops the others.
    ~Workers();

    unsigned threads() const;

    /// Calls `body` for every index below `count` and returns when all are done. It may be nested, and
    /// does not allocate. If bodies throw, the exception of the lowest index is rethrown.
    void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> body);

    /// Queues a job. It runs for certain only while somebody is in `help_until`.
    void submit(Job job);
    /// Runs queued jobs until `done`, which is polled, says to stop.
    void help_until(FunctionRef<bool()> done);

    /// Runs a long task, such as loading a file, on a thread that no frame waits for. It must not throw.
    void background(std::function<void()> task);

private:
    struct Pool;
    std::unique_ptr<Pool> pool_;
};

}  // namespace tactus

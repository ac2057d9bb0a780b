#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include <tactus/core/error.hpp>

namespace tactus {

class Workers;

/// The service that writes files in the background, one at a time and in the order of their adding. The engine logs
/// its failures and sends them as SaveFailed, and waits for it at exit. Any thread may use it, but not a write itself.
class WriteQueue {
public:
    struct Failure {
        std::filesystem::path file;
        Error error;
    };

    /// The workers must outlive it.
    explicit WriteQueue(Workers& workers);
    WriteQueue(const WriteQueue&) = delete;
    ~WriteQueue();

    /// Whether there are frames to keep going. The engine sets it from the end of `setup` to the start of shutting
    /// down, unless the platform has one thread.
    bool in_play = false;

    /// `write` makes the whole of `file`. If two writes of that file are waiting already, the second of them is
    /// dropped, so that saving faster than the disk does not fill the memory.
    void add(std::filesystem::path file, std::function<Result<>()> write);
    /// These block until it is on disk or has failed, and do the work themselves if it has not started.
    void wait();
    void wait(const std::filesystem::path& file);

    bool empty() const;
    /// The files that are waiting or being written.
    std::vector<std::filesystem::path> pending() const;
    /// Those since the last call.
    std::vector<Failure> take_failures();

private:
    struct State;
    Workers& workers_;
    /// Shared with the background task, which may start after the queue has gone.
    std::shared_ptr<State> state_;
};

}  // namespace tactus

#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include <tactus/assets/detail/files.hpp>
#include <tactus/core/clock.hpp>

namespace tactus::detail {

/// Looks at files from a thread of its own, which starts with the first watch. Polling is a call or two for each
/// file, and works on every file system, however an editor saves.
class FileWatcher {
public:
    /// The files of one asset. It fires once, and dropping it ends it.
    struct Watch {
        std::vector<StampedFile> files;
        std::atomic<bool> fired{false};
        /// Whether the last poll found a difference. Waiting for a quiet poll avoids reading half-written files.
        bool settling = false;
    };

    explicit FileWatcher(Duration interval) : interval_(interval) {}
    ~FileWatcher();

    std::shared_ptr<const Watch> watch(std::vector<StampedFile> files);
    /// Whether any watch has fired since the last call.
    bool take_fired() { return any_fired_.exchange(false); }

private:
    void serve();

    Duration interval_;
    std::atomic<bool> any_fired_{false};
    std::mutex mutex_;
    std::condition_variable wake_;
    bool stopping_ = false;
    std::vector<std::weak_ptr<Watch>> added_;
    std::thread thread_;
};

}  // namespace tactus::detail

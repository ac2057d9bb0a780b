#include <utility>

#include <tactus/assets/detail/file_watcher.hpp>

namespace tactus::detail {
namespace {

bool has_settled_on_a_change(FileWatcher::Watch& watch) {
    bool differs = false;
    for (StampedFile& file : watch.files) {
        const FileStamp now = FileStamp::of(file.path);
        differs = std::exchange(file.stamp, now) != now || differs;
    }
    return std::exchange(watch.settling, differs) && !differs;
}

}  // namespace

FileWatcher::~FileWatcher() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    if (thread_.joinable()) thread_.join();
}

std::shared_ptr<const FileWatcher::Watch> FileWatcher::watch(std::vector<StampedFile> files) {
    const auto watch = std::make_shared<Watch>(std::move(files));
    const std::scoped_lock lock(mutex_);
    added_.push_back(watch);
    if (!thread_.joinable()) thread_ = std::thread([this] { serve(); });
    return watch;
}

void FileWatcher::serve() {
    std::vector<std::weak_ptr<Watch>> watches;
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, interval_, [&] { return stopping_; })) {
        watches.insert(watches.end(), added_.begin(), added_.end());
        added_.clear();
        lock.unlock();
        std::erase_if(watches, [&](const std::weak_ptr<Watch>& weak) {
            const std::shared_ptr<Watch> watch = weak.lock();
            if (!watch) return true;
            if (!has_settled_on_a_change(*watch)) return false;
            watch->fired = true;
            any_fired_ = true;
            return true;
        });
        lock.lock();
    }
}

}  // namespace tactus::detail

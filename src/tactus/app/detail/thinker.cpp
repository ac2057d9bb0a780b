#include <atomic>
#include <condition_variable>
#include <exception>
#include <filesystem>
#include <mutex>

#include <tactus/app/detail/thinker.hpp>
#include <tactus/app/detail/user_folders.hpp>
#include <tactus/platform/sensors.hpp>

namespace tactus::detail {
namespace {

using Instant = std::chrono::steady_clock::time_point;
constexpr std::chrono::seconds stall_timeout{2};

/// Empty when there is nowhere to keep one.
std::string profile_path(std::string_view game, std::string_view adapter) {
    const std::filesystem::path cache = cache_folder(game);
    return cache.empty() ? std::string() : (cache / (as_file_name(adapter) + ".costs")).string();
}

}  // namespace

/// What the thread does before each thought. The game's hook or a sensor can block for ever, so this may outlive the
/// engine.
struct Thinker::ThreadWork {
    std::function<void()> hook;
    Sensors sensors;
    Instant next_sensing;

    std::mutex mutex;
    std::condition_variable done;
    /// Null once the engine is shutting down.
    Quality* quality = nullptr;
    std::atomic<Instant> busy_since = Instant::max();
    /// `failure` is set before it, once.
    std::atomic<bool> failed = false;
    std::exception_ptr failure;

    void run() {
        std::unique_lock lock(mutex);
        if (!quality || failed) return;
        const Instant now = std::chrono::steady_clock::now();
        const bool senses = now >= next_sensing && !quality->simulates_sensors();
        busy_since = now;
        lock.unlock();

        std::optional<control::Conditions> conditions;
        try {
            if (hook) hook();
            if (senses) conditions = sensors.poll().conditions;
        } catch (...) {
            failure = std::current_exception();
            failed = true;
        }
        if (senses) next_sensing = now + std::chrono::seconds(1);

        lock.lock();
        if (quality && conditions) quality->governor().sense(*conditions);
        busy_since = Instant::max();
        done.notify_one();
    }
};

Thinker::Thinker(Quality& quality, const Settings& settings, std::string_view adapter, const Log& log)
    : quality_(quality), governor_(quality.governor()), log_(log) {
    // A run that draws nothing would learn that drawing is free.
    if (settings.draws) profile_ = profile_path(settings.name, adapter);
    if (!profile_.empty()) {
        if (const auto loaded = governor_.load_profile(profile_); !loaded)
            log_.note("{}; costs will be learnt afresh", loaded.error());
    }
    governor_.think(0);
    if (settings.inline_governor) return;
    thread_work_ = std::make_shared<ThreadWork>();
    thread_work_->hook = settings.before_thinking;
    thread_work_->quality = &quality;
    thread_.emplace(governor_, [thread_work = thread_work_] { thread_work->run(); });
}

Thinker::~Thinker() {
    if (thread_) {
        std::unique_lock lock(thread_work_->mutex);
        thread_work_->quality = nullptr;
        const auto idle = [this] { return thread_work_->busy_since.load() == Instant::max(); };
        if (!idle() && !thread_work_->done.wait_until(lock, thread_work_->busy_since.load() + stall_timeout, idle))
            thread_->abandon();
    }
    thread_.reset();
    if (profile_.empty() || quality_.has_simulated_times()) return;
    if (const auto saved = governor_.save_profile(profile_); !saved) log_.note("{}", saved.error());
}

void Thinker::update(Duration now) {
    if (thread_) {
        if (thread_work_->failed) std::rethrow_exception(thread_work_->failure);
        const Instant since = thread_work_->busy_since;
        if (told_of_stall_ || since == Instant::max() || std::chrono::steady_clock::now() - since < stall_timeout)
            return;
        told_of_stall_ = true;
        return log_.warning(
            "the governor has stalled in a sensor or in before_thinking; frames go on with its last plan");
    }
    if (now < next_thought_) return;
    governor_.think(to_seconds(now));
    next_thought_ = now + from_seconds(governor_.think_interval_seconds());
}

}  // namespace tactus::detail

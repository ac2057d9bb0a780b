#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include <tactus/control/governor.hpp>
#include <tactus/control/thinking_thread.hpp>

namespace tactus::control {

struct ThinkingThread::State {
    std::mutex mutex;
    std::condition_variable wake;
    bool stopping = false;
    std::atomic<bool> abandoned = false;
    std::thread thread;

    void run(Governor& governor, const std::function<void()>& before_think) {
        using Seconds = std::chrono::duration<double>;
        for (;;) {
            if (before_think) before_think();
            if (abandoned) return;
            const auto now = std::chrono::steady_clock::now();
            governor.think(Seconds(now.time_since_epoch()).count());
            const auto next = now + Seconds(governor.think_interval_seconds());
            std::unique_lock lock(mutex);
            if (wake.wait_until(lock, next, [&] { return stopping; })) return;
        }
    }
};

ThinkingThread::ThinkingThread(Governor& governor, std::function<void()> before_think)
    : state_(std::make_shared<State>()) {
    state_->thread =
        std::thread([state = state_, &governor, hook = std::move(before_think)] { state->run(governor, hook); });
}

void ThinkingThread::abandon() {
    if (!state_->abandoned.exchange(true)) state_->thread.detach();
}

ThinkingThread::~ThinkingThread() {
    if (state_->abandoned) return;
    {
        const std::lock_guard lock(state_->mutex);
        state_->stopping = true;
    }
    state_->wake.notify_one();
    state_->thread.join();
}

}  // namespace tactus::control

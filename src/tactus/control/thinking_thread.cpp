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
    std::thread thread;

    void run(Governor& governor, const std::function<void()>& before_think) {
        using Seconds = std::chrono::duration<double>;
        for (;;) {
            if (before_think) before_think();
            const auto now = std::chrono::steady_clock::now();
            governor.think(Seconds(now.time_since_epoch()).count());
            const auto next = now + Seconds(governor.think_interval_seconds());
            std::unique_lock lock(mutex);
            if (wake.wait_until(lock, next, [&] { return stopping; })) return;
        }
    }
};

ThinkingThread::ThinkingThread(Governor& governor, std::function<void()> before_think)
    : state_(std::make_unique<State>()) {
    state_->thread =
        std::thread([&state = *state_, &governor, hook = std::move(before_think)] { state.run(governor, hook); });
}

ThinkingThread::~ThinkingThread() {
    {
        const std::lock_guard lock(state_->mutex);
        state_->stopping = true;
    }
    state_->wake.notify_one();
    state_->thread.join();
}

}  // namespace tactus::control

#pragma once

#include <functional>
#include <memory>

namespace tactus::control {

class Governor;

/// Runs a governor's thinking side on a thread of its own, at the governor's think rate, for as long as it lives.
class ThinkingThread {
public:
    /// `before_think` runs on that thread. It may block, and may use the thinking side (`sense`, `save_profile`).
    /// It must not throw.
    explicit ThinkingThread(Governor& governor, std::function<void()> before_think = {});
    /// Waits for the thought in progress. The thinking side is then the caller's again.
    ~ThinkingThread();
    ThinkingThread(const ThinkingThread&) = delete;
    ThinkingThread& operator=(const ThinkingThread&) = delete;

    /// For when `before_think` is known to be blocked: the thread is no longer waited for, and will not think again.
    void abandon();

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace tactus::control

#pragma once

#include <atomic>

namespace tactus {

/// Work that runs once: in the background, or on the thread that cannot go on without it, whichever comes first.
class Task {
public:
    virtual ~Task() = default;

    /// Does the work, unless another thread has taken it.
    void try_run() {
        if (taken_.exchange(true)) return;
        run();
        done_ = true;
        done_.notify_all();
    }
    /// Does the work, or waits for the thread that has taken it.
    void run_or_wait() {
        if (done_) return;
        try_run();
        done_.wait(false);
    }
    /// Keeps it from starting, and says whether that was in time. If so, nobody may wait for it afterwards.
    bool cancel() { return !taken_.exchange(true); }
    bool done() const { return done_; }

private:
    /// It must not throw.
    virtual void run() = 0;

    std::atomic<bool> taken_{false}, done_{false};
};

}  // namespace tactus

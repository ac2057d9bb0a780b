#pragma once

#include <latch>
#include <memory>
#include <utility>

#include <tactus/core/workers.hpp>

namespace tactus::tests {

/// Keeps the background thread of a small pool busy, so that a test can see what a call has left to it.
class HeldBackground {
public:
    explicit HeldBackground(Workers& workers) {
        workers.background([gate = gate_] { gate->wait(); });
    }
    HeldBackground(const HeldBackground&) = delete;
    ~HeldBackground() { release(); }

    void release() {
        if (gate_) std::exchange(gate_, nullptr)->count_down();
    }

private:
    std::shared_ptr<std::latch> gate_ = std::make_shared<std::latch>(1);
};

/// Returns once the background thread of a small pool has done all that it has been given.
inline void finish_background(Workers& workers) {
    const auto reached = std::make_shared<std::latch>(1);
    workers.background([reached] { reached->count_down(); });
    reached->wait();
}

}  // namespace tactus::tests

#pragma once

#include <thread>

#include "support/test_driver.hpp"

namespace tactus::tests {

/// While one exists, the driver finishes no pipeline that another thread has asked for.
struct HeldCompiler {
    HeldCompiler() { driver.holds_pipelines = true; }
    HeldCompiler(const HeldCompiler&) = delete;
    HeldCompiler& operator=(const HeldCompiler&) = delete;
    ~HeldCompiler() { driver.holds_pipelines = false; }

    void wait_until_it_holds_one() const {
        while (driver.held_pipelines == 0) std::this_thread::yield();
    }
    /// Those are not held, or the test would hang instead of failing.
    std::int64_t compiled_on_this_thread() const { return driver.main_thread_pipelines - before; }

    TestDriver& driver = TestDriver::install();
    std::int64_t before = driver.main_thread_pipelines;
};

/// A first base, for fixtures whose Gpu must have that driver.
struct OnTestDriver {
    TestDriver& driver = TestDriver::install();
};

}  // namespace tactus::tests

#pragma once

#include <atomic>
#include <cstdint>
#include <limits>

namespace tactus::tests {

/// A Vulkan driver that passes everything on to lavapipe, counts what it holds, and fails when it is told to.
struct TestDriver {
    /// Makes it this process's only driver. Call it before the first Gpu is made.
    static TestDriver& install();

    std::atomic<std::int64_t> memory_bytes = 0;
    /// Buffers, images, views, samplers, pipelines and the like. wgpu takes memory in large blocks, so a leak shows
    /// here long before it shows in the bytes.
    std::atomic<std::int64_t> objects = 0;
    std::atomic<std::int64_t> submissions = 0;

    /// While this is set, pipelines wait in the driver, but for those of the process's main thread, which are counted.
    std::atomic<bool> holds_pipelines = false;
    std::atomic<std::int64_t> held_pipelines = 0, main_thread_pipelines = 0;

    /// An allocation that would pass it fails.
    std::atomic<std::int64_t> memory_limit_bytes = std::numeric_limits<std::int64_t>::max();
    enum class Call { none, create, submit, wait, acquire, present };
    /// The next call of this kind finds the device lost, as do all after it until another device is opened.
    std::atomic<Call> lose_device_in = Call::none;
};

}  // namespace tactus::tests

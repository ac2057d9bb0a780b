// Churns for --length frames, alone or in a match, and exits with 1 if main or GPU memory has grown.
#include <cstdio>

#include <tactus/assets/import/import.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/online/online.hpp>

#include "churn.hpp"
#include "memory.hpp"
#include "support/scratch_folder.hpp"
#include "support/test_engine.hpp"

namespace tactus::tests {
namespace {

/// What --leak keeps, to show that the soak can fail.
struct Leaks {
    explicit Leaks(gpu::Device& /*device*/) {}
    std::vector<gpu::Buffer> buffers;
    std::vector<Bytes> blocks;
};

struct Soak final : App {
    static void configure(Settings& settings) {
        settings = test_settings();
        settings.flags.add_number("--length", "how many frames to churn for", 1e6, 4 * Churn::cycle_frames, 1e9);
        enable_online(settings);
        settings.flags.add_text("--leak", "'main' or 'gpu', on purpose");
    }

    static void bootstrap(Bootstrap& boot) {
        Services& services = boot.services;
        const Log& log = services.provide_default<Log>();
        const std::filesystem::path root = services.provide<ScratchFolder>().path;
        services.provide<Assets>(services.provide<Workers>(boot.settings.threads), log,
                                 AssetSettings{.root = root,
                                               .importers = standard_importers(),
                                               .watch_interval = std::chrono::milliseconds(5),
                                               .linger_updates = 16});
    }

    explicit Soak(const TestDriver& test_driver) : driver(test_driver), watch(test_driver) {}

    void setup(World& world) override {
        frames = static_cast<std::uint64_t>(world.resource<const Settings>().flags.number("--length"));
        leak = world.resource<const Settings>().flags.text("--leak");
        churn.emplace(world);
    }

    void fixed_update(World& /*world*/) override { churn->tick(); }

    void update(World& world) override {
        const Online::Status status = world.resource<Online>().status();
        if (status != Online::Status::offline && status < Online::Status::playing) return;
        churn->update(frame);
        if (frame % 64 == 63) watch.sample(frame * 4 / frames);
        if (++frame == frames) quit(world);
        if (leak.empty()) return;
        gpu::Device& device = world.resource<Gpu>().device();
        Leaks& leaks = device.resident<Leaks>();
        if (leak == "main") leaks.blocks.emplace_back(1024);
        if (leak == "gpu" && frame % 64 == 0)
            leaks.buffers.push_back(device.buffer("leak", WGPUBufferUsage_Vertex, 16));
    }

    void shutdown(World& world) override {
        std::puts(
            text("{} frames, {} submissions to the GPU, {}", frame, driver.submissions.load(), churn->tally()).c_str());
        std::puts(
            text("{} ticks, {} rollbacks", world.resource<Time>().tick, world.resource<Online>().stats().rollbacks)
                .c_str());
        if (frame != frames || !watch.judge() || world.resource<Assets>().errors() != 0) quit(world, 1);
    }

    const TestDriver& driver;
    MemoryWatch watch;
    std::optional<Churn> churn;
    std::uint64_t frame = 0, frames = 0;
    std::string leak;
};

}  // namespace
}  // namespace tactus::tests

int main(int argc, char** argv) {
    using namespace tactus::tests;
    return tactus::launch<Soak>(argc, argv, TestDriver::install());
}

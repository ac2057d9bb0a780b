// A small game in which the fault that --fault names strikes in frame 5.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <thread>

#include <unistd.h>

#include <tactus/gpu/device.hpp>
#include <tactus/gpu/encoders.hpp>
#include <tactus/gpu/frame_graph.hpp>

#include "support/run_program.hpp"
#include "support/test_driver.hpp"
#include "support/test_engine.hpp"

namespace tactus::tests {
namespace {

using namespace std::chrono_literals;
using Call = TestDriver::Call;

constexpr std::uint64_t fault_frame = 5;

[[noreturn]] void throw_fault() { throw std::runtime_error("the injected fault"); }

enum class Step { initialize, prepare, execute, cleanup };
enum class Manner { fails, throws, throws_a_number };

/// An agent whose better level goes wrong in one step.
template <Step FaultyStep, Manner Way>
class Fragile final : public Agent {
    struct Steady final : Lane {
        LaneResult execute(LaneContext&) override { return {}; }
    };
    struct Faulty final : Lane {
        static LaneResult reach(Step step) {
            if (step != FaultyStep) return {};
            if (Way == Manner::throws) throw_fault();
            if (Way == Manner::throws_a_number) throw 7;
            return fail("the injected fault");
        }
        LaneResult initialize(const Services&) override { return reach(Step::initialize); }
        LaneResult prepare(const LaneContext&) override { return reach(Step::prepare); }
        LaneResult execute(LaneContext&) override { return reach(Step::execute); }
        void cleanup() override { reach(Step::cleanup).value(); }
    };
    Offer offer() override {
        constexpr std::array steps{"initialize", "prepare", "execute", "cleanup"};
        return {.name = text("{} {}", steps[std::to_underlying(FaultyStep)], std::to_underlying(Way)),
                .levels = {{&steady_, {.name = "steady"}}, {&faulty_, {.name = "faulty", .quality = 1}}}};
    }
    Steady steady_;
    Faulty faulty_;
};

template <Step... Steps>
void add_fragile_agents(Schedule& schedule) {
    (schedule.add_agent<Fragile<Steps, Manner::fails>>(), ...);
    (schedule.add_agent<Fragile<Steps, Manner::throws>>(), ...);
    (schedule.add_agent<Fragile<Steps, Manner::throws_a_number>>(), ...);
}

/// From another process, as a terminal or a service manager would.
void receive_signal(const char* name) { run_program({"sh", "-c", text("kill -{} {}", name, getpid())}); }

ModelData model_with_large_texture() {
    ModelData model = *make_shape(shapes::cube);
    model.images = {{.width = 4096,
                     .height = 4096,
                     .pixels = Bytes(std::size_t{4096} * 4096 * 4, 200),
                     .space = ColourSpace::linear}};
    model.materials.resize(1);
    model.materials[0].base_colour_texture.image = model.primitives[0].material = 0;
    return model;
}

/// Takes as much on any device, however small its textures.
struct Hoard {
    explicit Hoard(gpu::Device& device) : buffer(device.buffer("hoard", WGPUBufferUsage_Vertex, 200 << 20)) {}
    gpu::Buffer buffer;
};

/// The governor's thread outlives the game when it is stalled, so this is not the game's.
std::atomic<void (*)()> on_governors_thread = nullptr;
std::atomic<bool> stall_is_long = false;

void stall() {
    std::this_thread::sleep_for(2s);
    stall_is_long = true;
    std::this_thread::sleep_for(1h);
}

struct Game final : App {
    static void configure(Settings& settings) {
        settings.software_gpu = true;
        settings.asset_root = "assets";
        settings.before_thinking = [] {
            if (const auto fault = on_governors_thread.load()) fault();
        };
        settings.flags.add_text("--fault", "what goes wrong");
        settings.flags.add_switch("--dry", "hand nothing to the GPU");
        settings.flags.add_switch("--no-timestamps", "time frames by polling from a thread");
    }

    static void bootstrap(Bootstrap& boot) {
        const Flags& flags = boot.settings.flags;
        if (flags.is_given("--dry")) provide_dry_gpu(boot.services);
        if (flags.is_given("--no-timestamps"))
            boot.services.adopt(Gpu::create({.timestamps = false}, boot.services.provide_default<Log>()).value());
    }

    explicit Game(TestDriver& test_driver) : driver(test_driver) {}

    void setup(World& world) override {
        fault = world.resource<const Settings>().flags.text("--fault");
        world.spawn(Camera{}, Transform::at({0, 0, 5}));
        world.spawn(Sun{});
        walker = world.spawn(Simulated{}, Model{"triangle.glb"});
        if (fault == "lanes") {
            add_fragile_agents<Step::initialize, Step::prepare, Step::execute, Step::cleanup>(
                world.resource<Schedule>());
        }
    }

    void fixed_update(World& world) override {
        world.get<Transform>(walker).position.x = static_cast<float>(world.resource<Time>().tick % 7) / 10;
    }

    void update(World& world) override {
        if (frame++ == fault_frame) strike(world);
        if (!awaited) return;
        // These faults show after some real time, which the frames do not wait for.
        std::this_thread::sleep_for(10ms);
        if (awaited()) quit(world);
    }

    void shutdown(World& world) override {
        std::puts("shut down");
        if (fault == "shutdown-throws") throw_fault();
        if (fault == "asset-vanishes")
            std::printf("%d triangles\n", int(world.resource<Assets>().model("triangle.glb")->triangles()));
    }

    void strike(World& world) {
        auto& schedule = world.resource<Schedule>();
        const auto saboteur = [&](const SystemSource& system) -> Entry& { return schedule.add("saboteur", system); };
        const std::map<std::string, Call> losses{{"lost-in-create", Call::create},
                                                 {"lost-in-submit", Call::submit},
                                                 {"lost-in-wait", Call::wait},
                                                 {"lost-in-acquire", Call::acquire},
                                                 {"lost-in-present", Call::present}};
        if (fault == "aborts") std::abort();
        if (fault == "update-throws") throw_fault();
        if (fault == "system-throws") saboteur([] { throw_fault(); });
        if (fault == "system-throws-a-number") saboteur([] { throw 7; });
        if (fault == "tick-throws") saboteur([] { throw_fault(); }).in(phases::tick);
        if (fault == "pass-throws") {
            schedule.insert_after(entries::post, "saboteur", [](World& all) {
                auto& graph = all.resource<Schedule>().deck().write<FrameGraph>();
                graph.render("sabotage").colour(gpu::Target::screen).record([](gpu::RenderEncoder&) { throw_fault(); });
            });
        }
        if (losses.contains(fault)) driver.lose_device_in = losses.at(fault);
        if (fault == "lost-in-create") world.spawn(Model{shapes::cube});
        if (fault.starts_with("memory"))
            driver.memory_limit_bytes = fault == "memory-gone" ? 0 : driver.memory_bytes + (70 << 20);
        if (fault == "memory-hoarded") world.resource<Gpu>().device().resident<Hoard>();
        if (fault == "memory-short" || fault == "memory-gone") {
            world.spawn(Model{world.resource<Assets>().add("large", model_with_large_texture())});
        }
        if (fault == "governor-throws") {
            on_governors_thread = throw_fault;
            awaited = [] { return false; };
        }
        if (fault == "governor-stalls") {
            on_governors_thread = stall;
            awaited = [frames = 0]() mutable { return stall_is_long && ++frames > 10; };
        }
        if (fault == "asset-vanishes") {
            std::filesystem::remove_all(world.resource<Assets>().root());
            awaited = [&world] { return world.resource<Assets>().errors() > 0; };
        }
        if (fault == "INT" || fault == "TERM") receive_signal(fault.c_str());
        if (fault == "signal-twice-at-once") std::raise(SIGTERM), std::raise(SIGTERM);
        while (fault == "stuck") receive_signal("INT"), std::this_thread::sleep_for(300ms);
    }

    TestDriver& driver;
    std::string fault;
    Entity walker;
    std::uint64_t frame = 0;
    std::function<bool()> awaited;
};

}  // namespace
}  // namespace tactus::tests

int main(int argc, char** argv) {
    using namespace tactus::tests;
    return tactus::launch<Game>(argc, argv, TestDriver::install());
}

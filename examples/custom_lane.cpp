// A lane of the game's own, which draws fireflies into the scene. The governor decides how many.
#include <tactus/gpu/device.hpp>
#include <tactus/gpu/encoders.hpp>
#include <tactus/gpu/frame_graph.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/render/scene_targets.hpp>
#include <tactus/render/shader_files.hpp>
#include <tactus/tactus.hpp>
using namespace tactus;

struct FireflyPipeline {
    explicit FireflyPipeline(gpu::Device& device)
        : pipeline(device.pipeline({.shaders = {"fireflies.wgsl"},
                                    .groups = {{gpu::Slot::uniform}},
                                    .topology = WGPUPrimitiveTopology_TriangleStrip,
                                    .colour = SceneTargets::colour_format,
                                    .blend = gpu::Blend::add,
                                    .depth = SceneTargets::depth_format})) {}
    const gpu::Pipeline& pipeline;
};

struct FireflyLane : Lane {
    LaneResult initialize(const Services& services) override {
        services.get<ShaderFiles>().load("fireflies.wgsl");
        gpu = &services.get<Gpu>();
        gpu->device().resident<FireflyPipeline>();
        return {};
    }

    LaneResult execute(LaneContext& context) override {
        const SceneTargets* scene = context.bus.find<SceneTargets>();
        if (!scene) return {};
        const gpu::Pipeline* pipeline = &gpu->device().resident<FireflyPipeline>().pipeline;
        const std::uint32_t count = 500U << (2 * context.level);

        auto fireflies = context.output<FrameGraph>().render("fireflies", context.agent);
        fireflies.colour(scene->colour).depth_test(scene->depth).record([=](gpu::RenderEncoder& pass) {
            pass.set_viewport(scene->size);
            pass.set_pipeline(*pipeline);
            pass.bind(0, {scene->view});
            pass.draw(4, count);
        });
        return {};
    }

    Gpu* gpu = nullptr;
};

struct FireflyAgent : Agent {
    Offer offer() override {
        return {.name = "fireflies",
                .levels = {{&lane, {.name = "few", .quality = 0, .cost = {.gpu_ms = 0.01}}},
                           {&lane, {.name = "many", .quality = 0.05, .cost = {.gpu_ms = 0.04}}},
                           {&lane, {.name = "swarms", .quality = 0.08, .cost = {.gpu_ms = 0.16}}}},
                .after = {entries::render}};
    }

    FireflyLane lane;
};

struct Game : App {
    void setup(World& world) override {
        world.resource<Sky>().intensity = 0.06F;
        world.spawn(Camera{}, Transform::looking_at({0, 1.6F, 9}, {0, 1.5F, 0}));
        world.spawn(Sun{.direction = {-0.5F, -0.4F, 0.6F}, .colour = {0.6F, 0.7F, 1}, .intensity = 0.6F});
        world.spawn(Model{shapes::plane}, Transform{.scale = Vec3(500)}, Material{{0.2F, 0.4F, 0.15F}, 1});
        for (const float x : {-4.0F, -1.0F, 3.0F}) {
            world.spawn(Model{shapes::cone}, Transform{.position = {x, 2, -x}, .scale = {2, 4, 2}},
                        Material{{0.1F, 0.3F, 0.1F}, 1});
        }
        world.resource<Schedule>().add_agent<FireflyAgent>();
    }
};

int main(int argc, char** argv) { return launch<Game>(argc, argv); }

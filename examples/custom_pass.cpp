// A pass of the game's own, which darkens the corners of the finished picture. G prints the frame graph.
#include <tactus/gpu/device.hpp>
#include <tactus/gpu/encoders.hpp>
#include <tactus/gpu/frame_graph.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/render/shader_files.hpp>
#include <tactus/tactus.hpp>
using namespace tactus;

struct Vignette {
    explicit Vignette(gpu::Device& device)
        : pipeline(device.pipeline({.shaders = {"vignette.wgsl"},
                                    .groups = {{gpu::Slot::uniform}},
                                    .colour = device.screen_format(),
                                    .blend = gpu::Blend::over})) {}
    const gpu::Pipeline& pipeline;
};

void add_vignette(World& world) {
    gpu::Device& device = world.resource<Gpu>().device();
    const Vignette* vignette = &device.resident<Vignette>();
    const gpu::BufferRange strength = device.uniform(0.8F);

    FrameGraph& graph = world.resource<Schedule>().deck().write<FrameGraph>();
    graph.render("vignette").colour(gpu::Target::screen).record([=](gpu::RenderEncoder& pass) {
        pass.set_pipeline(vignette->pipeline);
        pass.bind(0, {strength});
        pass.draw(3);
    });
    if (world.resource<Input>().pressed(Key::g) && graph.compile())
        world.resource<Log>().note("\n{}", graph.describe());
}

struct Game : App {
    void setup(World& world) override {
        world.spawn(Camera{}, Transform::looking_at({2, 1.5F, 3}, {0, 0.5F, 0}));
        world.spawn(Sun{});
        world.spawn(Model{shapes::plane}, Transform{.scale = Vec3(500)}, Material{.colour = Vec3(0.4F)});
        world.spawn(Model{shapes::cube}, Transform::at({0, 0.5F, 0}), Material{.colour = {0.8F, 0.2F, 0.05F}});

        world.resource<ShaderFiles>().load("vignette.wgsl");
        world.resource<Gpu>().device().resident<Vignette>();  // Compiles it now, and not in a frame.
        world.resource<Schedule>().insert_after(entries::post, "vignette", add_vignette);
    }
};

int main(int argc, char** argv) { return launch<Game>(argc, argv); }

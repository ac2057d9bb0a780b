#include <cstdio>

#include <CLI/CLI.hpp>

#include "bare.hpp"
#include "common/suite.hpp"
#include "crowd.hpp"
#include "games.hpp"
#include "quality.hpp"
#include "scenes.hpp"

namespace tactus::bench {
namespace {

/// A software adapter gets a small version of each case, which shows that it runs and says nothing about speed.
struct Scale {
    Extent size{1920, 1080};
    int swarm = 100'000, lights = 1024, landscape = 1'000'000, frames = 1000, characters = 1000;
};

void report_frames(Suite& suite, const std::string& name, Rig& rig, int frames, const GameSetup& games) {
    const Rig::Times times = rig.measure(frames);
    suite.add({name + ", p99", "ms", times.frame_p99_ms});
    suite.add({name + ", p50", "ms", times.frame_p50_ms});
    suite.add({name + ", GPU p99", "GPU ms", times.gpu_p99_ms, games.peer_folder.empty() ? "" : "peer",
               peers_figure(games, name, name + ", GPU p99")});
    const RenderStats& stats = rig.world().resource<RenderStats>();
    std::string passes = text(
        "  {} objects, {} triangles, {} in shadow maps, {} lights and {} shaded pixels. GPU ms:", stats.objects_drawn,
        stats.triangles_drawn, stats.shadow_triangles_drawn, stats.lights, stats.pixels_shaded);
    for (const auto& [pass, ms] : times.pass_ms) passes += text(" {} {:.2f},", pass, ms);
    passes.pop_back();
    std::puts(passes.c_str());
}

void compare_lighting(Suite& suite, const Scale& scale, int lights) {
    const std::string name = text("shade {} objects under {} lights with Forward+", scale.swarm, lights);
    if (!suite.wants(name)) return;
    Rig rig(scale.size);
    build_swarm(rig, scale.swarm, lights, suite.seed());
    const auto shading_ms = [&](RenderSettings::Lighting lighting) {
        rig.world().resource<RenderSettings>().lighting = lighting;
        Rig::Times times = rig.measure(std::max(scale.frames / 50, 3));
        return times.pass_ms["light clusters"] + times.pass_ms["lighting"];
    };
    suite.add({name, "GPU ms", shading_ms(RenderSettings::Lighting::forward_plus), "LitForward",
               shading_ms(RenderSettings::Lighting::lit_forward)});
}

void compare_with_bare(Suite& suite, const Scale& scale) {
    const std::string name = text("draw the opaque pass of {} cubes", scale.swarm);
    if (!suite.wants(name)) return;
    Rig rig(scale.size);
    build_cubes(rig, scale.swarm, suite.seed());
    rig.world().resource<RenderSettings>() = {
        .anti_aliasing = RenderSettings::AntiAliasing::edges, .occlusion_culling = false, .wait_for_models = true};
    if (!rig.world().resource<Gpu>().has_timestamps()) return;
    const int frames = std::max(scale.frames / 10, 3);
    const double ours = rig.measure(frames).pass_ms["opaque"];
    const BareResult bare = draw_cubes_bare(rig.world(), frames);
    const auto triangles = static_cast<double>(rig.world().resource<RenderStats>().triangles_drawn);
    if (std::abs(triangles / static_cast<double>(bare.triangles) - 1) > 1e-3) {
        throw std::runtime_error(
            text("the engine drew {} triangles and the bare program {}", triangles, bare.triangles));
    }
    suite.add({name, "GPU ms", ours, "bare WebGPU", bare.pass_ms});
}

/// Two players who look across the courtyard from either side, against each of them alone.
void compare_views(Suite& suite, const Scale& scale) {
    const std::string name = "draw two views of half the window";
    if (!suite.wants(name)) return;
    const std::array places{Transform::looking_at({3, 2.2F, 7.5F}, {-3, 0.5F, -4}),
                            Transform::looking_at({-6, 3, -5}, {8, 0.5F, 3})};
    const auto gpu_ms = [&](std::span<const Transform> cameras) {
        Rig rig(scale.size);
        build_courtyard(rig);
        World& world = rig.world();
        world.despawn(active_camera(world));
        const float width = 1 / static_cast<float>(cameras.size());
        for (float left = 0; const Transform& place : cameras)
            world.spawn(Camera{.area = {std::exchange(left, left + width), 0, width, 1}}, place);
        rig.update = [](World& walked) {
            walked.each([](Transform& place, With<Camera>) { place.position.x += 0.005F; });
        };
        return rig.measure(std::max(scale.frames / 4, 20)).gpu_p50_ms;
    };
    suite.add({name, "GPU ms", gpu_ms(places), "one view", (gpu_ms({&places[0], 1}) + gpu_ms({&places[1], 1})) / 2});
}

void run_render_suite(Suite& suite, GameSetup games, QualitySetup quality) {
    const Log log;
    const auto probe = Gpu::create({}, log);
    if (!probe) throw std::runtime_error(probe.error().message);
    const Scale scale = (*probe)->is_software() ? Scale{{320, 180}, 2000, 64, 20'000, 5, 20} : Scale{};
    std::puts(text("{} at {}x{}", (*probe)->adapter_name(), scale.size.width, scale.size.height).c_str());
    games.size = quality.size = (*probe)->is_software() ? Extent{640, 360} : scale.size;
    games.frames = (*probe)->is_software() ? 60 : 600;

    if (const std::string name = text("draw {} moving objects, {} lights, shadows", scale.swarm, scale.lights);
        suite.wants(name)) {
        Rig rig(scale.size);
        build_swarm(rig, scale.swarm, scale.lights, suite.seed());
        report_frames(suite, name, rig, scale.frames, games);
    }
    if (const std::string name = text("draw a world of {} objects", scale.landscape); suite.wants(name)) {
        Rig rig(scale.size);
        build_landscape(rig, scale.landscape, suite.seed());
        report_frames(suite, name, rig, scale.frames, games);
    }
    if (const std::string name = text("draw {} animated characters, shadows", scale.characters); suite.wants(name)) {
        Rig rig(scale.size);
        build_crowd(rig, scale.characters, suite.seed());
        report_frames(suite, name, rig, scale.frames, games);
        check_crowd(rig, scale.characters);
    }
    for (const int lights : {4, 16, scale.lights}) compare_lighting(suite, scale, lights);
    compare_with_bare(suite, scale);
    compare_views(suite, scale);
    measure_games(suite, games);
    compare_with_reference(suite, quality);
    quality.size = scale.size;
    measure_steps(suite, quality);
    measure_levels(suite, quality);
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) {
    using namespace tactus::bench;
    GameSetup games{.build_folder = std::filesystem::absolute(argv[0]).parent_path() / "../.."};
    QualitySetup quality;
    const auto add_options = [&](CLI::App& command) {
        command.add_option("--peer", games.peer_folder, "The build folder of another version of the engine")
            ->check(CLI::ExistingDirectory);
        command.add_option("--model", quality.models, "A further scene in which to measure quality")
            ->check(CLI::ExistingFile);
        command.add_option("--pictures", quality.pictures, "Keep the pictures that are compared in this folder")
            ->check(CLI::ExistingDirectory);
    };
    return Suite::main(
        argc, argv, "The renderer at its best levels, and what each lower level loses",
        [&](Suite& suite) { run_render_suite(suite, games, quality); }, add_options);
}

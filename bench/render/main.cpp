#include <cstdio>

#include "bare.hpp"
#include "common/suite.hpp"
#include "crowd.hpp"
#include "quality.hpp"
#include "scenes.hpp"

namespace tactus::bench {
namespace {

/// A software adapter gets a small version of each case, which shows that it runs and says nothing about speed.
struct Scale {
    Extent size{1920, 1080};
    int swarm = 100'000, lights = 1024, landscape = 1'000'000, frames = 1000, characters = 1000;
};

void report_frames(Suite& suite, const std::string& name, Rig& rig, int frames) {
    const Rig::Times times = rig.measure(frames);
    suite.add({name + ", p99", "ms", times.frame_p99_ms});
    suite.add({name + ", p50", "ms", times.frame_p50_ms});
    suite.add({name + ", GPU p99", "GPU ms", times.gpu_p99_ms});
    const RenderStats& stats = rig.world().resource<RenderStats>();
    std::string passes = text("  {} objects, {} triangles and {} lights in view. GPU ms:", stats.objects_drawn,
                              stats.triangles_drawn, stats.lights);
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
        return times.pass_ms["light clusters"] + times.pass_ms["depth"] + times.pass_ms["opaque"];
    };
    suite.add({name, "GPU ms", shading_ms(RenderSettings::Lighting::forward_plus), "LitForward",
               shading_ms(RenderSettings::Lighting::lit_forward)});
}

void compare_with_bare(Suite& suite, const Scale& scale) {
    const std::string name = text("draw the opaque pass of {} cubes", scale.swarm);
    if (!suite.wants(name)) return;
    Rig rig(scale.size);
    build_cubes(rig, scale.swarm, suite.seed());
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

void run_render_suite(Suite& suite) {
    const Log log;
    const auto probe = Gpu::create({}, log);
    if (!probe) throw std::runtime_error(probe.error().message);
    const Scale scale = (*probe)->is_software() ? Scale{{320, 180}, 2000, 64, 20'000, 5, 20} : Scale{};
    std::puts(text("{} at {}x{}", (*probe)->adapter_name(), scale.size.width, scale.size.height).c_str());

    if (const std::string name = text("draw {} moving objects, {} lights, shadows", scale.swarm, scale.lights);
        suite.wants(name)) {
        Rig rig(scale.size);
        build_swarm(rig, scale.swarm, scale.lights, suite.seed());
        report_frames(suite, name, rig, scale.frames);
    }
    if (const std::string name = text("draw a world of {} objects", scale.landscape); suite.wants(name)) {
        Rig rig(scale.size);
        build_landscape(rig, scale.landscape, suite.seed());
        report_frames(suite, name, rig, scale.frames);
    }
    if (const std::string name = text("draw {} animated characters, shadows", scale.characters); suite.wants(name)) {
        Rig rig(scale.size);
        build_crowd(rig, scale.characters, suite.seed());
        report_frames(suite, name, rig, scale.frames);
        check_crowd(rig, scale.characters);
    }
    for (const int lights : {4, 16, scale.lights}) compare_lighting(suite, scale, lights);
    compare_with_bare(suite, scale);
    if (suite.wants("quality")) measure_quality(suite, scale.size);
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) {
    return tactus::bench::Suite::main(argc, argv, "The renderer at its best levels, and what each lower level loses",
                                      [](tactus::bench::Suite& suite) { tactus::bench::run_render_suite(suite); });
}

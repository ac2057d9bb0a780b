// The engine's whole path, from the game's update to recorded draws.
#include "cubes.hpp"

#include <algorithm>
#include <fstream>
#include <thread>

#include <malloc.h>
#include <unistd.h>

#include <tactus/gpu/device.hpp>

#include "common/dry_engine.hpp"
#include "ogre/ogre_cubes.hpp"

namespace tactus::bench {
namespace {

struct Drift {
    Vec3 step;
};

/// `still` more cubes stand among the moving ones. If `scattered`, they share their pages too, and the game moves
/// the others by id.
struct Layout {
    std::size_t moving = 0, still = 0;
    bool scattered = false;
};

Contender our_cubes(Layout layout, int frames) {
    const std::shared_ptr<Engine> engine = start_dry_engine(0);
    World& world = engine->world();
    world.spawn(Camera{.field_of_view = field_of_view, .far_plane = far_plane}, Transform::at(eye));
    world.spawn(Sun{});
    const auto moving = std::make_shared<std::vector<Entity>>();
    for (std::size_t i = 0; i < layout.moving; ++i) {
        const Transform start = Transform::at(cube_start(i));
        moving->push_back(layout.scattered ? world.spawn(start, Model{shapes::cube})
                                           : world.spawn(start, Model{shapes::cube}, Drift{cube_step(i)}));
        const std::size_t between = layout.still / layout.moving;
        for (std::size_t j = 0; j < between; ++j)
            world.spawn(Transform::at(cube_start(i * between + j)), Model{shapes::cube});
    }
    auto& schedule = world.resource<Schedule>();
    if (layout.scattered) {
        schedule.add("drift", [moving](World& all) {
            for (std::size_t i = 0; i < moving->size(); ++i) all.get<Transform>((*moving)[i]).position += cube_step(i);
        });
    } else {
        schedule.add("drift", [](const Query<Transform, const Drift>& cubes) {
            cubes.each([](Transform& transform, const Drift& drift) { transform.position += drift.step; });
        });
    }

    const auto run = [=] {
        Gpu& gpu = engine->world().resource<Gpu>();
        const auto before = gpu.device().totals().uploaded_bytes;
        for (int frame = 0; frame < frames; ++frame) engine->tick();
        const bool staged = gpu.device().totals().uploaded_bytes - before >= layout.moving * sizeof(Pose) * frames;
        if (!staged || gpu.commands_recorded() == 0)
            throw std::runtime_error("Tactus did not upload and draw every cube");
    };
    const auto checksum = [=] {
        double sum = 0;
        for (const Entity cube : *moving) sum += cube_checksum(engine->world().get<const Pose>(cube).position());
        return sum;
    };
    return {"Tactus", run, {}, checksum};
}

void all_moving(Suite& suite, OgreCubes& ogre, const std::string& name, std::size_t cubes, int frames) {
    if (!suite.wants(name)) return;
    std::vector<Contender> contenders{our_cubes({cubes}, frames), bare_array_cubes(cubes, frames)};
    const unsigned cores = std::thread::hardware_concurrency();
    for (unsigned workers = 0; workers <= cores; workers = std::max(2U, workers * 2)) {
        const auto [run, checksum] = ogre.add_scene(cubes, workers, frames);
        contenders.push_back({text("Ogre-Next, {} workers", workers), run, {}, checksum});
    }
    const std::vector<double> times = race(contenders, 15);
    const auto best = static_cast<std::size_t>(std::min_element(times.begin() + 2, times.end()) - times.begin());
    const double to_ms = 1e-6 / frames;
    suite.add({name, "ms", times[0] * to_ms, contenders[best].name, times[best] * to_ms});
    suite.add({name + ", against bare arrays", "ms", times[0] * to_ms, contenders[1].name, times[1] * to_ms});
}

double resident_bytes() {
    malloc_trim(0);
    double size = 0, resident = 0;
    std::ifstream("/proc/self/statm") >> size >> resident;
    return resident * getpagesize();
}

void mostly_still(Suite& suite, const std::string& name, bool scattered) {
    if (!suite.wants(name)) return;
    constexpr int frames = 100;
    constexpr std::size_t still = 1'000'000;
    const auto warmed = [&](Layout layout) {
        const double before = resident_bytes();
        Contender contender = our_cubes(layout, frames);
        contender.run();
        return std::pair{contender, resident_bytes() - before};
    };
    // The first engine also loads the driver, which is no part of the comparison.
    const auto first = warmed({1000, 0, scattered});
    const auto [alone, bytes_alone] = warmed({1000, 0, scattered});
    const auto [among, bytes_among] = warmed({1000, still, scattered});
    const std::vector<double> times = race(std::array{among, alone}, 25);
    suite.add({name, "us", times[0] / frames / 1000, "Tactus, the 1,000 alone", times[1] / frames / 1000});
    if (!scattered) suite.add({"hold a drawn object in main memory", "bytes", (bytes_among - bytes_alone) / still});
}

}  // namespace

void measure_cubes(Suite& suite) {
    mostly_still(suite, "move 1,000 among 1,000,000 still", false);
    mostly_still(suite, "move 1,000 by id, one in each page of 1,000,000 still", true);
    OgreCubes ogre;
    all_moving(suite, ogre, "move and draw 10,000 cubes", 10'000, 30);
    all_moving(suite, ogre, "move and draw 100,000 cubes", 100'000, 6);
}

}  // namespace tactus::bench

// Saving and loading a scene of 100,000 entities, through a real file.
#include <filesystem>
#include <random>
#include <thread>

#include "common/dry_engine.hpp"
#include "cubes.hpp"

namespace tactus::bench {
namespace {

void require(const Result<>& result) {
    if (!result) throw std::runtime_error(result.error().message);
}

/// Each has a name, a model, a material, and a transform whose numbers need all their digits. Three in four have a
/// parent, and one in ten a collider.
void fill_scene(World& world, std::uint64_t seed) {
    Random random(seed);
    Entity parent;
    for (int i = 0; i < 100'000; ++i) {
        Transform transform{.position = random.direction() * random.between(0, 500),
                            .scale = Vec3{random.between(0.5F, 2)}};
        transform.rotate(random.direction(), random.between(0, 6));
        const Name name{text("Rock {}", i)};
        const Material material{glm::abs(random.direction())};
        const bool solid = i % 40 < 4;
        const Entity entity = solid ? world.spawn(transform, name, Model{shapes::cube}, material, Collider{})
                                    : world.spawn(transform, name, Model{shapes::cube}, material);
        i % 4 == 0 ? void(parent = entity) : world.add(entity, Parent{parent});
        world.resource<Scenes>().adopt(entity);
    }
}

}  // namespace

void measure_files(Suite& suite) {
    const std::array<std::string, 3> names{"save a scene of 100,000 entities", "load a scene of 100,000 entities",
                                           "switch to a preloaded scene of 100,000 entities"};
    if (std::ranges::none_of(names, [&](const std::string& name) { return suite.wants(name); })) return;
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / text("tactus-{}", std::random_device()());
    std::filesystem::create_directory(folder);
    const std::unique_ptr<Engine> engine = start_dry_engine(0, 60, folder.string());
    Scenes& scenes = engine->world().resource<Scenes>();
    fill_scene(engine->world(), suite.seed());

    const auto load = [&] { require(scenes.open("large.scene")); };
    const auto preload = [&] {
        while (!scenes.preloaded("large.scene")) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    };
    const std::string before = scenes.text().value();
    const std::array<Contender, 3> steps{{{names[0], [&] { require(scenes.save("large.scene")); }},
                                          {names[1], load, [&] { scenes.close(); }},
                                          {names[2], load, preload}}};
    for (const Contender& step : steps) suite.add({step.name, "ms", race({&step, 1}, 3)[0] / 1e6});
    std::filesystem::remove_all(folder);
    if (scenes.text().value() != before) throw std::runtime_error("the scene did not come back as it was saved");
}

}  // namespace tactus::bench

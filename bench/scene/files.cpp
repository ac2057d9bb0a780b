// Saving, loading and switching to a scene of 100,000 entities, through a real file.
#include <filesystem>
#include <random>
#include <thread>

#include <nlohmann/json.hpp>

#include <tactus/scene_files/json/json.hpp>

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

/// Whether scene files still earn a reader and a writer of their own.
void measure_json(Suite& suite, const Scenes& scenes, const std::string& file) {
    const auto compare = [&](const std::string& name, std::function<void()> own, std::function<void()> peer) {
        if (!suite.wants(name)) return;
        const std::array<Contender, 2> sides{{{"Tactus", std::move(own)}, {"nlohmann", std::move(peer)}}};
        const std::vector<double> took = race(sides, 3);
        suite.add({name, "ms", took[0] / 1e6, "nlohmann/json", took[1] / 1e6});
    };
    compare(
        "parse the JSON of a scene of 100,000 entities", [&] { const scene_file::Document parsed(file, "scene"); },
        [&] { const nlohmann::json parsed = nlohmann::json::parse(file); });
    // The peer's tree is only copied, where a writer would have to build it from the components.
    const nlohmann::json tree = nlohmann::json::parse(file);
    compare(
        "write the JSON of a scene of 100,000 entities", [&] { const Result<std::string> written = scenes.text(); },
        [&] { std::ignore = nlohmann::json(tree).dump(2); });
}

}  // namespace

void measure_files(Suite& suite) {
    const std::array<std::string, 12> names{"save a scene of 100,000 entities",
                                            "load a scene of 100,000 entities",
                                            "save_game in play, for a scene of 100,000 entities",
                                            "switch to a preloaded scene of 100,000 entities",
                                            "open a preloaded scene of 100,000 entities",
                                            "close a scene of 100,000 entities",
                                            "the first frame of a scene of 100,000 entities",
                                            "the first tick of a scene of 100,000 entities",
                                            "a blocking save_game, for a scene of 100,000 entities",
                                            "load_game, for a scene of 100,000 entities",
                                            "parse the JSON of a scene of 100,000 entities",
                                            "write the JSON of a scene of 100,000 entities"};
    if (std::ranges::none_of(names, [&](const std::string& name) { return suite.wants(name); })) return;
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / text("tactus-{}", std::random_device()());
    std::filesystem::create_directory(folder);
    Settings settings = dry_settings(0);
    settings.asset_root = settings.user_folder = folder.string();
    const std::unique_ptr<Engine> engine = or_throw(Engine::start(std::move(settings), dry_recipe()));
    Scenes& scenes = engine->world().resource<Scenes>();
    fill_scene(engine->world(), suite.seed());

    const auto load = [&] { require(scenes.open("large.scene")); };
    const auto frame = [&](float speed) {
        engine->world().resource<Time>().set_speed(speed);
        engine->tick();
    };
    const auto loading_screen = [&] {
        frame(1);
        while (!scenes.preloaded("large.scene")) {
            frame(0);
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
    };
    const auto close = [&] { scenes.close(); };
    const auto from_nothing = [&] {
        close();
        loading_screen();
    };
    const auto opened = [&] {
        from_nothing();
        load();
    };
    const auto shown = [&] {
        opened();
        frame(0);
    };
    const std::string before = scenes.text().value();
    const std::array<Contender, 10> steps{
        {{names[0], [&] { require(scenes.save("large.scene", Saving::blocking)); }},
         {names[1], load, close},
         {names[2], [&] { require(scenes.save_game("slot")); }, [&] { require(scenes.wait_for_saves()); }},
         {names[3], load, loading_screen},
         {names[4], load, from_nothing},
         {names[5], close, shown},
         {names[6], [&] { frame(0); }, opened},
         {names[7], [&] { frame(1); }, shown},
         {names[8], [&] { require(scenes.save_game("slot", Saving::blocking)); }},
         {names[9], [&] { require(scenes.load_game("slot")); }}}};
    for (const Contender& step : steps) suite.add({step.name, "ms", race({&step, 1}, 3)[0] / 1e6});
    measure_json(suite, scenes, before);
    std::filesystem::remove_all(folder);
    if (scenes.text().value() != before) throw std::runtime_error("the scene did not come back as it was saved");
}

}  // namespace tactus::bench

// Colliders of a preloaded scene, which are built in the background, and switching levels.
#include <thread>

#include <tactus/assets/assets.hpp>
#include <tactus/assets/shapes.hpp>
#include <tactus/core/files.hpp>
#include <tactus/physics/jolt_backend.hpp>
#include <tactus/scene_files/scene_files_plugin.hpp>
#include <tactus/scene_files/scenes.hpp>

#include "physics_world.hpp"
#include "support/scratch_folder.hpp"

namespace tactus::tests {
namespace {

/// Notes the shapes that it is given ahead of time.
class WatchedBackend final : public physics::Backend {
public:
    explicit WatchedBackend(Workers& workers) : jolt_(workers) {}

    std::unique_ptr<physics::Simulation> create(const PhysicsSettings& settings, physics::Purpose purpose) override {
        return jolt_.create(settings, purpose);
    }
    std::shared_ptr<const void> prepare(const std::shared_ptr<const Shape>& shape, bool dynamic) override {
        prepared.emplace_back(shape);
        return jolt_.prepare(shape, dynamic);
    }

    std::vector<std::weak_ptr<const Shape>> prepared;

private:
    physics::JoltBackend jolt_;
};

struct Level : ScheduledWorld {
    Level() {
        services.provide<PhysicsSettings>(PhysicsSettings{64, 256, 256});
        schedule.add_plugin<ScenePlugin>();
        schedule.add_plugin<SceneFilesPlugin>();
        schedule.add_plugin<PhysicsPlugin>();
        assets.add("ground", *make_shape(shapes::cube));
        write_file(folder / "level.scene", R"({"format": "tactus scene", "version": 1, "entities": [
            {"id": 1, "Transform": {"scale": [9, 1, 9]}, "Collider": {"shape": {"kind": "mesh", "model": "ground"}}},
            {"id": 2, "Transform": {"position": [0.3, 2, 0]}, "Body": {}, "Collider": {"shape": {"kind": "mesh", "model": "shape:cone"}}},
            {"id": 3, "Collider": {}, "Transform": {"position": [20, 0, 0]}}]})");
    }
    void preload() {
        while (!world.resource<Scenes>().preloaded("level.scene")) std::this_thread::yield();
    }
    std::uint64_t play() {
        EXPECT_TRUE(world.resource<Scenes>().open("level.scene"));
        for (int i = 0; i < 60; ++i) frame();
        EXPECT_THAT(log, testing::IsEmpty());
        return world.state_hash();
    }

    ScratchFolder folder;
    Assets& assets = services.provide<Assets>(services.get<Workers>(), services.get<Log>(),
                                              AssetSettings{.root = folder.path, .watch = false});
    WatchedBackend& backend = services.provide<physics::Backend, WatchedBackend>(services.get<Workers>());
};

TEST(PreloadedColliders, AreBuiltBeforeTheSceneOpensAndGiveTheSameSimulation) {
    Level ahead;
    ahead.preload();
    ASSERT_EQ(ahead.backend.prepared.size(), 2U);
    const long holders = ahead.backend.prepared[0].use_count();
    EXPECT_EQ(ahead.play(), Level().play());
    EXPECT_GT(ahead.backend.prepared[0].use_count(), holders) << "the body has the shape that was prepared";
}

TEST(PreloadedColliders, AreNotUsedOnceTheirModelHasBeenReplaced) {
    Level ahead, plain;
    ahead.preload();
    for (Level* level : {&ahead, &plain}) level->assets.add("ground", *make_shape(shapes::sphere));
    const std::uint64_t hash = ahead.play();
    EXPECT_EQ(hash, plain.play());
    EXPECT_NE(hash, Level().play());
}

TEST(ALevelInPlaceOfAnother, HasAllItsBodiesInTheSlotsThatAreUsedAgain) {
    PhysicsWorld scene;
    std::vector<Entity> walls;
    for (const int count : {300, 200, 400, 100, 500}) {
        for (const Entity old : std::exchange(walls, {})) scene.world.despawn(old);
        for (int i = 0; i < count; ++i) walls.push_back(scene.wall({2 * i, 5, 0}, Vec3{1}));
        scene.run(2);
        for (int i = 0; i < count; ++i)
            ASSERT_EQ(scene.physics().cast_ray({2 * i, 9, 0}, {0, -1, 0})->entity, walls[i]);
    }
}

}  // namespace
}  // namespace tactus::tests

#include <tactus/app/simulation_host.hpp>

#include "assets/pack_folder.hpp"
#include "support/test_engine.hpp"

namespace tactus::tests {
namespace {

struct ModelYard : App {
    void setup(World& world) override {
        Animator rising{"rise"};
        rising.root_motion = {.bone = "2"};
        mover = world.spawn(Simulated{}, Model{"figure.gltf"}, rising);
        const Transform lying{.rotation = exact::angle_axis(-1.5F, {1, 0, 0}), .scale = Vec3{20}};
        world.spawn(Model{"figure.gltf"}, lying, Collider::mesh_of());
        world.spawn(Model{"robot.glb"}, Transform::at({3, 0.2F, -3}), Collider::mesh_of());
        for (int i = 0; i < 4; ++i)
            world.spawn(Model{"robot.glb"}, Transform::at({3.1F, 3 + 3 * i, -3}), Collider::convex_of(), Body{});
    }
    Entity mover;
};

TEST(Models, GiveTheSameCollidersAndRootMotionFromTheirSourceAndFromAPack) {
    PackFolder folder;
    folder.write_figure();
    folder.write("robot.glb", read_file(TACTUS_PROGRAMS "/assets/robot.glb"));
    ASSERT_TRUE(folder.cook());
    const auto hash_from = [](const std::filesystem::path& root) {
        const auto host =
            SimulationHost::start({.threads = 1, .asset_root = root.string()}, AppRecipe::of<ModelYard>()).value();
        int contacts = 0;
        while (host->simulation().tick() < 100) {
            host->simulation().step();
            contacts += static_cast<int>(host->world().resource<Physics>().contacts().size());
        }
        EXPECT_GT(contacts, 3);
        EXPECT_GT(glm::length(host->world().get<Transform>(static_cast<ModelYard&>(host->app()).mover).position), 1);
        return host->simulation().hash();
    };
    EXPECT_EQ(hash_from(folder.file), hash_from(folder.root));
}

}  // namespace
}  // namespace tactus::tests

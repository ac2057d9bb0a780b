// A real level, which only the desktop can import.
#ifndef __EMSCRIPTEN__
#include <tactus/assets/assets.hpp>
#include <tactus/assets/import/import.hpp>

#include "seeded.hpp"

namespace tactus::tests {
namespace {

TEST(Walking, ThroughAPublicLevelNeverSinksSticksOrLosesTheFloor) {
    const char* levels = std::getenv("TACTUS_LEVELS");
    if (!levels) GTEST_SKIP() << "TACTUS_LEVELS does not name the folder that has zdm2.glb";
    for (int seed = 0; seed < trials(4); ++seed) {
        Trial trial(3 * seed);
        trial.world.despawn(trial.floor);
        auto& assets = trial.services.provide<Assets>(
            trial.services.get<Workers>(), trial.services.get<Log>(),
            AssetSettings{.root = levels, .importers = standard_importers(), .watch = false});
        const Bounds bounds = assets.wait(assets.model("zdm2.glb")).bounds;
        ASSERT_EQ(assets.errors(), 0);
        trial.world.spawn(Collider::mesh_of("zdm2.glb"));
        const Physics& physics = trial.physics();
        Random& random = trial.random;
        // A little thinner than the character.
        const Shape core = Shape::capsule(0.28F, 1.76F).at({0, 0.9F, 0});
        const auto overlaps = [&](const Shape& shape, Vec3 at) {
            bool found = false;
            physics.overlap(shape, at, [&](Entity) { found = true; }, {.layers = 1});
            return found;
        };

        int walked = 0;
        for (int walkers = 0; walkers < 40;) {
            const Vec3 origin =
                bounds.min + bounds.size() * Vec3{random.between(0, 1), random.between(0, 1), random.between(0, 1)};
            const std::optional<Hit> floor = physics.cast_ray(origin, {0, -1, 0}, 3);
            if (!floor || floor->normal.y < 0.9F || overlaps(Shape::capsule(0.35F, 1.9F), floor->point + Vec3{0, 1, 0}))
                continue;
            ++walkers;
            const Entity hero =
                trial.world.spawn(Transform::at(floor->point + Vec3{0, 0.05F, 0}), Character{.layers = {.is = 2}});
            int ticks_aloft = 0;
            float left_at = 0;
            bool had_floor = false;
            for (int tick = 0; tick < trial.ticks_in(8) && trial.position(hero).y > bounds.min.y; ++tick) {
                if (tick % trial.rate == 0)
                    trial.world.get<Character>(hero).walk =
                        trial.heading(random.between(0, 360), random.between(1.4F, 8));
                const Vec3 before = trial.position(hero);
                trial.tick();
                const Character& character = trial.world.get<Character>(hero);
                const Vec3 now = trial.position(hero), moved = (now - before) * Vec3{1, 0, 1};
                SCOPED_TRACE(text("from {} {} {} to {} {} {}", before.x, before.y, before.z, now.x, now.y, now.z));
                ASSERT_FALSE(overlaps(core, now));
                if (ticks_aloft == 0) left_at = before.y;
                if (character.grounded && ticks_aloft == 0) {
                    ++walked;
                    // With nothing ahead above the height of a step, and a floor there, it goes at its speed.
                    const bool clear = !overlaps(Shape::box({1.4F, 1.9F, 1.4F}), before + Vec3{0, 1.2F, 0});
                    if (clear) {
                        EXPECT_THAT(moved * static_cast<float>(trial.rate), is_near(character.walk, 0.1F));
                    }
                }
                // One that walks off a real drop is right to fall, even if it then crosses the gap or turns back.
                // On an edge, its feet are up to 9 cm below the top from which a step is measured.
                if (!character.grounded && ticks_aloft == 0) {
                    const Vec3 knee{now.x, before.y + 0.3F, now.z};
                    had_floor = physics.cast_ray(knee, {0, -1, 0}, 0.3F + 0.35F - 0.09F, {.layers = 1}).has_value();
                }
                if (character.grounded && ticks_aloft > 0 && tick > trial.rate / 2 && had_floor) {
                    EXPECT_GE(left_at - now.y, 0.2F) << "it left the ground for less than a step down";
                }
                ticks_aloft = character.grounded ? 0 : ticks_aloft + 1;
                ASSERT_LT(ticks_aloft, trial.ticks_in(4));
            }
            trial.world.despawn(hero);
        }
        EXPECT_GT(walked, 40 * trial.ticks_in(5));
    }
}

}  // namespace
}  // namespace tactus::tests
#endif

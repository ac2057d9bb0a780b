// Data flows one way through the renderer's lanes, and what a failed one did is taken back.
#include <tactus/animation/particles.hpp>
#include <tactus/render/scene_targets.hpp>
#include <tactus/render/shader_files.hpp>
#include <tactus/scene/particle_batches.hpp>

#include "animated_stage.hpp"

namespace tactus::tests {
namespace {

using testing::Contains;
using testing::HasSubstr;

template <class Holder>
concept CountsLights = requires(Holder& services) { services.template get<RenderStats>().lights = 1; };

static_assert(CountsLights<Services> && !CountsLights<const Services>, "a lane's counts go through the deck");
static_assert(OpenToLanes<Gpu> && OpenToLanes<ShaderFiles> && OpenToLanes<Assets>, "a lane makes its own resources");

/// Writes an output that one of the engine's lanes writes too. Whichever of them comes second fails.
template <class Output>
class Rival final : public Agent, Lane {
    Offer offer() override { return {.name = "rival", .levels = {{this, {.name = "only"}}}}; }
    LaneResult execute(LaneContext& context) override {
        context.output<Output>() = {};
        return {};
    }
};

struct RenderRoles : AnimatedStage, testing::Test {
    /// The render agent's lane gets as far as its last output, at each of its levels.
    void draw_with_a_failing_lane() {
        schedule.add_agent<Rival<SceneTargets>>().before(entries::render);
        draw();
        gpu.wait_for_frames(0);
        EXPECT_EQ(schedule.completion(entries::render), Completion::failed);
        schedule.remove("rival");
        log.clear();
    }

    void add_red_particle() {
        constexpr Vec4 colour{1, 0, 0, 1};
        world.resource<Particles>().burst({0, 0, 0}, 1,
                                          {.lifetime_seconds = 100,
                                           .velocity = Vec3(0),
                                           .scatter = 0,
                                           .size = 2,
                                           .colour = colour,
                                           .end_colour = colour,
                                           .glow = 1,
                                           .variety = 0});
    }

    void SetUp() override { quality.pin(entries::render, 0); }
};

TEST_F(RenderRoles, AFailedLaneLeavesTheStatsAlone) {
    const RenderStats& stats = world.resource<RenderStats>();
    world.spawn(Model{assets.add("card", card())});
    shoot();
    const RenderStats before = stats;
    ASSERT_EQ(before.objects_drawn, 1U);
    size = {32, 32};
    draw_with_a_failing_lane();
    EXPECT_EQ(stats.pixels_shaded, before.pixels_shaded);
    EXPECT_EQ(stats.objects_drawn, before.objects_drawn);
    shoot();
    EXPECT_EQ(stats.pixels_shaded, before.pixels_shaded / 4);
}

TEST_F(RenderRoles, WhatAFailedLaneWasToLeaveOnTheGpuIsSentAgain) {
    // An earlier particle, so that the next goes up by a pass, and not with all the others.
    world.resource<Particles>().burst({0, 100, 0}, 1, {.lifetime_seconds = 100});
    ASSERT_THAT(shoot().centre(), is_colour(black, 0));
    add_red_particle();
    draw_with_a_failing_lane();
    EXPECT_GT(shoot().centre().r, 200);
}

TEST_F(RenderRoles, AnotherAgentCannotWipeOutTheParticles) {
    schedule.add_agent<Rival<ParticleBatches>>().before(entries::render);
    add_red_particle();
    EXPECT_GT(shoot().centre().r, 200);
    EXPECT_THAT(log, Contains(HasSubstr("ParticleBatches is already written")));
    log.clear();
}

}  // namespace
}  // namespace tactus::tests

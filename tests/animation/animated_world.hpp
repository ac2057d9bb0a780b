#pragma once

#include <gmock/gmock.h>

#include <tactus/animation/animation_plugin.hpp>
#include <tactus/animation/animator.hpp>
#include <tactus/animation/bones.hpp>
#include <tactus/assets/assets.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene/scene_plugin.hpp>

#include "figures.hpp"
#include "support/misuse.hpp"
#include "support/near.hpp"
#include "support/scheduled_world.hpp"

namespace tactus::tests {

/// Stands in for the renderer's Model.
struct Figure {
    std::string path = "strip";
};

/// The strip, with clips that move Root along X (Walk, 1 metre in 1 second; Run, 2 in 0.5), hold it at a height of 4
/// (Float), move both bones along Z (Reach), and turn Root a quarter about Y as it goes 1 along X (Veer).
inline ModelData strip_with_clips() {
    ModelData model = strip();
    add_channel(model, "Walk", root_node, Property::translation, {0, 1}, {0, 0, 0, 1, 0, 0});
    add_channel(model, "Run", root_node, Property::translation, {0, 0.5F}, {0, 0, 0, 2, 0, 0});
    add_channel(model, "Float", root_node, Property::translation, {0}, {0, 4, 0});
    add_channel(model, "Reach", root_node, Property::translation, {0}, {0, 0, 5});
    add_channel(model, "Reach", tip_node, Property::translation, {0}, {0, 1, 2});
    add_channel(model, "Veer", root_node, Property::translation, {0, 1}, {0, 0, 0, 1, 0.5F, 0});
    add_channel(model, "Veer", root_node, Property::rotation, {0, 1}, {0, 0, 0, 1, 0, 0.70710678F, 0, 0.70710678F});
    return model;
}

struct AnimatedWorld : ScheduledWorld {
    explicit AnimatedWorld(unsigned threads = 1, AssetSettings settings = {.watch = false})
        : ScheduledWorld(threads),
          assets(services.provide<Assets>(services.get<Workers>(), services.get<Log>(), std::move(settings))) {
        schedule.add_plugin<ScenePlugin>();
        schedule.add_plugin<AnimationPlugin>([](const World& all, Entity entity) {
            const Figure* figure = all.find<Figure>(entity);
            return figure ? std::string_view(figure->path) : std::string_view();
        });
        schedule.add("game", [this](World&) { each_tick(); }).in(phases::tick);
        time.longest_frame = std::chrono::seconds(100);
        hold_quality(Quality::Preset::max);
        assets.add("strip", strip_with_clips());
    }

    void hold_quality(Quality::Preset preset) {
        quality.set_preset(preset);
        quality.governor().think(to_seconds(clock.now()));
    }
    void pass(double seconds) { frame(from_seconds(seconds)); }
    Animator& animator(Entity entity) { return world.get<Animator>(entity); }
    Vec3 bone(Entity entity, std::string_view name = "Root") const {
        return bone_transform(world, entity, name).value().position();
    }
    /// Where the pose that is drawn has Root, in the model.
    Vec3 drawn_root(Entity entity) const {
        const std::vector<Vec4>& rows = world.get<Deformation>(entity).rows;
        return {rows.at(0).w, rows.at(1).w, rows.at(2).w};
    }

    Assets& assets;
    std::function<void()> each_tick = [] {};
};

inline testing::Matcher<Vec3> is_at(Vec3 wanted, float tolerance = 1e-4F) { return is_near(wanted, tolerance); }

}  // namespace tactus::tests

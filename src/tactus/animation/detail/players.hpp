#pragma once

#include <set>

#include <tactus/animation/animator.hpp>
#include <tactus/animation/detail/rig_library.hpp>
#include <tactus/animation/detail/root_path.hpp>
#include <tactus/animation/detail/stride.hpp>
#include <tactus/ecs/events.hpp>

namespace tactus::animation {

/// Moves every Animator on in time, with its root motion and events. Nothing here adapts.
class Players {
public:
    Players(World& world, AnimationPlugin::ModelOf model_of);

    /// Makes the simulated entities' models ready for a tick.
    void bind();
    /// In a tick the simulated entities, and otherwise the cosmetic ones.
    void advance();

private:
    struct Step {
        Entity entity;
        Animator& animator;
        const Rig& rig;
        Duration length;
        std::uint32_t root = no_index;
    };

    void advance(Step step);
    void advance(const Step& step, unsigned layer_number, Travel& travel);
    static void advance_bones(const Step& step);
    void send_events(const Step& step, const Stride& stride, Duration from, Duration to, bool including_start);
    void move_entity(const Step& step, const Travel& travel);
    std::string_view lasting(std::string_view name);

    World& world_;
    RigLibrary rigs_;
    Events<ClipEvent>& clip_events_;
    Events<ClipFinished>& endings_;
    std::set<std::string, std::less<>> names_;
    /// A tick that looks for what only cosmetic entities have is told so in the log.
    bool ever_simulated_ = false;
    /// No hook tells of what a rollback brings.
    std::uint64_t rollbacks_seen_ = 0;
    bool logged_bad_speed_ = false;
};

}  // namespace tactus::animation

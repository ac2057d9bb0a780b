#include <tactus/animation/animation_plugin.hpp>
#include <tactus/animation/animator.hpp>
#include <tactus/animation/bones.hpp>
#include <tactus/animation/detail/agents.hpp>
#include <tactus/animation/detail/attachments.hpp>
#include <tactus/animation/detail/players.hpp>
#include <tactus/animation/particles.hpp>
#include <tactus/animation/tweens.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/scene/scene_plugin.hpp>

namespace tactus {
namespace {

const Enrolment<Animator, OnBone, Emitter> animation_components;

}  // namespace

void AnimationPlugin::install(World& world) {
    using namespace animation;
    auto& tweens = world.add_resource<Tweens>(world);
    auto& players = world.add_resource<Players>(world, model_of_);
    auto& attachments = world.add_resource<Attachments>(world);

    auto& schedule = world.resource<Schedule>();
    schedule.add_hook(phases::tick, std::string(entries::await_rigs), [&players] { players.bind(); });
    const auto in_tick = [&](std::string_view name, const SystemSource& system) -> Entry& {
        return schedule.add(std::string(name), system).in(phases::tick).priority(-50);
    };
    in_tick(entries::tick_tweens, [&tweens] { tweens.advance(); });
    in_tick(entries::tick_animators, [&players] { players.advance(); }).after(entries::tick_tweens);
    in_tick(entries::tick_attachments, [&attachments] { attachments.follow(); }).after(entries::tick_animators);

    const auto follows = [](std::string_view earlier, Entry& entry) { entry.in(phases::transform).after(earlier); };
    follows(entries::interpolate, schedule.add(std::string(entries::tweens), [&tweens] { tweens.advance(); }));
    follows(entries::tweens, schedule.add(std::string(entries::animators), [&players] { players.advance(); }));
    add_posing(schedule);
    follows(entries::apply_poses,
            schedule.add(std::string(entries::attachments), [&attachments] { attachments.follow(); }));
    add_particles(world);
}

}  // namespace tactus

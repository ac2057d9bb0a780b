#include <tactus/animation/bones.hpp>
#include <tactus/animation/detail/attachments.hpp>
#include <tactus/animation/detail/mix.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/scene/parent.hpp>

namespace tactus::animation {

Attachments::Attachments(World& world)
    : world_(world), changed_(world.watch<OnBone, Parent>()), adopted_(world.watch<Parent, OnBone>()) {
    world.add_hooks<OnBone>(
        {.added = [this](World&, Entity entity) { ever_simulated_ = ever_simulated_ || entity.simulated(); }});
}

void Attachments::follow() {
    const bool in_tick = world_.in_tick();
    if (rollbacks_seen_ != world_.rollbacks()) {
        rollbacks_seen_ = world_.rollbacks();
        ever_simulated_ = ever_simulated_ || world_.count<OnBone, Simulated>() != 0;
    }
    if (in_tick && !ever_simulated_) return;
    world_.each_page<OnBone>([&](const PageView& page) {
        if (page.simulated() == in_tick && page.has<Parent>()) follow(page, RowMask::first(page.size()), !in_tick);
    });
    if (in_tick) return;
    for (Watcher* watcher : {&changed_, &adopted_}) {
        watcher->drain([&](const PageView& page, const RowMask& rows) {
            if (!page.simulated()) follow(page, rows, false);
        });
    }
}

void Attachments::follow(const PageView& page, const RowMask& rows, bool only_if_posed) {
    const Time& time = world_.resource<Time>();
    rows.each([&](std::uint32_t row) {
        const Entity parent = page.column<Parent>()[row].entity;
        const auto* animator = world_.find<const Animator>(parent);
        const auto* binding = world_.find<const RigBinding>(parent);
        if (!animator || !binding || !binding->rig || (only_if_posed && binding->posed_frame != time.frame)) return;
        const OnBone& attached = page.column<OnBone>()[row];
        const std::uint32_t bone = binding->rig->require_bone(attached.bone);
        if (bone == no_index) return;
        Affine placement;
        if (Mix::has_goals(*animator)) {
            placement = page.simulated() ? world_transform(world_, parent) : drawn_transform(world_, parent);
        }
        Mix mix(*animator, *binding->rig, parent.simulated() && !page.simulated() ? time.tick_fraction : 1, placement);
        world_.get<Transform>(page.entities()[row]) =
            Transform::from_affine(mix.socket(bone) * attached.offset.affine());
    });
}

}  // namespace tactus::animation

#include <algorithm>

#include <tactus/audio/detail/listeners.hpp>
#include <tactus/audio/sound.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus::audio {
namespace {

/// A minimap or a rear-view mirror is no player.
bool is_a_players(const ShownView& view, Viewport window) {
    return view.entity && view.camera->background != Camera::Background::transparent && !is_minor(view, window);
}

}  // namespace

void Listeners::follow(const World& world, float seconds) {
    std::size_t count = 0;
    const auto listen_from = [&](const Pose* pose) {
        if (poses_.size() == count) poses_.emplace_back();
        poses_[count++].follow(pose ? *pose : Pose{}, seconds);
    };
    world.each([&](Entity entity, With<Listener>) { listen_from(world.find<Pose>(entity)); });
    if (count == 0) {
        const Entity main = active_camera(world);
        listen_from(world.find<Pose>(main));
        const Viewport window = world.resource<Viewport>();
        list_shown_views(world, window, shown_);
        for (const ShownView& view : shown_) {
            if (view.entity != main && is_a_players(view, window)) listen_from(world.find<Pose>(view.entity));
        }
    }
    poses_.resize(count);
}

const ListenerPose& Listeners::nearest(Vec3 point) const {
    return *std::ranges::min_element(
        poses_, {}, [&](const ListenerPose& pose) { return glm::distance(pose.motion.position(), point); });
}

Vec3 Listeners::relative(Vec3 point) const {
    const Vec3 own = nearest(point).relative(point);
    const float least = glm::length(own);
    if (poses_.size() == 1 || !(least > 0)) return own;
    Vec3 sum{0};
    for (const ListenerPose& pose : poses_) {
        // One that is half as far again has no say.
        const Vec3 heard = pose.relative(point);
        sum += heard * std::max(3 - 2 * glm::length(heard) / least, 0.0F);
    }
    const float length = glm::length(sum);
    return length > 1e-3F * least ? sum * (least / length) : Vec3(0, 0, -least);
}

}  // namespace tactus::audio

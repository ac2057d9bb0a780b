#pragma once

#include <unordered_map>

#include <tactus/ecs/world.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/scene/transform.hpp>

namespace tactus::detail {

/// Keeps each Interpolated in step with its Transform.
class Interpolator {
public:
    explicit Interpolator(World& world);

    /// Takes in the changes since the last call. Those are a tick's if one has run since, so call it before each
    /// tick and after the frame's last.
    void collect();
    Restorer save() { return remember(ticks_seen_); }

    /// How far from its place an entity without a parent is drawn, while a correction of that fades.
    struct Offset {
        Vec3 shift{0};
        Quat turn{1, 0, 0, 0};

        Transform applied_to(const Transform& own) const {
            return {own.position + shift, turn * own.rotation, own.scale};
        }
    };
    /// Whoever changes one also writes to that entity's Interpolated.
    std::unordered_map<Entity, Offset> offsets;

private:
    World& world_;
    const Time& time_;
    Watcher transforms_;
    std::uint64_t ticks_seen_ = 0;
};

}  // namespace tactus::detail

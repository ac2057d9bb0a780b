#pragma once

#include <tactus/frame/random.hpp>

#include "physics_world.hpp"
#include "support/trials.hpp"

namespace tactus::tests {

/// Boxes as one mesh.
inline Shape mesh_of_boxes(const std::vector<Shape>& boxes) {
    Shape mesh{Shape::Kind::mesh};
    for (const Shape& box : boxes) {
        const auto first = static_cast<std::uint32_t>(mesh.points.size());
        for (int bits = 0; bits < 8; ++bits) {
            const Vec3 corner = Vec3(bits & 1, bits >> 1 & 1, bits >> 2) - 0.5F;
            mesh.points.push_back(box.position + box.rotation * (box.size * corner));
        }
        for (const std::uint32_t corner : {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,  //
                                           2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6})
            mesh.indices.push_back(first + corner);
    }
    return mesh;
}

/// One trial of a property. The seed picks the tick rate, the way that the level faces, and what it is built of.
struct Trial : PhysicsWorld {
    explicit Trial(int seed)
        : random(seed), trace(__FILE__, __LINE__, text("seed {}", seed)), kind(seed % 3), rate(rates[seed / 3 % 4]) {
        time.set_tick_rate(rate);
    }

    /// As separate colliders, a compound or a mesh.
    void build(const std::vector<Shape>& boxes) {
        if (kind == 0) {
            for (const Shape& box : boxes) wall(facing * box.position, box.size, facing * box.rotation);
        } else {
            world.spawn(Transform{.rotation = facing},
                        Collider{kind == 1 ? Shape::compound(boxes) : mesh_of_boxes(boxes)});
        }
    }
    void tick() {
        for (const std::uint64_t before = time.tick; time.tick == before;) frame(from_seconds(1.0 / rate));
    }
    void play(float seconds) {
        for (int left = ticks_in(seconds); left > 0; --left) tick();
    }
    int ticks_in(float seconds) const { return static_cast<int>(seconds * static_cast<float>(rate)) + 1; }
    /// In the level's space.
    Vec3 place_of(Entity entity) const { return glm::conjugate(facing) * position(entity); }
    /// A level velocity, at an angle to the level's x.
    Vec3 heading(float degrees, float speed) const {
        return facing * glm::angleAxis(glm::radians(degrees), Vec3{0, 1, 0}) * Vec3{speed, 0, 0};
    }

    static constexpr std::array rates{60, 30, 120, 50};
    Random random;
    testing::ScopedTrace trace;
    int kind, rate;
    Quat facing = glm::angleAxis(random.chance(0.3F) ? 0 : random.between(0, 6.28F), Vec3{0, 1, 0});
};

}  // namespace tactus::tests

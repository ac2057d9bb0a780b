#include <tactus/ecs/state_hash.hpp>
#include <tactus/navigation/detail/part.hpp>

namespace tactus::navigation {

void Part::finish(std::uint64_t content) {
    // The sign of a zero can differ between equal poses.
    for (Vec4& row : to_world.rows) row += 0.0F;
    bounds = (triangles ? triangles->bounds() : Bounds{Vec3{-0.5F}, Vec3{0.5F}}).transformed(to_world);
    const std::array<std::uint64_t, 2> rest{content, static_cast<std::uint64_t>(kind)};
    Hasher hasher;
    hasher.add_bytes(to_world.rows, sizeof to_world.rows);
    hasher.add_bytes(&cost, sizeof cost);
    hasher.add_bytes(rest.data(), sizeof rest);
    digest = hasher.digest();
}

}  // namespace tactus::navigation

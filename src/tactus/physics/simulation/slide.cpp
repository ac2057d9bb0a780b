// Seidel's algorithm: if the best move so far crosses the next barrier, the new best lies on that barrier.
#include <algorithm>
#include <limits>

#include <tactus/physics/simulation/slide.hpp>

namespace tactus::physics::jolt {
namespace {

/// Below this squared sine, two planes count as parallel.
constexpr float parallel = 1e-6F;

/// Negative for a move that crosses it.
float clearance(const Barrier& barrier, Vec3 move) { return glm::dot(barrier.normal, move) + barrier.gap; }
bool crosses(const Barrier& barrier, Vec3 move) { return clearance(barrier, move) < -1e-6F; }

/// From `point`, along a line, to the nearest place that crosses no barrier.
Vec3 slide_on_line(Vec3 point, Vec3 direction, std::span<const Barrier> barriers) {
    float least = std::numeric_limits<float>::lowest(), most = std::numeric_limits<float>::max();
    for (const Barrier& barrier : barriers) {
        const float rate = glm::dot(barrier.normal, direction);
        if (rate * rate < parallel) continue;
        const float limit = -clearance(barrier, point) / rate;
        if (rate > 0) least = std::max(least, limit);
        if (rate < 0) most = std::min(most, limit);
    }
    return point + direction * std::min(std::max(0.0F, least), most);
}

Vec3 slide_on_plane(Vec3 wanted, const Barrier& plane, std::span<const Barrier> barriers) {
    const Vec3 nearest = wanted - plane.normal * clearance(plane, wanted);
    Vec3 move = nearest;
    for (std::size_t i = 0; i < barriers.size(); ++i) {
        const Barrier& barrier = barriers[i];
        if (!crosses(barrier, move)) continue;
        const Vec3 outward = barrier.normal - plane.normal * glm::dot(barrier.normal, plane.normal);
        const float squared_sine = glm::dot(outward, outward);
        if (squared_sine < parallel) continue;
        const Vec3 on_both = nearest - outward * (clearance(barrier, nearest) / squared_sine);
        move = slide_on_line(on_both, glm::normalize(glm::cross(plane.normal, outward)), barriers.first(i));
    }
    return move;
}

}  // namespace

Vec3 slide(Vec3 wanted, std::span<const Barrier> barriers) {
    Vec3 move = wanted;
    for (std::size_t i = 0; i < barriers.size(); ++i) {
        if (crosses(barriers[i], move)) move = slide_on_plane(wanted, barriers[i], barriers.first(i));
    }
    // Standing still crosses nothing, so a longer move than was wanted can only come from rounding.
    return glm::dot(move, move) <= 1.001F * glm::dot(wanted, wanted) ? move : Vec3{0};
}

}  // namespace tactus::physics::jolt

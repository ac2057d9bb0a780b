#include <tactus/core/error.hpp>
#include <tactus/ecs/state_hash.hpp>
#include <tactus/frame/random.hpp>

namespace tactus {

std::uint64_t Random::bits() { return scramble(state_ += golden_step); }

float Random::between(float low, float high) {
    return low + (high - low) * (static_cast<float>(bits() >> 40) / (1 << 24));
}

int Random::integer(int low, int high) {
    if (low > high) misuse("there is no integer from {} to {}", low, high);
    // With 64 bits for at most 2^32 outcomes, the remainder's bias is too small to find.
    const auto outcomes = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(bits() % outcomes));
}

Vec3 Random::direction() {
    for (;;) {
        const Vec3 point{between(-1, 1), between(-1, 1), between(-1, 1)};
        if (const float length = glm::length(point); length > 0.1F && length <= 1) return point / length;
    }
}

}  // namespace tactus

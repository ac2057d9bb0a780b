#include <tactus/physics/simulation/character_crowd.hpp>

namespace tactus::physics::jolt {

void CharacterCrowd::find_neighbours(const std::vector<SimulatedBody>& bodies, std::span<const Slot> slots,
                                     std::span<const float> travels) {
    points_.clear();
    reaches_.clear();
    float widest = 0, sum = 0;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const Vec3 feet = bodies[slots[i]].walker->feet;
        CapsuleSegment& reach = reaches_.emplace_back(bodies[slots[i]].segment_at(feet));
        // It may climb a step, and looks for the ground as far below.
        reach.low -= reach.radius;
        reach.high += reach.radius;
        reach.radius += travels[i];
        points_.emplace_back(feet.x, feet.z);
        widest = std::max(widest, reach.radius);
        sum += reach.radius;
    }
    grid_.build(points_, std::max(2 * sum / static_cast<float>(slots.size()), 0.01F));

    neighbours_.clear();
    indices_.clear();
    first_.assign(1, 0);
    for (std::uint32_t one = 0; one < slots.size(); ++one) {
        const CapsuleSegment& own = reaches_[one];
        grid_.each_near(points_[one], 1.001F * (own.radius + widest), [&](std::uint32_t other, float squared_distance) {
            const CapsuleSegment& theirs = reaches_[other];
            const float radii = own.radius + theirs.radius;
            const bool is_near =
                squared_distance < radii * radii && std::max(own.low - theirs.high, theirs.low - own.high) < radii;
            if (is_near && other != one && bodies[slots[one]].is_stopped_by(bodies[slots[other]])) {
                neighbours_.push_back(slots[other]);
                indices_.push_back(other);
            }
            return true;
        });
        first_.push_back(static_cast<std::uint32_t>(neighbours_.size()));
    }
}

/// Greedy colouring. Being neighbours is mutual, so each need only look at those before it.
void CharacterCrowd::assign_rounds(std::span<const std::uint32_t> moving) {
    for (std::vector<std::uint32_t>& round : rounds_) round.clear();
    round_count_ = 0;
    round_of_.assign(points_.size(), 0);
    barred_for_.assign(points_.size() + 2, ~0U);
    for (const std::uint32_t one : moving) {
        for (std::uint32_t i = first_[one]; i < first_[one + 1]; ++i) barred_for_[round_of_[indices_[i]]] = one;
        std::uint32_t round = 1;
        while (barred_for_[round] == one) ++round;
        round_of_[one] = round;
        round_count_ = std::max<std::size_t>(round_count_, round);
        if (rounds_.size() < round) rounds_.resize(round);
        rounds_[round - 1].push_back(one);
    }
}

}  // namespace tactus::physics::jolt

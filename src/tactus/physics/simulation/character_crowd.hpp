#pragma once

#include <tactus/physics/detail/neighbour_grid.hpp>
#include <tactus/physics/simulation/simulated_body.hpp>

namespace tactus::physics::jolt {

/// Finds which characters can meet in a step, and deals them into rounds in which no two of them do. The characters of
/// a round can then move at once, with the result that they would have one by one.
class CharacterCrowd {
public:
    /// `travels` has how far each of `slots` may move. Below, a character is its index in those.
    void find_neighbours(const std::vector<SimulatedBody>& bodies, std::span<const Slot> slots,
                         std::span<const float> travels);
    std::span<const Slot> neighbours(std::size_t character) const {
        return std::span(neighbours_).subspan(first_[character], first_[character + 1] - first_[character]);
    }

    /// Of those that move, which are in ascending order.
    void assign_rounds(std::span<const std::uint32_t> moving);
    std::size_t rounds() const { return round_count_; }
    std::span<const std::uint32_t> round(std::size_t number) const { return rounds_[number]; }

private:
    NeighbourGrid grid_;
    std::vector<Vec2> points_;
    std::vector<CapsuleSegment> reaches_;
    /// As slots, and as characters.
    std::vector<Slot> neighbours_;
    std::vector<std::uint32_t> indices_, first_;

    std::vector<std::vector<std::uint32_t>> rounds_;
    std::size_t round_count_ = 0;
    /// Each one's round, counted from 1, and for each round the last character that found a neighbour in it.
    std::vector<std::uint32_t> round_of_, barred_for_;
};

}  // namespace tactus::physics::jolt

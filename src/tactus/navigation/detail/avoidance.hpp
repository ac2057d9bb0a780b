#pragma once

#include <tactus/navigation/detail/member.hpp>
#include <tactus/physics/detail/neighbour_grid.hpp>

namespace tactus::navigation {

/// Keeps a crowd apart. An agent first chooses a velocity: it sidesteps those that it would meet, and does not press
/// on any that has the right of way. Overlaps that remain are then worked out of the positions, mostly by whoever
/// lacks that right. Each pass reads only what the one before wrote, so agents can be taken in any order.
class Avoidance {
public:
    static constexpr int separations = 2;

    /// The caller fills these in, with one for each member.
    std::vector<Disc> discs;
    std::vector<Vec2> starts;

    void begin(float seconds);
    void choose(std::uint32_t index, Member& member);
    /// `pass` counts from 0.
    void separate(std::uint32_t index, Member& member, int pass);
    /// After an agent's last pass. Its spot's polygon is then the one that it has moved to.
    Vec2 displacement(std::uint32_t index) const { return ends_[separations % 2][index] - starts[index]; }

private:
    static constexpr std::size_t most_neighbours = 8;

    /// The ones that it may touch in this tick, with the share of an overlap that is this one's to undo.
    struct Contacts {
        struct One {
            std::uint32_t index;
            float share, distance;
        };
        std::array<One, most_neighbours> items;
        std::uint32_t count = 0;
    };
    class Chooser;

    /// On from where it is in `from`, as far as the mesh allows.
    static Vec2 moved(Member& member, Vec2 from, Vec2 by);

    float seconds_ = 0, largest_radius_ = 0;
    physics::NeighbourGrid grid_;
    std::vector<Contacts> contacts_;
    /// Where each would end the tick, after the even and the odd passes.
    std::array<std::vector<Vec2>, 2> ends_;
};

}  // namespace tactus::navigation

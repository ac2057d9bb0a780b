// What a level says to navigation beyond its colliders.
#pragma once

#include <tactus/scene/transform.hpp>

namespace tactus {

/// A box about the entity, in which the floor costs more to cross, or is out of bounds. Where several overlap, the
/// dearest counts. It is scaled with the Transform.
struct NavArea {
    Vec3 size{1};
    /// How many metres of plain floor a metre of it is worth: 1 or more.
    float cost = 4;
    /// Agents keep their radius away from it, as from a wall.
    bool blocked = false;
    /// It counts for agents that are in one of these layers.
    std::uint32_t layers = ~0U;
    TACTUS_FIELDS(NavArea, size, cost, blocked, layers | hint::collision_layers)

    std::string_view fault() const;

    static constexpr bool simulated = true;
    using Needs = Components<Transform>;
};

/// How a stretch of a path is covered.
enum class NavMove : std::uint8_t { walk, jump, ladder };

/// A way that the floor does not give, from the entity's position to another. Each end must be near the mesh: within
/// the agent's height.
struct NavLink {
    /// In the entity's own space.
    Vec3 to{0, 0, 2};
    NavMove move = NavMove::jump;
    bool both_ways = true;
    /// As NavArea has them.
    float cost = 2;
    std::uint32_t layers = ~0U;
    TACTUS_FIELDS(NavLink, to, move, both_ways, cost, layers | hint::collision_layers)

    std::string_view fault() const;

    static constexpr bool simulated = true;
    using Needs = Components<Transform>;
    friend bool operator==(const NavLink&, const NavLink&) = default;
};

}  // namespace tactus

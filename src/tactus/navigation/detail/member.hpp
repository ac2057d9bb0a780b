// What a tick knows of each one in the crowd.
#pragma once

#include <tactus/navigation/detail/mesh.hpp>
#include <tactus/navigation/nav_agent.hpp>

namespace tactus::navigation {

/// What others see of it.
struct Disc {
    enum class Role : std::uint8_t {
        walks,
        /// It is as near to its goal as it gets, and holds its place against those with the same one.
        settled,
        idle,
        /// It makes no way: a Character that is no agent, or an agent on a link.
        obstacle,
    };

    /// The heading is the way that it wants to go, of length 1 or 0.
    Vec2 velocity{0}, heading{0};
    /// From 0 to 1: how ready it is to squeeze past one that comes the other way.
    float squeeze = 0;
    float radius = 0, bottom = 0, top = 0;
    /// The lower has the right of way. It is the distance left, so whoever is nearest to its goal gets on, and gains.
    float rank = 0;
    Vec2 goal{0};
    float distance = 0;
    Layers layers;
    Role role = Role::obstacle;
    std::uint8_t hops = 0;
    /// It is a Character, which nothing can squeeze.
    bool solid = true;
};

struct Member {
    Entity entity;
    /// Null for a Character that is only in the way, which is the `obstacle`.
    NavAgent* agent = nullptr;
    Transform* transform = nullptr;
    Character* character = nullptr;
    const Character* obstacle = nullptr;
    const Mesh* mesh = nullptr;
    bool has_parent = false;

    /// In the world, and the nearest to that on the mesh.
    Vec3 position{0};
    Spot spot;

    bool has_goal = false;
    Vec3 goal{0};
    /// From its middle to the goal.
    float stop_distance = 0;
    bool needs_search = false, is_on_link = false;
    /// The velocity that it would have alone.
    Vec2 wish{0};
    /// The way to turn to, if not zero.
    Vec2 facing{0};

    /// The agent's, within reason. NaN gives 0.
    float speed() const { return agent->speed > 0 ? std::min(agent->speed, 1000.0F) : 0; }
};

/// Moves an agent's progress along its path, and sets its status, its wish, and whether it needs a search. On a link it
/// moves its position too. It touches nothing of any other agent.
void follow_path(Member& member, float seconds);
/// For an agent that has just been given a path to its goal.
void start_path(const Member& member);

}  // namespace tactus::navigation

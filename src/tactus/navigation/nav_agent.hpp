#pragma once

#include <tactus/navigation/nav_mesh.hpp>
#include <tactus/navigation/nav_size.hpp>
#include <tactus/physics/nav_ignored.hpp>

namespace tactus {

/// Makes an entity walk to a point or follow another, around walls and other agents. With a Character it sets that
/// one's `walk`. Without, it moves the Transform over the mesh, which is far cheaper. The position is at its feet.
struct NavAgent {
    enum class Status : std::uint8_t {
        /// It has no goal, and only makes way for others.
        idle,
        /// For its turn to search.
        waiting,
        walking,
        /// `heading_for` says by which.
        on_link,
        arrived,
        /// Others with its goal have taken the room. It goes on when they leave some.
        queued,
        /// It has come as near as the mesh allows, and goes on if a way opens.
        unreachable,
    };

    /// Either may be written at any time. A living target comes before the goal.
    std::optional<Vec3> goal;
    Entity target;
    float speed = 3.5F, acceleration = 20;
    /// How near is near enough. To a target that is an agent or a Character, it is the gap between the two.
    float stop_distance = 0.1F;
    /// It turns its +Z, which is a glTF model's front, the way it goes or to its target, with this half-life in
    /// seconds.
    bool turns = true;
    float turn_lag = 0.06F;
    /// A Character's own size takes its place.
    NavSize size;

    /// Each tick updates these. The distance is what is left of the path.
    Status status = Status::idle;
    Vec3 velocity{0};
    float distance = 0;
    NavPath path;

    /// The engine's notes on how far it has come.
    struct Progress {
        /// The index of the corner that it heads for.
        std::uint32_t corner = 0;
        /// What the path was found for, and how many ticks ago.
        Vec3 goal{0};
        std::uint64_t mesh = 0;
        std::uint32_t age = 0;
        /// It has been pushed out of sight of its corner.
        bool lost = false;
        /// The least distance so far, and the seconds since that last fell.
        float nearest = 0, stalled = 0;
        /// From 0 to 1. It rises in a jam.
        float squeeze = 0;
        /// How much longer its Character edges sideways, which something that the mesh lacks has stopped.
        float edging = 0;
        float link_seconds = 0;
        /// The right of way that it has from those who push it, and through how many others.
        float rank = 0;
        std::uint8_t hops = 0;
        /// How many stand in the way while it is queued.
        std::uint8_t blockers = 0;
        TACTUS_FIELDS(Progress, corner, goal, mesh, age, lost, nearest, stalled, squeeze, edging, link_seconds, rank,
                      hops, blockers)
    } progress;
    TACTUS_FIELDS(NavAgent, goal, target, speed, acceleration, stop_distance, turns, turn_lag, size, status, velocity,
                  distance, path, progress)

    /// These three also bring `status` up to date.
    void go_to(Vec3 point);
    void follow(Entity entity);
    void stop();
    /// Null without a path.
    const NavCorner* heading_for() const {
        return progress.corner < path.corners.size() ? &path.corners[progress.corner] : nullptr;
    }

    static constexpr bool simulated = true;
    using Needs = Components<Transform, NavIgnored>;
};

}  // namespace tactus

#pragma once

#include <tactus/navigation/detail/avoidance.hpp>
#include <tactus/navigation/detail/meshes.hpp>
#include <tactus/navigation/detail/planner.hpp>

namespace tactus::navigation {

/// The resource that moves the agents. All their state is in their components, and it keeps only memory between ticks.
class Crowd {
public:
    Crowd(World& world, Meshes& meshes, const NavSettings& settings);
    Crowd(const Crowd&) = delete;

    void step();

    static constexpr bool transient = true;

private:
    /// Where a target is, and how wide.
    struct TargetShape {
        Entity entity;
        Vec3 position{0};
        float radius = 0;
        bool exists = false;
    };

    /// False if there are no agents.
    bool gather();
    Member* enlist(Entity entity, const Transform& transform, bool has_parent);
    const Mesh* mesh_for(const NavSize& size);
    void find_goal(Member& member);
    /// On the workers, in runs of neighbouring indices.
    template <class Visit>
    void each_member(Visit visit);
    void describe(std::uint32_t index);
    void move(std::uint32_t index);

    World& world_;
    Meshes& meshes_;
    physics::Registry& registry_;
    Workers& workers_;
    std::uint32_t most_searches_;
    float seconds_ = 0;

    std::vector<Member> members_;
    /// Those of this tick, by the sizes as agents have them.
    std::vector<std::pair<NavSize, std::shared_ptr<const Mesh>>> used_meshes_;
    TargetShape last_target_;
    /// For each run of members, those that need a search.
    std::vector<std::vector<std::uint32_t>> needing_paths_by_run_;
    std::vector<std::uint32_t> needing_paths_, children_;
    Planner planner_;
    Avoidance avoidance_;
};

/// Adds the meshes that are in use, or else the default one, and the agents' paths to the DebugLines.
void draw(World& world, Meshes& meshes);

}  // namespace tactus::navigation

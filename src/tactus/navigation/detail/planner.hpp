#pragma once

#include <tactus/core/workers.hpp>
#include <tactus/navigation/detail/member.hpp>

namespace tactus::navigation {

/// Finds paths for as many of the agents that need one as a tick allows. Those with none come first, and then those
/// whose paths are oldest.
class Planner {
public:
    void plan(std::span<Member> members, std::span<const std::uint32_t> needing_paths, std::uint32_t most_searches,
              Workers& workers);

private:
    /// Agents on one island of one mesh, with one goal.
    struct Group {
        const Mesh* mesh = nullptr;
        Vec3 goal{0};
        std::uint32_t island = 0;
        std::vector<Member*> members;
        std::vector<Spot> starts;
    };

    static void serve(Group& group, Workers& workers);

    /// A priority, and then an index.
    std::vector<std::uint64_t> queue_;
    std::vector<Group> groups_;
};

}  // namespace tactus::navigation

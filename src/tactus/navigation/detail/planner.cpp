#include <tactus/navigation/detail/islands.hpp>
#include <tactus/navigation/detail/member.hpp>
#include <tactus/navigation/detail/nearest.hpp>
#include <tactus/navigation/detail/planner.hpp>
#include <tactus/navigation/detail/search.hpp>

namespace tactus::navigation {

void Planner::plan(std::span<Member> members, std::span<const std::uint32_t> needing_paths, std::uint32_t most_searches,
                   Workers& workers) {
    constexpr std::size_t paths_per_search = 16;
    queue_.clear();
    for (const std::uint32_t index : needing_paths) {
        const NavAgent& agent = *members[index].agent;
        const std::uint32_t urgency = agent.progress.age + (agent.status == NavAgent::Status::waiting ? 1U << 31 : 0);
        queue_.push_back(std::uint64_t{~urgency} << 32 | index);
    }
    const auto end =
        queue_.begin() + static_cast<std::ptrdiff_t>(std::min(queue_.size(), paths_per_search * most_searches));
    std::ranges::nth_element(queue_, end);
    std::sort(queue_.begin(), end);

    std::size_t count = 0;
    for (const std::uint64_t entry : std::span(queue_.begin(), end)) {
        Member& member = members[static_cast<std::uint32_t>(entry)];
        const std::uint32_t island = member.mesh->islands().of(member.spot.polygon);
        std::size_t place = 0;
        const auto suits = [&](const Group& group) {
            return group.goal == member.goal && group.mesh == member.mesh && group.island == island;
        };
        while (place < count && !suits(groups_[place])) ++place;
        if (place == most_searches) continue;
        if (place == groups_.size()) groups_.emplace_back();
        Group& group = groups_[place];
        if (place == count) {
            ++count;
            std::tie(group.mesh, group.goal, group.island) = std::tie(member.mesh, member.goal, island);
            group.members.clear();
            group.starts.clear();
        }
        group.members.push_back(&member);
        group.starts.push_back(member.spot);
    }
    workers.parallel_for(count, [&](std::size_t index) { serve(groups_[index], workers); });
}

void Planner::serve(Group& group, Workers& workers) {
    // A search from one start goes for its goal, and takes a fraction of one that spreads.
    constexpr std::size_t most_alone = 2, paths_in_batch = 32;
    const Mesh& mesh = *group.mesh;
    const Spot goal_spot = nearest(mesh, group.goal);
    mesh.searches().with_search([&](Search& search) {
        const auto search_alone = [&](Member* member) {
            search.find_path(mesh, member->spot, group.goal, goal_spot, member->agent->path);
            start_path(*member);
        };
        if (group.members.size() <= most_alone)
            return static_cast<void>(std::ranges::for_each(group.members, search_alone));

        const Spot end = end_for(mesh, group.starts.front().polygon, group.goal, goal_spot);
        const bool reaches = end.polygon == goal_spot.polygon && is_at(mesh, end.point, group.goal);
        search.spread(mesh, end, group.starts);
        workers.parallel_for((group.members.size() + paths_in_batch - 1) / paths_in_batch, [&](std::size_t batch) {
            mesh.searches().with_search([&](Search& helper) {
                for (std::size_t i = batch * paths_in_batch;
                     i < std::min(group.members.size(), (batch + 1) * paths_in_batch); ++i) {
                    Member& member = *group.members[i];
                    if (!search.path_from(mesh, member.spot, helper, member.agent->path.corners)) continue;
                    member.agent->path.reaches_goal = reaches;
                    member.needs_search = false;
                    start_path(member);
                }
            });
        });
        // Those that one-way links cut off take a search each, so they go one in a tick.
        const auto cut_off = std::ranges::find(group.members, true, &Member::needs_search);
        if (cut_off != group.members.end()) search_alone(*cut_off);
    });
}

}  // namespace tactus::navigation

#include <tactus/navigation/detail/crowd.hpp>
#include <tactus/navigation/nav_agent.hpp>
#include <tactus/scene/debug_lines.hpp>

namespace tactus::navigation {
namespace {

/// Clear of the floor.
constexpr Vec3 line_lift{0, 0.04F, 0};

void draw_polygon(const Mesh& mesh, PolygonRef ref, DebugLines& lines) {
    const Polygon& polygon = mesh.polygon(ref);
    const Vec3 colour = polygon.cost > 1 ? Vec3{1, 0.45F, 0.05F} : Vec3{0.05F, 0.75F, 1};
    const auto add = [&](Vec2 from, Vec2 to, Vec3 tint) {
        const int pieces =
            polygon.columns == 0 ? 1 : 1 + static_cast<int>(glm::distance(from, to) / mesh.grid().cell / 2);
        const auto at = [&](int piece) {
            return mesh.spot(ref, glm::mix(from, to, static_cast<float>(piece) / static_cast<float>(pieces))).point +
                   line_lift;
        };
        for (int piece = 0; piece < pieces && from != to; ++piece) lines.add(at(piece), at(piece + 1), tint);
    };
    // Each edge is bright where it is a wall, and faint where it leads on.
    const auto edge = [&](Side side, Vec2 from, Vec2 to) {
        std::vector<std::pair<Vec2, Vec2>> openings;
        const int axis = side <= Side::back ? 0 : 1;
        for (const Portal& portal : mesh.portals(ref)) {
            const bool ascends = portal.left[axis] < portal.right[axis];
            if (portal.side == side)
                openings.emplace_back(ascends ? portal.left : portal.right, ascends ? portal.right : portal.left);
        }
        std::ranges::sort(openings, {}, [axis](const auto& opening) { return opening.first[axis]; });
        for (const auto& [start, end] : openings) {
            add(from, start, colour);
            if (side == Side::back || side == Side::high) add(start, end, colour * 0.2F);
            from = end;
        }
        add(from, to, colour);
    };
    edge(Side::front, {polygon.front_low, polygon.front}, {polygon.front_high, polygon.front});
    edge(Side::back, {polygon.back_low, polygon.back}, {polygon.back_high, polygon.back});
    edge(Side::low, {polygon.front_low, polygon.front}, {polygon.back_low, polygon.back});
    edge(Side::high, {polygon.front_high, polygon.front}, {polygon.back_high, polygon.back});
    for (const Crossing& link : mesh.crossings(ref))
        lines.add(link.from.point + line_lift, link.to.point + line_lift, {1, 0.2F, 1});
}

}  // namespace

void draw(World& world, Meshes& meshes) {
    auto& lines = world.resource<DebugLines>();
    auto& registry = world.resource<physics::Registry>();
    // While time stands still, as in the editor, no tick comes to take in what has moved.
    const bool still = world.resource<Time>().speed() == 0;
    if (still) registry.sync();
    if (still) meshes.refresh_markings();

    std::vector<NavSize> sizes = meshes.sizes();
    world.each([&](const NavAgent& agent, const Character* character, Entity entity) {
        const NavSize size = (character ? NavSize::of(*character) : agent.size).rounded();
        if (!std::ranges::contains(sizes, size)) sizes.push_back(size);
        if (!agent.heading_for() || agent.status == NavAgent::Status::arrived) return;
        Vec3 from = drawn_transform(world, entity).position();
        for (const NavCorner& corner : std::span(agent.path.corners).subspan(agent.progress.corner)) {
            lines.add(from + 2.0F * line_lift, corner.point + 2.0F * line_lift,
                      agent.path.reaches_goal ? Vec3{0.2F, 1, 0.2F} : Vec3{1, 0.1F, 0.1F});
            from = corner.point;
        }
    });
    if (sizes.empty()) sizes.emplace_back();
    for (const NavSize& size : sizes) {
        const std::shared_ptr<const Mesh> mesh = meshes.to_show(size);
        if (mesh) mesh->each_polygon([&](PolygonRef ref) { draw_polygon(*mesh, ref, lines); });
    }
}

}  // namespace tactus::navigation

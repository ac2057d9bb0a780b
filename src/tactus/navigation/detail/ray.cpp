#include <tactus/navigation/detail/ray.hpp>

namespace tactus::navigation {
namespace {

struct Exit {
    /// Of the path.
    float share = 1;
    Side side = Side::front;
    Vec2 normal{0};
};

Exit exit_from(const Polygon& polygon, Vec2 from, Vec2 path) {
    Exit exit;
    const auto consider = [&](Side side, Vec2 on_edge, Vec2 inward) {
        const float closing = -glm::dot(inward, path), room = glm::dot(inward, from - on_edge);
        if (closing > 0 && room < exit.share * closing) exit = {room / closing, side, inward};
    };
    const float depth = polygon.back - polygon.front;
    consider(Side::front, {0, polygon.front}, {0, 1});
    consider(Side::back, {0, polygon.back}, {0, -1});
    consider(Side::low, {polygon.front_low, polygon.front}, {depth, polygon.front_low - polygon.back_low});
    consider(Side::high, {polygon.front_high, polygon.front}, {-depth, polygon.back_high - polygon.front_high});
    return exit;
}

float slack_of(const Mesh& mesh) { return mesh.grid().cell / 64; }

/// The one that the point lies on, of one side or of any.
const Portal* portal_at(const Mesh& mesh, PolygonRef polygon, Vec2 point, std::optional<Side> side, float most_cost) {
    const Portal* found = nullptr;
    float least_miss = slack_of(mesh);
    for (const Portal& portal : mesh.portals(polygon)) {
        if ((side && portal.side != *side) || portal.cost > most_cost) continue;
        const int axis = portal.axis();
        const auto [low, high] = std::minmax(portal.left[axis], portal.right[axis]);
        const float along = std::max(low - point[axis], point[axis] - high);
        const float miss = side ? along : std::max(along, std::abs(point[1 - axis] - portal.left[1 - axis]));
        if (miss >= least_miss) continue;
        least_miss = miss;
        found = &portal;
    }
    return found;
}

}  // namespace

RayEnd cast_ray(const Mesh& mesh, PolygonRef polygon, Vec2 from, Vec2 to, float most_cost) {
    const Vec2 path = to - from;
    const float slack = slack_of(mesh);
    float last_sidestep = -1;
    // A line enters a convex polygon once, so only rounding could take it further than this.
    for (std::uint32_t left = 2 * mesh.polygon_count();; --left) {
        const Polygon& here = mesh.polygon(polygon);
        const Exit exit = exit_from(here, from, path);
        if (exit.normal == Vec2{0}) return {polygon, to};
        const Vec2 point = from + path * std::max(exit.share, 0.0F);
        const Portal* next = portal_at(mesh, polygon, point, exit.side, most_cost);
        // One that runs along a portal may go on in the polygon beside it.
        if (!next && exit.share > last_sidestep) {
            last_sidestep = exit.share;
            next = portal_at(mesh, polygon, point, std::nullopt, most_cost);
        }
        if (!next && squared(to - point) < slack * slack) return {polygon, here.nearest(to)};
        if (!next || left == 0) return {polygon, here.nearest(point), glm::normalize(exit.normal)};
        polygon = next->to;
    }
}

bool can_see(const Mesh& mesh, const Spot& from, Vec3 to, float most_cost) {
    const RayEnd end = cast_ray(mesh, from.polygon, flat(from.point), flat(to), most_cost);
    return end.is_clear() && std::abs(mesh.spot(end.polygon, end.point).point.y - to.y) <= mesh.grid().climb();
}

RayEnd slide(const Mesh& mesh, PolygonRef polygon, Vec2 from, Vec2 to) {
    constexpr int most_edges = 3;
    const Vec2 wanted = to - from;
    RayEnd end = cast_ray(mesh, polygon, from, to);
    for (int edge = 1; edge < most_edges && !end.is_clear(); ++edge) {
        // A little away from the edge, which rounding could otherwise make it meet again.
        const Vec2 rest = to - end.point, along = rest - end.normal * glm::dot(rest, end.normal);
        if (glm::dot(along, wanted) <= 0) break;
        to = end.point + along + end.normal * (mesh.grid().cell / 256);
        end = cast_ray(mesh, end.polygon, end.point, to);
    }
    return end;
}

}  // namespace tactus::navigation

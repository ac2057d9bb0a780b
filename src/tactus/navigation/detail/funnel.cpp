#include <tactus/navigation/detail/funnel.hpp>
#include <tactus/navigation/detail/ray.hpp>

namespace tactus::navigation {
namespace {

bool is_on_border(const Grid& grid, Vec2 point) {
    const Vec2 off = glm::abs(point - glm::floor(point / grid.tile + 0.5F) * grid.tile);
    return std::min(off.x, off.y) < grid.cell / 8;
}

/// The furthest spot from `turn` towards `next`, or nearly, that `from` can see.
Spot last_in_sight(const Mesh& mesh, const Spot& from, Spot turn, const Spot& next) {
    const Vec2 way = flat(next.point - turn.point);
    const auto try_share = [&](float share) {
        const RayEnd further = cast_ray(mesh, turn.polygon, flat(turn.point), flat(turn.point) + way * share, 1);
        const Spot spot = mesh.spot(further.polygon, further.point);
        const bool is_seen = further.is_clear() && can_see(mesh, from, spot.point, 1);
        if (is_seen) turn = spot;
        return is_seen;
    };
    // Most are at a wall, and cannot move at all.
    if (!try_share(1.0F / 16)) return turn;
    for (const float share : {1.0F / 2, 1.0F / 4, 1.0F / 8, 1.0F / 32}) try_share(share);
    return turn;
}

}  // namespace

void Funnel::pull(const Mesh& mesh, const Spot& start, const Spot& end, std::vector<NavCorner>& corners) {
    const auto add = [&](Vec3 point, NavMove move, Entity link) {
        corners.push_back({point, corners.back().distance + glm::distance(corners.back().point, point), move, link});
    };
    const auto walk = [&](std::span<Gate> stretch, const Spot& from, const Spot& to) {
        pull_stretch(mesh, stretch, from, to);
        for (const Spot& turn : std::span(turns_).subspan(1)) add(turn.point, NavMove::walk, {});
    };
    corners.assign(1, {start.point});
    Spot from = start;
    auto first = gates.begin();
    for (auto gate = first; gate != gates.end(); ++gate) {
        const Crossing* crossing = gate->crossing;
        if (!crossing) continue;
        walk({first, gate}, from, gate->reversed ? crossing->to : crossing->from);
        from = gate->reversed ? crossing->from : crossing->to;
        add(from.point, crossing->move, crossing->entity);
        first = gate + 1;
    }
    walk({first, gates.end()}, from, end);
}

void Funnel::pull_stretch(const Mesh& mesh, std::span<Gate> stretch, const Spot& start, const Spot& end) {
    // Just inside the mesh, so that a ray from one corner to the next is clear.
    const float most_inset = mesh.grid().cell / 16;
    for (Gate& gate : stretch) {
        const Vec2 inset = glm::clamp((gate.right - gate.left) / 4.0F, -most_inset, most_inset);
        gate.left += inset;
        gate.right -= inset;
    }

    turns_.assign(1, start);
    // A corridor through open floor can turn where nothing is in the way, on the border of a tile.
    const auto turn_at = [&](const Spot& turn) {
        while (turns_.size() > 1 && is_on_border(mesh.grid(), flat(turns_.back().point))) {
            const Spot& before = turns_[turns_.size() - 2];
            if (!can_see(mesh, before, turn.point, 1)) {
                turns_.back() = last_in_sight(mesh, before, turns_.back(), turn);
                break;
            }
            turns_.pop_back();
        }
        turns_.push_back(turn);
    };
    Vec2 apex = flat(start.point), left = apex, right = apex;
    std::size_t left_gate = 0, right_gate = 0;
    for (std::size_t i = 0; i <= stretch.size(); ++i) {
        const Gate gate = i < stretch.size() ? stretch[i] : Gate{flat(end.point), flat(end.point)};
        const bool past_left = cross(left - apex, gate.right - apex) > 0;
        if (past_left || cross(right - apex, gate.left - apex) < 0) {
            apex = left = right = past_left ? left : right;
            i = left_gate = right_gate = past_left ? left_gate : right_gate;
            turn_at(mesh.spot(stretch[i].into, apex));
            continue;
        }
        if (cross(left - apex, gate.left - apex) <= 0) {
            left = gate.left;
            left_gate = i;
        }
        if (cross(right - apex, gate.right - apex) >= 0) {
            right = gate.right;
            right_gate = i;
        }
    }
    turn_at(end);
}

}  // namespace tactus::navigation

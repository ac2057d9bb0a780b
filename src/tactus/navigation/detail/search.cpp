#include <tactus/navigation/detail/islands.hpp>
#include <tactus/navigation/detail/nearest.hpp>
#include <tactus/navigation/detail/search.hpp>

namespace tactus::navigation {
namespace {

/// Weighted A*: overrating the way that is left spares the search most of the detours that are nearly as short. It
/// makes paths about 0.2% longer.
constexpr float heuristic_weight = 1.05F;

/// Where the shortest way from `from` to the goal touches the portal. With no goal, it is the nearest point.
[[gnu::always_inline]] inline Vec2 best_on(const Portal& portal, Vec2 from, const Vec2* goal) {
    const bool along_x = portal.axis() == 0;
    const auto turned = [along_x](Vec2 point) { return along_x ? point : Vec2{point.y, point.x}; };
    const Vec2 one = turned(portal.left), other = turned(portal.right), start = turned(from);
    float along = start.x;
    if (goal) {
        const Vec2 end = turned(*goal);
        const float before = std::abs(start.y - one.y), beyond = std::abs(end.y - one.y);
        if (before > 0) along += (end.x - start.x) * before / (before + beyond);
    }
    return turned({std::min(std::max(along, std::min(one.x, other.x)), std::max(one.x, other.x)), one.y});
}

}  // namespace

void Search::begin(const Mesh& mesh, const Spot& start) {
    if (search_ == ~0U) {
        nodes_.clear();
        search_ = 0;
    }
    ++search_;
    if (nodes_.size() < mesh.polygon_count()) nodes_.resize(mesh.polygon_count());
    open_.clear();
    closed_.clear();
    origin_ = start;
    end_ = no_polygon;
    const Vec2 root = flat(start.point);
    nodes_[mesh.number(start.polygon)] = {root, root, root, 0, 0, no_polygon, 0, search_};
    next_ = {0, start.polygon};
}

[[gnu::always_inline]] inline void Search::offer(Node& known, PolygonRef polygon, const Node& node) {
    if (known.search == search_ && (known.closed || known.estimate <= node.estimate)) return;
    known = node;
    Open entry{node.estimate, polygon};
    if (next_.polygon == no_polygon || entry.estimate < next_.estimate) std::swap(entry, next_);
    if (entry.polygon == no_polygon) return;
    std::size_t place = open_.size();
    open_.emplace_back();
    for (; place > 0 && open_[(place - 1) / 2].estimate > entry.estimate; place = (place - 1) / 2)
        open_[place] = open_[(place - 1) / 2];
    open_[place] = entry;
}

PolygonRef Search::close_next(const Mesh& mesh) {
    while (next_.polygon != no_polygon || !open_.empty()) {
        Open entry = std::exchange(next_, {});
        PolygonRef polygon = entry.polygon;
        if (polygon == no_polygon || (!open_.empty() && open_.front().estimate < entry.estimate)) {
            polygon = open_.front().polygon;
            if (entry.polygon == no_polygon) {
                entry = open_.back();
                open_.pop_back();
            }
            replace_least(entry);
        }
        Node& node = nodes_[mesh.number(polygon)];
        if (node.closed) continue;
        node.closed = true;
        closed_.push_back(polygon);
        return polygon;
    }
    return no_polygon;
}

void Search::replace_least(Open entry) {
    const std::size_t size = open_.size();
    std::size_t place = 0;
    for (std::size_t child = 1; child < size; child = 2 * place + 1) {
        child += open_[std::min(child + 1, size - 1)].estimate < open_[child].estimate ? 1 : 0;
        if (open_[child].estimate >= entry.estimate) break;
        open_[place] = open_[child];
        place = child;
    }
    if (size != 0) open_[place] = entry;
}

bool Search::is_closed(const Mesh& mesh, PolygonRef polygon) const {
    const Node& node = nodes_[mesh.number(polygon)];
    return node.search == search_ && node.closed;
}

void Search::expand(const Mesh& mesh, PolygonRef polygon, const Vec2* goal) {
    const Node here = nodes_[mesh.number(polygon)];
    const float rate = mesh.polygon(polygon).cost;
    const auto rest_from = [goal](Vec2 point) { return goal ? heuristic_weight * glm::distance(point, *goal) : 0; };
    // The corner of the cone that hides a point from the root, or else the root.
    const auto corner_before = [](const Node& node, Vec2 point) {
        if (cross(node.left - node.root, point - node.root) > 0) return node.left;
        return cross(node.right - node.root, point - node.root) < 0 ? node.right : node.root;
    };

    const std::span<const Portal> portals = mesh.portals(polygon);
    for (std::uint32_t i = 0; i < portals.size(); ++i) {
        const Portal& portal = portals[i];
        if (portal.to == here.parent) continue;
        // A dead end leads only to itself.
        if (end_ != no_polygon && portal.to != end_ && mesh.portals(portal.to).size() == 1 &&
            !mesh.has_links_near(portal.to))
            continue;
        Node& known = nodes_[mesh.number(portal.to)];
        if (known.search == search_ && (known.closed || known.estimate <= here.estimate)) continue;
        Node next{here.root, portal.left, portal.right, here.cost, 0, polygon, i, search_};
        const Vec2 to_left = here.left - here.root, to_right = here.right - here.root;
        const bool past_left = cross(to_left, portal.right - here.root) > 0;
        if (past_left || cross(to_right, portal.left - here.root) < 0) {
            next.root = past_left ? here.left : here.right;
            next.cost += rate * glm::distance(here.root, next.root);
        } else {
            if (cross(to_left, portal.left - here.root) > 0) next.left = here.left;
            if (cross(to_right, portal.right - here.root) < 0) next.right = here.right;
        }

        Vec2 point = best_on(portal, next.root, goal);
        const bool is_narrowed = next.left != portal.left || next.right != portal.right;
        const Vec2 corner = is_narrowed ? corner_before(next, point) : next.root;
        float cost = next.cost;
        if (corner != next.root) {
            point = best_on(portal, corner, goal);
            cost += rate * glm::distance(next.root, corner);
        }
        cost += rate * glm::distance(corner, point);
        next.estimate = cost + rest_from(point);
        if (portal.cost != rate) {
            next.root = next.left = next.right = point;
            next.cost = cost;
        }
        offer(known, portal.to, next);
    }

    const std::span<const Crossing> crossings = mesh.crossings(polygon, !goal);
    for (std::uint32_t i = 0; i < crossings.size(); ++i) {
        const Vec2 from = flat(crossings[i].from.point), to = flat(crossings[i].to.point),
                   corner = corner_before(here, from);
        const float cost =
            here.cost + rate * (glm::distance(here.root, corner) + glm::distance(corner, from)) + crossings[i].cost;
        offer(nodes_[mesh.number(crossings[i].to.polygon)], crossings[i].to.polygon,
              {to, to, to, cost, cost + rest_from(to), polygon, i, search_, true});
    }
}

void Search::trace(const Mesh& mesh, PolygonRef polygon, bool reversed, std::vector<Gate>& gates) const {
    gates.clear();
    for (const Node* node = &nodes_[mesh.number(polygon)]; node->parent != no_polygon;
         node = &nodes_[mesh.number(polygon)]) {
        if (node->by_link) {
            gates.push_back({.crossing = &mesh.crossings(node->parent, reversed)[node->way_in], .reversed = reversed});
        } else {
            const Portal& portal = mesh.portals(node->parent)[node->way_in];
            gates.push_back(reversed ? Gate{portal.right, portal.left, node->parent}
                                     : Gate{portal.left, portal.right, polygon});
        }
        polygon = node->parent;
    }
}

bool Search::reach(const Mesh& mesh, const Spot& start, const Spot& end, bool every_polygon) {
    const Vec2 goal = flat(end.point);
    begin(mesh, start);
    if (!every_polygon) end_ = end.polygon;
    for (PolygonRef polygon = close_next(mesh); polygon != no_polygon; polygon = close_next(mesh)) {
        if (polygon == end.polygon) return true;
        expand(mesh, polygon, &goal);
    }
    return false;
}

void Search::find_path(const Mesh& mesh, const Spot& start, Vec3 goal, const Spot& goal_spot, NavPath& path) {
    Spot end = end_for(mesh, start.polygon, goal, goal_spot);
    if (!reach(mesh, start, end, false)) {
        reach(mesh, start, end, true);
        end = nearest_among(mesh, closed_, goal);
    }
    trace(mesh, end.polygon, false, funnel_.gates);
    std::ranges::reverse(funnel_.gates);
    funnel_.pull(mesh, start, end, path.corners);
    path.reaches_goal = end.polygon == goal_spot.polygon && is_at(mesh, end.point, goal);
}

void Search::spread(const Mesh& mesh, const Spot& end, std::span<const Spot> starts) {
    begin(mesh, end);
    for (const Spot& start : starts) {
        while (!is_closed(mesh, start.polygon)) {
            const PolygonRef polygon = close_next(mesh);
            if (polygon == no_polygon) return;
            expand(mesh, polygon, nullptr);
        }
    }
}

bool Search::path_from(const Mesh& mesh, const Spot& start, Search& helper, std::vector<NavCorner>& corners) const {
    if (!is_closed(mesh, start.polygon)) return false;
    trace(mesh, start.polygon, true, helper.funnel_.gates);
    helper.funnel_.pull(mesh, start, origin_, corners);
    return true;
}

void SearchPool::with_search(FunctionRef<void(Search&)> use) {
    std::unique_lock lock(mutex_);
    if (spare_.empty()) spare_.push_back(std::make_unique<Search>());
    std::unique_ptr<Search> search = std::move(spare_.back());
    spare_.pop_back();
    lock.unlock();
    use(*search);
    lock.lock();
    spare_.push_back(std::move(search));
}

Spot end_for(const Mesh& mesh, PolygonRef start, Vec3 goal, const Spot& goal_spot) {
    const Islands& islands = mesh.islands();
    const std::uint32_t island = islands.of(start);
    return island == islands.of(goal_spot.polygon) ? goal_spot : nearest_among(mesh, islands.polygons(island), goal);
}

}  // namespace tactus::navigation

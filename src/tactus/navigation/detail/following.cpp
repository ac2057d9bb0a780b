#include <tactus/navigation/detail/member.hpp>
#include <tactus/navigation/detail/nearest.hpp>
#include <tactus/navigation/detail/ray.hpp>

namespace tactus::navigation {
namespace {

using Status = NavAgent::Status;

/// In ticks: between looks along the path, and the least between searches that are not urgent.
constexpr std::uint32_t look_interval = 6, search_interval = 15;
/// In seconds without coming nearer: before it takes where it is for its goal, if that is close, and before it searches
/// again.
constexpr float stall_at_goal = 0.4F, stall_before_search = 2;
constexpr float jump_gravity = 9.81F;

class Follower {
public:
    Follower(Member& member, float seconds)
        : member_(member),
          agent_(*member.agent),
          progress_(agent_.progress),
          corners_(agent_.path.corners),
          mesh_(*member.mesh),
          radius_(mesh_.grid().size.radius),
          speed_(member.speed()),
          seconds_(seconds) {}

    void follow() {
        if (progress_.corner >= corners_.size()) corners_.clear();
        if (agent_.status == Status::on_link && !corners_.empty() && progress_.corner > 0) return cross_link();
        member_.spot = nearest(mesh_, member_.position, 2 * mesh_.grid().tile);
        if (!member_.has_goal || !member_.spot) return drop_path(member_.has_goal ? Status::unreachable : Status::idle);
        progress_.age = std::min(progress_.age, 1U << 30) + 1;
        looks_ = (progress_.age + member_.entity.slot()) % look_interval == 0;
        review_path();
        if (corners_.empty()) return drop_path(Status::waiting);
        if (looks_ && !has_stopped()) check_sight();
        advance();
        if (agent_.status != Status::on_link) steer();
    }

private:
    Vec2 here() const { return flat(member_.spot.point); }
    bool has_stopped() const { return agent_.status >= Status::arrived; }
    float goal_shift() const { return glm::distance(member_.goal, progress_.goal); }
    /// The way that it is on would soon be the wrong one.
    bool is_outdated() const { return goal_shift() > std::max(radius_, 0.15F * agent_.distance); }

    void drop_path(Status status) {
        agent_.status = status;
        agent_.distance = 0;
        agent_.path.reaches_goal = false;
        corners_.clear();
    }

    void review_path() {
        const bool is_due = progress_.age >= search_interval;
        const bool stuck = agent_.status == Status::walking && progress_.stalled > stall_before_search &&
                           static_cast<float>(progress_.age) * seconds_ > stall_before_search;
        const bool needed = corners_.empty() || is_outdated() || progress_.lost || stuck ||
                            (is_due && progress_.mesh != mesh_.digest());
        // One that goes straight at a goal keeps up with each small move of it.
        const bool goes_straight = progress_.corner + 1 == corners_.size() && agent_.path.reaches_goal;
        const bool drifted = goes_straight && goal_shift() > 0.02F * (1 + agent_.distance);
        if (!needed && !drifted) return;
        if (corners_.empty() || looks_ || goes_straight) {
            const Spot end = nearest(mesh_, member_.goal, mesh_.grid().size.height + 4 * radius_);
            if (end && is_at(mesh_, end.point, member_.goal) && can_see(mesh_, member_.spot, end.point, 1)) {
                corners_.assign({{member_.spot.point}, {end.point, glm::distance(member_.spot.point, end.point)}});
                agent_.path.reaches_goal = true;
                return start_path(member_);
            }
        }
        member_.needs_search = needed || agent_.distance < 4 * radius_ + member_.stop_distance;
    }

    void check_sight() {
        const Vec3 corner = corners_[progress_.corner].point;
        const RayEnd end = cast_ray(mesh_, member_.spot.polygon, here(), flat(corner));
        if (end.is_clear()) {
            progress_.lost = std::abs(mesh_.spot(end.polygon, end.point).point.y - corner.y) > mesh_.grid().climb();
        } else {
            // It slides along a wall that it only grazes.
            const float depth = glm::dot(end.point - flat(corner), end.normal);
            progress_.lost = depth > radius_ / 4;
        }
    }

    void advance() {
        while (progress_.corner + 1 < corners_.size()) {
            const NavCorner &corner = corners_[progress_.corner], &next = corners_[progress_.corner + 1];
            const bool on_its_floor = std::abs(corner.point.y - member_.spot.point.y) < mesh_.grid().size.height;
            const float away = glm::distance(flat(corner.point), here()), stride = speed_ * seconds_;
            const bool is_near = on_its_floor && away < radius_ + 2 * stride;
            if (next.move != NavMove::walk || next.link) {
                if (on_its_floor && away < radius_ + stride) start_link();
                return;
            }
            // From afar, a cut across a costly area is no short cut.
            const float most_cost = is_near ? any_cost : mesh_.polygon(member_.spot.polygon).cost;
            const bool is_there = on_its_floor && away < mesh_.grid().cell / 8;
            if (!is_there && !((looks_ || is_near) && can_see(mesh_, member_.spot, next.point, most_cost))) return;
            ++progress_.corner;
            progress_.lost = false;
        }
    }

    void steer() {
        const NavCorner& corner = corners_[progress_.corner];
        const Vec2 way = flat(corner.point) - here();
        const float away = glm::length(way);
        const bool is_last = progress_.corner + 1 == corners_.size();
        agent_.distance =
            glm::distance(corner.point, member_.spot.point) + (corners_.back().distance - corner.distance);
        if (agent_.distance < progress_.nearest - radius_ / 4 && !has_stopped()) {
            progress_.nearest = agent_.distance;
            progress_.stalled = 0;
        }

        // The end is short of a goal that is against a wall.
        const float short_by = glm::distance(flat(corners_.back().point), flat(progress_.goal));
        const float enough = std::max(agent_.path.reaches_goal ? member_.stop_distance - short_by : 0, radius_ / 8);
        const float slack = radius_ / 2;
        const bool is_done = agent_.status == Status::arrived || agent_.status == Status::unreachable;
        const bool is_close = is_last && agent_.distance < enough + radius_ && progress_.stalled > stall_at_goal;
        if (is_done ? agent_.distance <= std::max(enough, std::min(progress_.nearest, enough + radius_)) + slack
                    : agent_.distance <= enough || is_close) {
            if (!is_done) progress_.nearest = agent_.distance;
            agent_.status = is_outdated()              ? Status::waiting
                            : agent_.path.reaches_goal ? Status::arrived
                                                       : Status::unreachable;
            if (agent_.target) member_.facing = flat(member_.goal) - here();
            return;
        }
        if (is_done) {
            progress_.nearest = agent_.distance;
            progress_.stalled = 0;
        }
        if (agent_.status != Status::queued) agent_.status = Status::walking;
        if (agent_.status == Status::walking) progress_.stalled += seconds_;
        if (away == 0) return;
        const float braking =
            std::sqrt(std::max(agent_.acceleration, 0.01F) * 2 * std::max(agent_.distance - enough / 2, 0.0F));
        member_.wish = way * (std::min({speed_, braking, agent_.distance / seconds_}) / away);
        member_.facing = way;
        if (member_.character) edge_round();
    }

    /// To one side and then to the other, for longer each time.
    void edge_round() {
        const bool is_stopped = squared(flat(member_.character->velocity)) < 0.04F * squared(flat(agent_.velocity));
        if (is_stopped && progress_.stalled > stall_at_goal && !(progress_.edging > 0) &&
            agent_.status == Status::walking)
            progress_.edging = std::min(progress_.stalled / 3, 1.0F);
        if (!(progress_.edging > 0)) return;
        progress_.edging = std::max(progress_.edging - seconds_, 0.0F);
        const bool goes_left = std::fmod(std::sqrt(std::max(progress_.stalled, 0.0F)), 2.0F) < 1.2F;
        member_.wish = 0.95F * left_of(goes_left ? member_.wish : -member_.wish) + 0.2F * member_.wish;
    }

    void start_link() {
        corners_[progress_.corner++].point = member_.position;
        progress_.link_seconds = 0;
        agent_.status = Status::on_link;
        cross_link();
    }

    void cross_link() {
        const NavCorner& end = corners_[progress_.corner];
        const Vec3 from = corners_[progress_.corner - 1].point, way = end.point - from;
        const float across = glm::length(flat(way)), rise = std::abs(way.y);
        const float arc = std::max(0.2F * across, radius_) + rise / 2;
        const float pace = std::max(end.move == NavMove::ladder ? speed_ / 2 : speed_, 0.01F);
        const float duration = end.move == NavMove::jump ? std::sqrt(8 * arc / jump_gravity) : (across + rise) / pace;
        progress_.link_seconds += seconds_;
        const float share = progress_.link_seconds < duration ? std::max(progress_.link_seconds, 0.0F) / duration : 1;

        Vec3 position = from + way * share;
        if (end.move == NavMove::jump) position.y += 4 * arc * share * (1 - share);
        if (end.move == NavMove::ladder && across > 0 && rise > 0) {
            // Up and then across, or across and then down.
            const float done = share * (across + rise);
            const float climbed = std::clamp((way.y > 0 ? done : done - across) / rise, 0.0F, 1.0F);
            position = from + way * std::clamp((way.y > 0 ? done - rise : done) / across, 0.0F, 1.0F);
            position.y = from.y + way.y * climbed;
        }
        if (share == 1) position = end.point;
        agent_.velocity = (position - member_.position) / seconds_;
        agent_.distance = glm::distance(position, end.point) + (corners_.back().distance - end.distance);
        member_.position = position;
        member_.facing = end.move == NavMove::ladder && way.y < 0 ? -flat(way) : flat(way);
        member_.spot = {};
        member_.is_on_link = true;
        if (share < 1) return;
        agent_.status = Status::walking;
        agent_.velocity = Vec3{0};
        if (progress_.corner + 1 < corners_.size()) ++progress_.corner;
    }

    Member& member_;
    NavAgent& agent_;
    NavAgent::Progress& progress_;
    std::vector<NavCorner>& corners_;
    const Mesh& mesh_;
    float radius_, speed_, seconds_;
    /// Whether it is this one's turn to cast rays.
    bool looks_ = false;
};

}  // namespace

void follow_path(Member& member, float seconds) { Follower(member, seconds).follow(); }

void start_path(const Member& member) {
    NavAgent& agent = *member.agent;
    NavAgent::Progress& progress = agent.progress;
    const float length = agent.path.length(), radius = member.mesh->grid().size.radius;
    const bool is_elsewhere = glm::distance(member.goal, progress.goal) > radius || agent.status == Status::waiting;
    if (is_elsewhere || std::abs(length - agent.distance) > 2 * radius) {
        progress.nearest = length;
        progress.stalled = 0;
        if (agent.status == Status::queued) agent.status = Status::walking;
    }
    agent.distance = length;
    progress.corner = 1;
    progress.goal = member.goal;
    progress.mesh = member.mesh->digest();
    progress.age = 0;
    progress.lost = false;
}

}  // namespace tactus::navigation

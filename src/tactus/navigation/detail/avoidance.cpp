#include <tactus/ecs/state_hash.hpp>
#include <tactus/navigation/detail/avoidance.hpp>
#include <tactus/navigation/detail/ray.hpp>

namespace tactus::navigation {
namespace {

using Role = Disc::Role;

// Distances are shares of the sum of two radii, and times are seconds.

/// How far apart they try to stay, how far to rest, and within what they drift apart as they walk.
constexpr float kept_distance = 1.1F, resting_distance = 1.04F, personal_space = 2.2F;
/// How far ahead an agent looks, in its own radii.
constexpr float sight = 5;
/// A meeting further off than this is ignored.
constexpr float horizon = 1;
/// It closes a gap in no less than this.
constexpr float closing_time = 0.06F;
/// The overlap at which it stops pressing on one that must make way.
constexpr float pressing_depth = 0.1F;
/// In a jam, agents that go different ways turn their shoulders: after how long without getting on, how fast that comes
/// and goes, from what share of it they are any narrower, and by how much at most.
constexpr float jam_delay = 0.15F, squeeze_rise = 0.22F, squeeze_fall = 0.03F, squeeze_onset = 0.8F,
                most_squeeze = 0.65F;
/// The share of an overlap that is left to the one with the right of way.
constexpr float leader_share = 0.05F;
/// The right of way passes through at most this many, so that it cannot go round in a circle for long.
constexpr int most_hops = 16;
constexpr float rank_per_hop = 0.01F;
/// Where a crowd is piled on one spot, each looks at only so many.
constexpr int most_candidates = 96;

/// Of length 1, for two that stand on the same spot. It is the opposite for the other of the two.
Vec2 parting_way(std::uint32_t own, std::uint32_t other) {
    const std::uint64_t bits = scramble(std::uint64_t{std::min(own, other)} << 32 | std::max(own, other));
    const Vec2 way = Vec2{bits & 0xFFFF, bits >> 16 & 0xFFFF} - 32767.5F;
    return glm::normalize(own < other ? way : -way);
}

Vec2 limited(Vec2 vector, float most) {
    const float length = squared(vector);
    return length > most * most ? vector * (most / std::sqrt(length)) : vector;
}

}  // namespace

/// One agent's choice of velocity.
class Avoidance::Chooser {
public:
    Chooser(const Avoidance& all, std::uint32_t index, Member& member)
        : all_(all),
          index_(index),
          self_(all.discs[index]),
          member_(member),
          agent_(*member.agent),
          preferred_velocity_(member.wish) {}

    Vec2 choose(Contacts& contacts) {
        find_neighbours();
        if (agent_.status == NavAgent::Status::walking || agent_.status == NavAgent::Status::queued) meet_settled();
        if (preferred_velocity_ != Vec2{0}) sidestep();
        if (preferred_velocity_ != Vec2{0}) member_.facing = preferred_velocity_;
        const Vec2 velocity = self_.velocity + limited(preferred_velocity_ - self_.velocity,
                                                       std::max(agent_.acceleration, 0.0F) * all_.seconds_);
        const bool is_jammed = self_.role == Role::walks && agent_.progress.stalled > jam_delay;
        const float squeeze = agent_.progress.squeeze + all_.seconds_ * (is_jammed ? squeeze_rise : -squeeze_fall);
        agent_.progress.squeeze = squeeze > 0 ? std::min(squeeze, 1.0F) : 0;
        inherit_rank();
        list_contacts(contacts);
        return held_back(velocity);
    }

private:
    struct Neighbour {
        const Disc* disc;
        std::uint32_t index;
        /// Towards it, of length 1.
        Vec2 way;
        float distance, radii;
        /// Whether it has the right of way, and whether it has because it has settled at this one's goal.
        bool leads, holds, has_same_goal;
    };

    std::span<const Neighbour> neighbours() const { return {neighbours_.data(), count_}; }

    /// The share of their width that two keep. Those that go the same way keep all of it.
    float squeezed(const Disc& other) const {
        if (self_.solid || other.solid) return 1;
        const float jam = (std::max(self_.squeeze, other.squeeze) - squeeze_onset) / (1 - squeeze_onset);
        const float opposed = 0.9F - glm::dot(other.heading, self_.heading);
        return 1 - most_squeeze * std::clamp(jam, 0.0F, 1.0F) * std::clamp(opposed, 0.0F, 1.0F);
    }

    void find_neighbours() {
        std::array<std::pair<float, std::uint32_t>, most_neighbours> nearest;
        const Vec2 here = all_.starts[index_];
        const float reach = (self_.role == Role::walks ? sight : 2) * self_.radius + all_.largest_radius_;
        int candidates = 0;
        all_.grid_.each_near(here, reach, [&](std::uint32_t other, float distance) {
            if (count_ == most_neighbours && distance >= nearest.back().first) return ++candidates < most_candidates;
            const Disc& disc = all_.discs[other];
            if (other == index_ || disc.bottom >= self_.top || disc.top <= self_.bottom ||
                !disc.layers.meet(self_.layers))
                return true;
            count_ = std::min(count_ + 1, most_neighbours);
            std::size_t place = count_ - 1;
            for (; place > 0 && nearest[place - 1].first > distance; --place) nearest[place] = nearest[place - 1];
            nearest[place] = {distance, other};
            return ++candidates < most_candidates;
        });
        for (std::size_t i = 0; i < count_; ++i) {
            const std::uint32_t other = nearest[i].second;
            const Disc& disc = all_.discs[other];
            const float distance = std::sqrt(nearest[i].first), width = disc.radius + self_.radius;
            const bool same_goal = squared(disc.goal - self_.goal) < width * width;
            const float radii = same_goal ? width : width * squeezed(disc);
            const Vec2 way = distance > 1e-6F ? (all_.starts[other] - here) / distance : parting_way(index_, other);
            const bool holds = same_goal && disc.role == Role::settled && self_.role != Role::idle;
            const bool is_held = same_goal && self_.role == Role::settled && disc.role == Role::walks;
            const bool outranks = disc.rank < self_.rank || (disc.rank == self_.rank && other < index_);
            neighbours_[i] = {&disc, other, way, distance, radii, holds || (!is_held && outranks), holds, same_goal};
        }
    }

    /// It goes round those that have got to its goal first, looking for a gap, and joins them when it finds none.
    void meet_settled() {
        NavAgent::Progress& progress = agent_.progress;
        const float pace = glm::length(preferred_velocity_);
        const auto count_blockers = [&](float reach, float least_ahead) {
            return static_cast<std::uint8_t>(std::ranges::count_if(neighbours(), [&](const Neighbour& other) {
                return other.holds && other.disc->distance < self_.distance && other.distance < reach * other.radii &&
                       glm::dot(other.way, preferred_velocity_) > least_ahead * pace;
            }));
        };
        const float patience = 0.5F + std::min(2.5F * self_.distance / std::max(member_.speed(), 0.01F), 1.5F);
        if (agent_.status == NavAgent::Status::queued) {
            if (count_blockers(1.7F, 0.1F) >= std::max<int>(progress.blockers, 1)) {
                preferred_velocity_ = Vec2{0};
                return;
            }
            agent_.status = NavAgent::Status::walking;
            progress.stalled = patience - 0.5F;
            progress.nearest = self_.distance;
        }
        const std::uint8_t blockers = count_blockers(1.3F, 0.4F);
        if (blockers == 0) return;
        // Between two of them there is no gap.
        if (progress.stalled > (blockers > 1 ? 0.4F * patience : patience)) {
            agent_.status = NavAgent::Status::queued;
            progress.blockers = blockers;
            preferred_velocity_ = Vec2{0};
            return;
        }
        const float drift = cross(preferred_velocity_, self_.velocity);
        const bool goes_left = std::abs(drift) > 0.05F * pace * pace ? drift > 0 : (member_.entity.slot() & 1) != 0;
        for (int round = 0; round < 2; ++round) {
            for (const Neighbour& other : neighbours()) {
                if (other.holds && other.distance < 1.3F * other.radii &&
                    glm::dot(other.way, preferred_velocity_) > 0.01F * pace)
                    preferred_velocity_ = left_of(other.way) * (goes_left ? pace : -pace);
            }
        }
        is_circling_ = true;
    }

    void sidestep() {
        const float pace = glm::length(preferred_velocity_);
        const Vec2 ahead = preferred_velocity_ / pace, left = left_of(ahead);
        float turn = 0;
        for (const Neighbour& other : neighbours()) {
            const Vec2 offset = other.way * other.distance;
            const bool is_goal = squared(all_.starts[other.index] - self_.goal) < 0.01F * other.radii * other.radii;
            if (is_circling_ || (is_goal && agent_.target) || other.distance > self_.distance + other.radii) continue;

            // One straight ahead counts as a little to one side, the same for all, so that two pass each other.
            const auto side_of = [&](float miss) { return miss > -0.05F * other.radii ? -1.0F : 1.0F; };
            const float crowding = 1 - other.distance / (personal_space * other.radii);
            if (crowding > 0 && other.disc->role == Role::walks) {
                const float beside = glm::dot(other.way, left), in_file = 1 - std::abs(beside);
                const bool follows = glm::dot(other.way, ahead) > 0 && glm::dot(other.disc->velocity, ahead) > 0;
                const float away = std::abs(beside) > 0.02F           ? std::copysign(1.0F, -beside)
                                   : (member_.entity.slot() & 1) != 0 ? 1.0F
                                                                      : -1.0F;
                turn += crowding * (-0.6F * beside + (follows ? 0.5F * in_file * away : 0));
            }

            // All keep to one side of those that come the other way, and so form lanes.
            const bool oncoming =
                !other.has_same_goal && glm::dot(other.disc->heading, ahead) < -0.3F && glm::dot(other.way, ahead) > 0;
            if (oncoming && glm::dot(offset, left) > -1.2F * other.radii) turn -= 0.5F;

            const Vec2 relative = preferred_velocity_ - other.disc->velocity;
            const float closing = glm::dot(relative, offset), rate = squared(relative);
            if (closing <= 0 || rate < 1e-4F) continue;
            const float miss = cross(relative, offset) / std::sqrt(rate), width = 1.2F * kept_distance * other.radii;
            if (std::abs(miss) >= width) continue;
            const float time = std::max(closing / rate - std::sqrt((width * width - miss * miss) / rate), 0.0F);
            if (time >= horizon) continue;
            const Vec2 escape = left_of(relative) * (side_of(miss) / std::sqrt(rate));
            turn += glm::dot(escape, left) * (1 - std::abs(miss) / width) * (1 - time / horizon) *
                    std::min(2 * std::sqrt(rate) / pace, 2.0F);
        }
        // Near its goal it makes for that, and lets the others give way.
        const float most_turn = std::min(self_.distance / (3 * self_.radius), 1.2F);
        turn = std::clamp(turn, -most_turn, most_turn);
        preferred_velocity_ = (ahead + left * turn) * (pace / std::sqrt(1 + turn * turn));
    }

    /// One that is pushed can push in its turn, or a file in a passage could not be made to back out.
    void inherit_rank() {
        NavAgent::Progress& progress = agent_.progress;
        progress.hops = 0;
        progress.rank = 0;
        for (const Neighbour& other : neighbours()) {
            const Disc& disc = *other.disc;
            if (!other.leads || other.holds || disc.role == Role::obstacle || disc.hops >= most_hops) continue;
            if (other.distance > (kept_distance - 0.005F) * other.radii || (disc.role != Role::walks && disc.hops == 0))
                continue;
            if (progress.hops != 0 && disc.rank + rank_per_hop >= progress.rank) continue;
            progress.rank = disc.rank + rank_per_hop;
            progress.hops = static_cast<std::uint8_t>(disc.hops + 1);
        }
    }

    bool both_rest(const Disc& other) const {
        return self_.role != Role::walks && other.role != Role::walks && self_.hops == 0 && other.hops == 0;
    }

    void list_contacts(Contacts& contacts) const {
        contacts.count = 0;
        for (const Neighbour& other : neighbours()) {
            if (other.distance > kept_distance * other.radii + 2 * member_.speed() * all_.seconds_) continue;
            Contacts::One& contact = contacts.items[contacts.count++];
            contact = {other.index, other.leads ? 1 - leader_share : leader_share, kept_distance * other.radii};
            if (both_rest(*other.disc)) contact = {other.index, 0.5F, resting_distance * other.radii};
            // It need not keep its distance from an obstacle, or a player could shove a crowd without touching it.
            if (other.disc->role == Role::obstacle) contact = {other.index, 1, other.radii};
        }
    }

    Vec2 held_back(Vec2 velocity) const {
        std::array<float, most_neighbours> allowed{};
        for (std::size_t i = 0; i < count_; ++i) {
            const Neighbour& other = neighbours_[i];
            const bool is_obstacle = other.disc->role == Role::obstacle;
            const float gap = other.distance - (is_obstacle ? resting_distance : kept_distance) * other.radii;
            const float retreat = glm::dot(other.disc->velocity, other.way);
            const bool makes_way = other.leads && other.disc->role == Role::walks;
            allowed[i] = std::max(gap, 0.0F) / std::max(closing_time, all_.seconds_) +
                         (makes_way ? retreat : std::max(retreat, 0.0F));
            if (!other.leads && !is_obstacle)
                allowed[i] += member_.speed() * std::clamp(1 + gap / (pressing_depth * other.radii), 0.0F, 1.0F);
        }
        // The nearest has the last word.
        for (int round = 0; round < 3; ++round) {
            const Vec2 before = velocity;
            for (std::size_t i = count_; i-- > 0;) {
                const float excess = glm::dot(velocity, neighbours_[i].way) - allowed[i];
                if (excess > 0) velocity -= neighbours_[i].way * excess;
            }
            if (velocity == before) break;
        }
        return limited(velocity, member_.speed());
    }

    const Avoidance& all_;
    std::uint32_t index_;
    const Disc& self_;
    Member& member_;
    NavAgent& agent_;
    Vec2 preferred_velocity_;
    /// The nearest first.
    std::array<Neighbour, most_neighbours> neighbours_;
    std::size_t count_ = 0;
    bool is_circling_ = false;
};

void Avoidance::begin(float seconds) {
    seconds_ = seconds;
    largest_radius_ = 0;
    float smallest = std::numeric_limits<float>::max();
    for (const Disc& disc : discs) {
        largest_radius_ = std::max(largest_radius_, disc.radius);
        smallest = std::min(smallest, disc.radius);
    }
    grid_.build(starts, std::max(0.75F * (sight * smallest + largest_radius_), 0.01F));
    contacts_.resize(discs.size());
    for (std::vector<Vec2>& ends : ends_) ends.resize(discs.size());
}

Vec2 Avoidance::moved(Member& member, Vec2 from, Vec2 by) {
    if (by == Vec2{0}) return from;
    // A Character may stand a little off the mesh, and moves as its spot does.
    const Vec2 on_mesh = flat(member.spot.point);
    const RayEnd end = slide(*member.mesh, member.spot.polygon, on_mesh, on_mesh + by);
    member.spot = {end.polygon, at_height(end.point, member.spot.point.y)};
    return from + (end.point - on_mesh);
}

void Avoidance::choose(std::uint32_t index, Member& member) {
    contacts_[index].count = 0;
    ends_[0][index] = starts[index];
    if (discs[index].role == Role::obstacle) return;
    const Vec2 velocity = Chooser(*this, index, member).choose(contacts_[index]);
    ends_[0][index] = moved(member, starts[index], velocity * seconds_);
}

void Avoidance::separate(std::uint32_t index, Member& member, int pass) {
    const std::vector<Vec2>& ends = ends_[pass % 2];
    const Vec2 here = ends[index];
    Vec2 shift{0};
    float shares = 0;
    for (const auto& [other, share, kept] : std::span(contacts_[index].items).first(contacts_[index].count)) {
        const Vec2 offset = ends[other] - here;
        // Short of the distance by less than this, a crowd comes to rest.
        const float enough = 0.995F * kept;
        if (squared(offset) >= enough * enough) continue;
        const float distance = glm::length(offset);
        shift -= (distance > 1e-6F ? offset / distance : parting_way(index, other)) * ((kept - distance) * share);
        shares += share;
    }
    shift = limited(shift / std::max(0.5F + shares / 2, 1.0F), discs[index].radius * 12 * seconds_);
    ends_[(pass + 1) % 2][index] = moved(member, here, shift);
}

}  // namespace tactus::navigation

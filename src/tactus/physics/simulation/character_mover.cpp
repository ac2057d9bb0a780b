#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <tactus/core/exact.hpp>
#include <tactus/physics/simulation/character_mover.hpp>

namespace tactus::physics::jolt {

void CharacterMover::begin(const CharacterMove& move, std::span<const Slot> neighbours) {
    neighbours_ = neighbours;
    self_ = &bodies_[move.slot];
    character_ = &move.character;
    feet_ = self_->walker->feet;
    ground_ = self_->walker->ground;
    // A slope of just the limit is walkable.
    const double slope = std::min(double{character_->max_slope} + 0.002, 1.5);
    walkable_ = static_cast<float>(exact::cos(slope));
    steepest_ = std::sqrt(1 - walkable_ * walkable_) / walkable_;
}

Ground CharacterMover::ground_under(const CharacterMove& move, std::span<const Slot> neighbours) {
    begin(move, neighbours);
    constexpr float reach = 0.05F;
    const auto [walkable, steep] = lower(feet_, reach, character_->step_height + reach);
    if (!walkable) return {};
    // On the edge of a step, it has a floor further down.
    const Landing& first = steep && steep->height > walkable->height ? *steep : *walkable;
    return first.height >= feet_.y - reach ? first.ground : Ground{};
}

float CharacterMover::move(const CharacterMove& move, Walker& walker, std::span<const Slot> neighbours, Vec3 velocity,
                           float seconds) {
    begin(move, neighbours);
    step_seconds_ = seconds;
    touches_.clear();
    pushes_.clear();
    constexpr float most_strides = 32;
    const float distance = glm::length(ground_ ? level(velocity) : velocity) * seconds;
    const float strides = std::clamp(std::ceil(distance / longest_stride()), 1.0F, most_strides);
    for (int i = 0; i < static_cast<int>(strides); ++i) stride(velocity, seconds / strides);
    if (ground_) touch({ground_.slot, ground_.point, ground_.normal});
    walker.feet = feet_;
    walker.ground = ground_;
    return velocity.y;
}

void CharacterMover::stride(Vec3& velocity, float seconds) {
    const Vec3 wanted = velocity * seconds;
    const float reach = glm::length(ground_ ? level(wanted) : wanted) + 2 * skin;
    find_room(reach);

    const Vec3 start = feet_;
    const bool walking = static_cast<bool>(ground_);
    if (walking) {
        if (!walk(level(wanted), true) && !walk(level(wanted), false)) walk(Vec3{0}, false);
    } else {
        const Vec3 moved = fly(wanted);
        // A ceiling ends a jump. A steep slope does not end a fall, or sliding would never gather speed.
        if (wanted.y > 0 && moved.y < wanted.y) velocity.y *= std::max(moved.y, 0.0F) / wanted.y;
        land(moved, wanted, velocity.y);
    }

    const Vec3 moved = feet_ - start;
    for (const Obstacle& obstacle : obstacles_) {
        const bool reached = obstacle.distance + glm::dot(obstacle.normal, moved) < 1.5F * skin;
        if (reached && (obstacle.blocks || obstacle.small_and_light || obstacle.distance < 1.5F * skin))
            touch(obstacle);
    }
    push_bodies(level(velocity), seconds);
    if (!walking || ground_) return;

    // It has lost the ground, and falls from rest, unless it is wedged.
    find_obstacles(std::abs(wanted.y) + 2 * skin);
    const Vec3 fall{0, std::max(wanted.y, -skin), 0};
    land(fly(fall), fall, velocity.y);
}

/// Out of what has moved into it. A body lighter than itself moves it only by its share of their masses.
Vec3 CharacterMover::depenetration() const {
    constexpr int rounds = 4;
    Vec3 shift{0};
    for (int round = 0; round < rounds; ++round) {
        // What cannot give way has the last word.
        for (const Motion motion : {Motion::dynamic, Motion::kinematic, Motion::fixed}) {
            for (const Obstacle& obstacle : obstacles_) {
                const SimulatedBody& body = bodies_[obstacle.slot];
                if (obstacle.small_and_light ||
                    motion != (body.walker ? Motion::dynamic : body.description.body.motion))
                    continue;
                const float mass = body.description.body.mass;
                float depth = -obstacle.distance;
                if (body.is(Motion::dynamic) && depth > 0 && mass <= character_->mass)
                    depth *= mass / (mass + character_->mass);
                const float missing = depth - glm::dot(obstacle.normal, shift);
                if (missing > tolerance) shift += obstacle.normal * missing;
            }
        }
        if (shift == Vec3{0}) break;
    }
    return shift;
}

void CharacterMover::find_room(float reach) {
    find_obstacles(reach);
    // A stride at a time, so that it is not shoved through a wall that it has yet to see.
    constexpr int most_shoves = 8;
    for (int shove = 0; shove < most_shoves; ++shove) {
        const Vec3 shift = depenetration();
        const float length = glm::length(shift);
        if (length < tolerance) return;
        feet_ += shift * std::min(1.0F, longest_stride() / length);
        find_obstacles(reach);
        if (length < skin) return;
    }
}

/// Whether it lies flush with a barrier or behind one, as the next tile of a wall does.
bool CharacterMover::is_hidden(const Obstacle& obstacle) const {
    return std::ranges::any_of(obstacles_, [&](const Obstacle& other) {
        return other.blocks && !bodies_[other.slot].walker &&
               glm::dot(obstacle.point - other.point, other.normal) < tolerance;
    });
}

void CharacterMover::block(Obstacle& obstacle, Vec3 normal, float gap) {
    obstacle.blocks = true;
    barriers_.push_back({normal, std::max(gap, 0.0F)});
}

/// As an upright wall, which can be neither climbed nor ducked under.
void CharacterMover::block_level(Obstacle& obstacle) {
    const float length = glm::length(level(obstacle.normal));
    if (length > 0.01F) block(obstacle, level(obstacle.normal) / length, (obstacle.distance - skin) / length);
}

bool CharacterMover::walk(Vec3 wanted, bool climbing) {
    const float step = character_->step_height, length = glm::length(wanted), base = feet_.y + ground_.level;
    std::optional<float> limit;
    barriers_.clear();
    for (Obstacle& obstacle : obstacles_) obstacle.blocks = false;
    for (Obstacle& obstacle : obstacles_) {
        if (obstacle.small_and_light || obstacle.point.y < feet_.y + tolerance || is_hidden(obstacle)) continue;
        if (is_walkable(obstacle.normal)) {
            if (obstacle.point.y < base + step + tolerance || is_ramp(obstacle)) continue;
        }
        const std::optional<float> top = climbing && length > 0 ? step_limit(obstacle) : std::nullopt;
        if (top) {
            limit = std::max(limit.value_or(*top), *top);
        } else {
            block_level(obstacle);
        }
    }
    const Vec3 target = feet_ + slide(wanted, barriers_);

    const float range = step + length * steepest_ + 2 * skin;
    const auto [walkable, steep] = lower(target, range, range);
    std::optional<Landing> landing = walkable;
    if (steep && !(walkable && walkable->height > steep->height - tolerance)) {
        // It is on an edge or a steep face. That holds it on the way up a step, and on the way down one,
        // be that to a floor or into a gutter.
        const Vec3 edge = steep->ground.point;
        const bool going_down = walkable && glm::dot(edge - walkable->ground.point, walkable->ground.normal) <
                                                (step + skin) * walkable->ground.normal.y;
        const bool rises = steep->height > feet_.y + tolerance && length > 0;
        // The side of a ramp can be walkable where it stands, and a step a stride later.
        const bool is_low_edge =
            rises && walkable && edge.y < walkable->ground.point.y + step && is_edge_of_tread(steep->ground);
        const bool going_up = (limit && edge.y < *limit + tolerance) || is_low_edge;
        if (!going_up && rises) return false;
        landing.reset();
        if (going_up || going_down || slips_to_rest({target.x, steep->height, target.z}, edge.y - step - skin)) {
            landing = steep;
            landing->ground.normal = {0, 1, 0};
            // A steep face must not raise the base, or it could be climbed a step at a time.
            const bool raises_base = edge.y > base && is_edge_of_tread(steep->ground);
            landing->ground.level = (raises_base ? edge.y : std::min(base, edge.y)) - steep->height;
        } else {
            feet_ = target;
            ground_ = {};
            return true;
        }
    }
    if (landing && length > 0 && !has_headroom(target, landing->height - feet_.y)) return false;
    const bool keeps_height = !landing || std::abs(landing->height - feet_.y) < cast_noise;
    feet_ = {target.x, keeps_height ? feet_.y : landing->height, target.z};
    ground_ = landing ? landing->ground : Ground{};
    return true;
}

Vec3 CharacterMover::fly(Vec3 wanted) {
    // A steep slope must not turn a level push into a climb.
    barriers_.clear();
    for (Obstacle& obstacle : obstacles_) {
        const bool steep = obstacle.normal.y > 0 && !is_walkable(obstacle.normal);
        if (steep && !obstacle.small_and_light && !is_hidden(obstacle)) block_level(obstacle);
    }
    Vec3 move = slide(level(wanted), barriers_);
    move.y = wanted.y;

    barriers_.clear();
    for (Obstacle& obstacle : obstacles_) obstacle.blocks = false;
    for (Obstacle& obstacle : obstacles_) {
        if (obstacle.small_and_light || is_hidden(obstacle)) continue;
        const Vec3 normal = obstacle.normal;
        const float gap = std::max(obstacle.distance - (is_walkable(normal) ? 0 : skin), 0.0F);
        block(obstacle, normal, gap);
        // Nor must a gentle one turn a fall into a slide.
        if (is_walkable(normal)) move.y = std::max(move.y, -(gap + glm::dot(normal, level(move))) / normal.y);
    }
    move = slide(move, barriers_);
    feet_ += move;
    return move;
}

/// Steep faces hold it if the crease between them, down which it would slide, is no steeper than a walkable slope.
Ground CharacterMover::wedge(Vec3 moved) {
    const Obstacle* support = nullptr;
    barriers_.clear();
    for (const Obstacle& obstacle : obstacles_) {
        if (!obstacle.blocks || obstacle.distance + glm::dot(obstacle.normal, moved) >= 2 * skin) continue;
        barriers_.push_back({obstacle.normal, 0});
        if (obstacle.normal.y > (support ? support->normal.y : 0)) support = &obstacle;
    }
    if (!support || is_walkable(support->normal)) return {};
    const float squared_sine = -slide({0, -1, 0}, barriers_).y;
    return squared_sine < 1 - walkable_ * walkable_ ? Ground{support->slot, support->point} : Ground{};
}

bool CharacterMover::slips_to_rest(Vec3 from, float lowest) {
    const Vec3 feet = std::exchange(feet_, from);
    const Ground ground = std::exchange(ground_, {});
    obstacles_.swap(spare_obstacles_);
    constexpr int most_falls = 16;
    const Vec3 fall{0, -longest_stride() / 2, 0};
    for (int i = 0; i < most_falls && !ground_ && feet_.y > lowest; ++i) {
        find_obstacles(2 * skin - fall.y);
        land(fly(fall), fall, std::numeric_limits<float>::lowest());
    }
    const bool rests = ground_ && feet_.y > lowest;
    obstacles_.swap(spare_obstacles_);
    feet_ = feet;
    ground_ = ground;
    return rests;
}

void CharacterMover::land(Vec3 moved, Vec3 wanted, float vertical_speed) {
    const bool on_floor = std::ranges::any_of(obstacles_, [&](const Obstacle& obstacle) {
        return obstacle.blocks && is_walkable(obstacle.normal) &&
               obstacle.distance + glm::dot(obstacle.normal, moved) < tolerance;
    });
    if (on_floor) {
        const std::optional<Landing> landing = lower(feet_, skin, skin).walkable;
        if (!landing) return;
        const float ground_speed = system_.point_velocity(landing->ground.slot, feet_).y;
        if (vertical_speed > ground_speed + take_off_speed) return;
        feet_.y = landing->height;
        ground_ = landing->ground;
    } else if (wanted.y < 0) {
        // Wedged between steep faces, it would otherwise fall for ever, and could not jump out.
        ground_ = wedge(moved);
    }
}

void CharacterMover::touch(const Touch& touched) {
    if (!std::ranges::contains(touches_, touched.slot, &Touch::slot)) touches_.push_back(touched);
}

void CharacterMover::push_bodies(Vec3 velocity, float seconds) {
    for (auto obstacle = obstacles_.begin(); obstacle != obstacles_.end(); ++obstacle) {
        const SimulatedBody& body = bodies_[obstacle->slot];
        const float sideways = glm::length(level(obstacle->normal));
        if (!body.is(Motion::dynamic) || !(obstacle->blocks || obstacle->small_and_light) || sideways < 0.05F) continue;
        if (obstacle->slot == ground_.slot ||
            obstacle->distance + glm::dot(obstacle->normal, velocity) * seconds > skin)
            continue;
        const Vec3 direction = -level(obstacle->normal) / sideways;
        const auto is_same_push = [&](const Obstacle& other) { return other.slot == obstacle->slot && other.blocks; };
        if (glm::dot(velocity, direction) <= 0 || std::any_of(obstacles_.begin(), obstacle, is_same_push)) continue;

        // All along an upright face the capsule is equally near, so it pushes where that tips the body least.
        const Vec3 centre = body.shape->centred(body.description.pose).position;
        Vec3 point = obstacle->small_and_light ? centre : obstacle->point;
        if (!obstacle->small_and_light && sideways > 0.99F) {
            const float lowest = feet_.y + character_->radius;
            point.y = std::min(std::max(centre.y, lowest), feet_.y + character_->height - character_->radius);
        }
        // Away from its centre a body turns, and so seems lighter. A box of its bounds stands in for its inertia.
        const Vec3 lever = glm::cross(point - centre, direction), size = body.shape->size();
        const float longest = body.shape->length();
        const float gyration = std::max((glm::dot(size, size) - longest * longest) / 12, 1e-8F);
        const float mass = body.description.body.mass / (1 + glm::dot(lever, lever) / gyration);
        pushes_.push_back(
            {obstacle->slot, point, direction, glm::dot(velocity, direction), mass, character_->strength * seconds});
    }
}

}  // namespace tactus::physics::jolt

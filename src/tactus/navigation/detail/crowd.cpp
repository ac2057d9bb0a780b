#include <tactus/navigation/detail/crowd.hpp>
#include <tactus/navigation/detail/member.hpp>
#include <tactus/physics/detail/checks.hpp>
#include <tactus/scene/parent.hpp>

namespace tactus::navigation {
namespace {

constexpr std::uint32_t members_in_run = 64;

/// Closes `share` of the gap. A turn about the vertical needs no trigonometry.
Quat turned_towards(Quat rotation, Vec2 facing, float share) {
    const float length = glm::length(facing);
    if (!(length > 1e-4F)) return rotation;
    // Halfway between +Z and the facing.
    const Vec2 half = facing.y < -0.99999F * length ? Vec2{1, 0} : glm::normalize(facing / length + Vec2{0, 1});
    Quat wanted{half.y, 0, half.x, 0};
    const float likeness = glm::dot(wanted, rotation);
    if (std::abs(likeness) > 0.999999F) return rotation;
    if (likeness < 0) wanted = -wanted;
    return glm::normalize(rotation * (1 - share) + wanted * share);
}

/// What a file or the game has left in its own fields is not trusted.
bool is_valid(const NavAgent& agent) {
    using physics::sane;
    const NavCorner* corner = agent.heading_for();
    const bool has_valid_path = !corner || (sane(corner->point) && sane(corner->distance) &&
                                            sane(agent.path.corners.back().point) && sane(agent.path.length()));
    return has_valid_path && sane(agent.velocity) && sane(agent.distance) && sane(agent.progress.goal) &&
           sane(agent.progress.rank);
}

}  // namespace

Crowd::Crowd(World& world, Meshes& meshes, const NavSettings& settings)
    : world_(world),
      meshes_(meshes),
      registry_(world.resource<physics::Registry>()),
      workers_(world.services().get<Workers>()),
      most_searches_(settings.searches_per_tick) {}

template <class Visit>
void Crowd::each_member(Visit visit) {
    const auto count = static_cast<std::uint32_t>(members_.size());
    workers_.parallel_for((count + members_in_run - 1) / members_in_run, [&](std::size_t run) {
        const auto first = static_cast<std::uint32_t>(run) * members_in_run;
        for (std::uint32_t index = first; index < std::min(count, first + members_in_run); ++index) visit(index);
    });
}

void Crowd::step() {
    if (!gather()) return;
    seconds_ = world_.resource<const Time>().delta;
    avoidance_.discs.resize(members_.size());
    avoidance_.starts.resize(members_.size());
    needing_paths_by_run_.resize(members_.size() / members_in_run + 1);
    each_member([this](std::uint32_t index) { describe(index); });

    needing_paths_.clear();
    for (std::vector<std::uint32_t>& run : needing_paths_by_run_) {
        needing_paths_.insert(needing_paths_.end(), run.begin(), run.end());
        run.clear();
    }
    if (!needing_paths_.empty()) planner_.plan(members_, needing_paths_, most_searches_, workers_);

    avoidance_.begin(seconds_);
    each_member([this](std::uint32_t index) { avoidance_.choose(index, members_[index]); });
    for (int pass = 0; pass < Avoidance::separations; ++pass) {
        each_member([this, pass](std::uint32_t index) {
            avoidance_.separate(index, members_[index], pass);
            if (pass + 1 == Avoidance::separations && !members_[index].has_parent) move(index);
        });
    }
    for (const std::uint32_t index : children_) move(index);
}

bool Crowd::gather() {
    members_.clear();
    children_.clear();
    used_meshes_.clear();
    last_target_ = {};
    world_.each([&](Entity entity, NavAgent& agent, Transform& transform, Character* character, const Parent* parent) {
        Member* member = enlist(entity, transform, parent != nullptr);
        if (!member) return;
        member->agent = &agent;
        member->transform = &transform;
        member->character = character;
        member->mesh = mesh_for(character ? NavSize::of(*character) : agent.size);
        find_goal(*member);
    });
    if (members_.empty()) return false;
    std::as_const(world_).each([&](Entity entity, const Transform& transform, const Character& character,
                                   const Parent* parent, Without<NavAgent>) {
        if (Member* member = enlist(entity, transform, parent != nullptr)) member->obstacle = &character;
    });
    return true;
}

Member* Crowd::enlist(Entity entity, const Transform& transform, bool has_parent) {
    const Vec3 position =
        has_parent ? physics::inheritance_of(world_, entity).to_world(transform).position : transform.position;
    if (!physics::sane(position)) return nullptr;
    if (has_parent) children_.push_back(static_cast<std::uint32_t>(members_.size()));
    Member& member = members_.emplace_back();
    member.entity = entity;
    member.has_parent = has_parent;
    member.position = position;
    return &member;
}

const Mesh* Crowd::mesh_for(const NavSize& size) {
    for (const auto& [known, mesh] : used_meshes_) {
        if (known == size) return mesh.get();
    }
    // With a size for each agent, the list would take longer to search than the meshes do.
    constexpr std::size_t most_remembered = 16;
    std::shared_ptr<const Mesh> mesh = meshes_.require(size);
    const Mesh* found = mesh.get();
    if (used_meshes_.size() < most_remembered) used_meshes_.emplace_back(size, std::move(mesh));
    return found;
}

void Crowd::find_goal(Member& member) {
    const World& world = world_;
    const NavAgent& agent = *member.agent;
    if (agent.target && agent.target != last_target_.entity) {
        last_target_ = {.entity = agent.target,
                        .exists = agent.target.simulated() && world.has<Transform>(agent.target)};
        if (last_target_.exists) {
            const Character* character = world.find<Character>(agent.target);
            const NavAgent* other = world.find<NavAgent>(agent.target);
            last_target_.position = world_transform(world, agent.target).position();
            last_target_.radius = character ? character->radius : other ? other->size.radius : 0;
        }
        if (!agent.target.simulated())
            registry_.log_once(member.entity,
                               "follows a cosmetic entity, which a tick cannot see; give that Simulated");
    }
    const bool follows = agent.target && last_target_.exists;
    if (!follows && !agent.goal) return;
    member.goal = follows ? last_target_.position : *agent.goal;
    member.stop_distance = agent.stop_distance > 0 ? agent.stop_distance : 0;
    if (follows && last_target_.radius > 0)
        member.stop_distance += 1.1F * (last_target_.radius + member.mesh->grid().size.radius);
    member.has_goal = physics::sane(member.goal);
    if (!member.has_goal)
        registry_.log_once(member.entity, "has a NavAgent whose goal is not finite, and stays where it is");
    if (member.mesh->polygon_count() == 0)
        registry_.log_once(member.entity, "has a NavAgent with a goal and nowhere to walk; its floor needs a Collider");
}

void Crowd::describe(std::uint32_t index) {
    using enum NavAgent::Status;
    Member& member = members_[index];
    Disc& disc = avoidance_.discs[index];
    const auto set_size = [&](const NavSize& size) {
        avoidance_.starts[index] = flat(member.position);
        disc.radius = std::min(std::max(0.01F, size.radius), 100.0F);
        disc.bottom = member.position.y;
        disc.top = member.position.y + size.height;
        disc.layers = size.layers;
    };
    disc = {};
    if (!member.agent) {
        if (physics::sane(member.obstacle->velocity)) disc.velocity = flat(member.obstacle->velocity);
        return set_size(NavSize::of(*member.obstacle));
    }

    NavAgent& agent = *member.agent;
    if (!is_valid(agent)) {
        agent.path = {};
        agent.progress = {};
        agent.velocity = Vec3{0};
        agent.distance = 0;
    }
    follow_path(member, seconds_);
    if (member.needs_search) needing_paths_by_run_[index / members_in_run].push_back(index);
    if (member.spot && !member.character) member.position = member.spot.point;
    set_size(member.character ? NavSize::of(*member.character) : agent.size);
    if (!member.spot) return;

    // Those that stand make way for any that walks, and the idle for any at all.
    constexpr float standing_rank = 1e5F;
    disc.role = agent.status == walking   ? Disc::Role::walks
                : agent.status >= arrived ? Disc::Role::settled
                                          : Disc::Role::idle;
    disc.velocity = flat(agent.velocity);
    if (disc.role == Disc::Role::walks && member.wish != Vec2{0}) disc.heading = glm::normalize(member.wish);
    if (!member.character && disc.role == Disc::Role::walks) disc.squeeze = agent.progress.squeeze;
    disc.solid = member.character != nullptr;
    disc.goal = flat(member.goal);
    disc.distance = std::max(agent.distance, 0.0F);
    disc.rank = agent.distance + (agent.status == walking ? 0 : standing_rank);
    if (agent.progress.hops == 0 || agent.progress.rank >= disc.rank) return;
    disc.rank = agent.progress.rank;
    disc.hops = agent.progress.hops;
}

void Crowd::move(std::uint32_t index) {
    const Member& member = members_[index];
    if (!member.agent) return;
    NavAgent& agent = *member.agent;
    Vec3 position = member.position;
    if (member.is_on_link && member.character) {
        member.character->walk = member.character->velocity = Vec3{0};
    } else if (!member.is_on_link) {
        const bool was_moving = agent.velocity != Vec3{0};
        const Vec2 velocity = avoidance_.displacement(index) / seconds_;
        agent.velocity = at_height(velocity, 0);
        if (!member.character && member.spot)
            position = member.mesh->spot(member.spot.polygon, flat(member.spot.point)).point;
        if (member.character && (was_moving || velocity != Vec2{0})) {
            // One that has been shoved off the mesh makes for it as it goes.
            constexpr float return_rate = 4;
            const Vec2 astray = flat(member.spot.point - member.position) - avoidance_.displacement(index);
            const bool returns = member.spot && member.wish != Vec2{0};
            member.character->walk =
                at_height(velocity + (returns ? glm::clamp(astray * return_rate, -1.0F, 1.0F) : Vec2{0}), 0);
        }
    }

    const float share = agent.turn_lag > 0 ? seconds_ / (seconds_ + 1.3F * agent.turn_lag) : 1;
    const Vec2 facing = agent.turns ? member.facing : Vec2{0};
    const bool moves_transform = !member.character || member.is_on_link;
    Transform& transform = *member.transform;
    if (!member.has_parent) {
        if (moves_transform) transform.position = position;
        transform.rotation = turned_towards(transform.rotation, facing, share);
        return;
    }
    const physics::Inheritance inherited = physics::inheritance_of(world_, member.entity);
    const Transform before = inherited.to_world(transform);
    const Quat rotation = turned_towards(before.rotation, facing, share);
    const Vec3 local = inherited.position_within(position);
    if (moves_transform && position != before.position && physics::sane(local)) transform.position = local;
    if (rotation != before.rotation) transform.rotation = inherited.rotation_within(rotation);
}

}  // namespace tactus::navigation

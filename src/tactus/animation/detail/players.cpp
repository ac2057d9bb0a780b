#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>
#include <utility>

#include <tactus/animation/detail/players.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/frame/time.hpp>

namespace tactus::animation {
namespace {

/// Beyond this in one step, whole laps of a loop send no events and make no root motion.
constexpr int most_laps = 256;

/// Moves the track on, and calls `visit(from, to, including_start)` for each unbroken stretch that it covers.
template <class Visit>
void run_track(Track& track, const Stride& stride, Duration by, Visit visit) {
    const Duration zero{}, start = stride.start, end = stride.end, length = stride.length();
    const bool backwards = by < zero, repeats = track.loop && length > zero;
    track.moved = zero;
    Duration from = stride.placed(track.time);
    if (by == zero) return void(track.time = from);

    bool including_start = !std::exchange(track.started, true);
    if (including_start && backwards && from == start) from = end;
    if (repeats && std::chrono::abs(by) / most_laps > length)
        by = by % length + length * (backwards ? -most_laps : most_laps);
    Duration to = repeats ? from + by : std::clamp(from + by, start, end);
    track.moved = to - from;
    while (repeats && (backwards ? to < start : to >= end)) {
        visit(from, backwards ? start : end, std::exchange(including_start, true));
        from = backwards ? end : start;
        to += backwards ? length : -length;
    }
    visit(from, to, including_start);
    track.time = to;
    track.finished = !track.loop && to == (backwards ? start : end);
}

void fade(Layer& layer, Duration step) {
    layer.weight.step();
    std::size_t hidden = 0;
    for (std::size_t index = 0; index < layer.tracks.size(); ++index) {
        Track& track = layer.tracks[index];
        track.parameter.step();
        track.previously_faded = std::exchange(track.faded, std::min(track.faded + step, track.fade));
        if (track.previously_faded >= track.fade) hidden = track.points.empty() ? index + 1 : index;
    }
    layer.tracks.erase(layer.tracks.begin(), layer.tracks.begin() + static_cast<std::ptrdiff_t>(hidden));
}

void add_share(Travel& sum, const Travel& part, float share) {
    sum.offset += part.offset * share;
    sum.turn += std::remainder(part.turn, 2 * std::numbers::pi_v<float>) * share;
}

struct SavedClipEvent {
    Entity entity;
    std::string clip, name;
    TACTUS_FIELDS(ClipEvent, entity, clip, name)
};

struct SavedClipFinished {
    Entity entity;
    std::string clip;
    unsigned layer = 0;
    TACTUS_FIELDS(ClipFinished, entity, clip, layer)
};

}  // namespace

Players::Players(World& world, AnimationPlugin::ModelOf model_of)
    : world_(world),
      rigs_(world, model_of),
      clip_events_(world.events<ClipEvent>()),
      endings_(world.events<ClipFinished>()) {
    const auto added = [this](World&, Entity entity) { ever_simulated_ = ever_simulated_ || entity.simulated(); };
    // Without its Animator, the entity is drawn at rest again.
    const auto removing = [](World& all, Entity entity) {
        all.remove<Deformation>(entity);
        all.remove<RigBinding>(entity);
    };
    world.add_hooks<Animator>({.added = added, .removing = removing});
    clip_events_.save_as<SavedClipEvent>(
        [](const ClipEvent& event) {
            return SavedClipEvent{event.entity, std::string(event.clip), std::string(event.name)};
        },
        [this](const SavedClipEvent& saved) {
            return ClipEvent{saved.entity, lasting(saved.clip), lasting(saved.name)};
        });
    endings_.save_as<SavedClipFinished>(
        [](const ClipFinished& event) { return SavedClipFinished{event.entity, std::string(event.clip), event.layer}; },
        [this](const SavedClipFinished& saved) {
            return ClipFinished{saved.entity, lasting(saved.clip), saved.layer};
        });
}

void Players::bind() {
    if (rollbacks_seen_ != world_.rollbacks()) {
        rollbacks_seen_ = world_.rollbacks();
        ever_simulated_ = ever_simulated_ || world_.count<Animator, Simulated>() != 0;
    }
    if (!ever_simulated_) return;
    world_.each([&](Entity entity, const Animator& animator, RigBinding& binding) {
        rigs_.bind(entity, animator.clip_files, binding);
    });
}

void Players::advance() {
    if (world_.in_tick() && !ever_simulated_) return;
    const Duration length = world_.resource<Time>().step;
    world_.each_page<Animator, RigBinding>([&](const PageView& page) {
        const RowMask all = RowMask::first(page.size());
        const bool advances = page.simulated() == world_.in_tick();
        const std::span<RigBinding> bindings = world_.modify<RigBinding>(page, all);
        const std::span<Animator> animators = advances ? world_.modify<Animator>(page, all) : std::span<Animator>();
        for (std::uint32_t row = 0; row < page.size(); ++row) {
            const Entity entity = page.entities()[row];
            const Rig* rig = rigs_.bind(entity, page.column<Animator>()[row].clip_files, bindings[row]);
            if (rig && advances) advance({entity, animators[row], *rig, length});
        }
    });
}

void Players::advance(Step step) {
    Animator& animator = step.animator;
    if (!std::isfinite(animator.speed)) {
        if (!logged_bad_speed_) {
            logged_bad_speed_ = true;
            world_.resource<Log>().error("the speed of the Animator of {} is not finite, so it is paused",
                                         to_string(step.entity));
        }
        animator.speed = 0;
    }
    if (!animator.root_motion.bone.empty()) step.root = step.rig.require_bone(animator.root_motion.bone);
    for (const Marker& marker : animator.markers_) step.rig.require_clip(marker.clip);
    Travel travel;
    for (unsigned layer = 0; layer < animator.layers_.size(); ++layer) advance(step, layer, travel);
    move_entity(step, travel);
    advance_bones(step);
}

void Players::advance_bones(const Step& step) {
    for (BoneOffset& offset : step.animator.offsets_) {
        step.rig.require_bone(offset.bone);
        offset.step(step.length);
    }
    for (BoneGoal& goal : step.animator.goals_) {
        step.rig.require_bone(goal.bone);
        if (goal.kind != BoneGoal::Kind::look) step.rig.require_limb(goal.bone);
        goal.step(step.length);
    }
    std::erase_if(step.animator.goals_, [](const BoneGoal& goal) { return goal.ended(); });
}

void Players::advance(const Step& step, unsigned layer_number, Travel& travel) {
    Layer& layer = step.animator.layers_[layer_number];
    fade(layer, step.length);
    bool covers_root = layer.mask.empty();
    for (const std::string& name : layer.mask) {
        const std::uint32_t top = step.rig.require_bone(name);
        covers_root = covers_root || (top != no_index && top <= step.root && step.root < step.rig.bones[top].end);
    }
    const bool travels = covers_root && step.root != no_index;

    Travel sum;
    float left = layer.weight.current, taken = 0;
    for (Track& track : std::views::reverse(layer.tracks)) {
        const float share = left * track.weight(1);
        left -= share;
        if (track.points.empty()) continue;
        const Stride stride(track, step.rig, track.parameter.current);
        std::array<const BoneCurves*, 2> root_curves{};
        for (std::size_t i = 0; const Stride::Member& member : stride.members) {
            std::uint32_t hint = 0;
            if (!member.clip && member.share > 0) step.rig.require_clip(member.name);
            root_curves[i++] = travels && member.clip ? member.clip->find(step.root, hint) : nullptr;
        }

        const double seconds = to_seconds(step.length) * stride.pace * track.speed * step.animator.speed;
        const bool newest = &track == &layer.tracks.back(), had_finished = track.finished;
        std::array<Travel, 2> covered;
        run_track(track, stride, from_seconds(std::clamp(seconds, -1e9, 1e9)),
                  [&](Duration from, Duration to, bool all) {
                      if (newest && layer.weight.current > 0) send_events(step, stride, from, to, all);
                      for (std::size_t i = 0; i < 2; ++i) {
                          if (!root_curves[i]) continue;
                          const RootPath path(step.rig, *root_curves[i], step.animator.root_motion.turns);
                          const Clip& clip = *stride.members[i].clip;
                          const Travel start = path.at(stride.seconds_in(clip, from)),
                                       end = path.at(stride.seconds_in(clip, to));
                          if (from != to) covered[i] = covered[i].then(start.inverse().then(end));
                      }
                  });
        for (std::size_t i = 0; i < 2; ++i) {
            if (!root_curves[i]) continue;
            add_share(sum, covered[i], share * stride.members[i].share);
            taken += share * stride.members[i].share;
        }
        if (newest && track.finished && !had_finished) {
            endings_.send({step.entity, lasting(stride.members[0].name), layer_number});
        }
    }
    if (taken == 0) return;
    add_share(sum, travel, 1 - taken);
    travel = sum;
}

void Players::send_events(const Step& step, const Stride& stride, Duration from, Duration to, bool including_start) {
    const Clip* clip = stride.members[0].clip;
    const std::vector<Marker>& markers = step.animator.markers_;
    for (std::size_t i = 0; clip && i < markers.size(); ++i) {
        const Marker& marker = markers[to < from ? markers.size() - 1 - i : i];
        if (step.rig.find_clip(marker.clip) != clip) continue;
        const Duration time = stride.time_of(*clip, marker.time);
        if (time == from ? including_start : time >= std::min(from, to) && time <= std::max(from, to)) {
            clip_events_.send({step.entity, lasting(marker.clip), lasting(marker.name)});
        }
    }
}

void Players::move_entity(const Step& step, const Travel& travel) {
    Animator& animator = step.animator;
    animator.root_velocity_ = Vec3{0};
    if (travel.offset == Vec3{0} && travel.turn == 0) return;
    const auto* before = world_.find<const Transform>(step.entity);
    if (!before) return;
    const Vec3 offset = before->rotation * (before->scale * travel.offset);
    animator.root_velocity_ = offset / static_cast<float>(to_seconds(step.length));
    if (!animator.root_motion.moves_entity && travel.turn == 0) return;
    auto& transform = world_.get<Transform>(step.entity);
    if (animator.root_motion.moves_entity) transform.position += offset;
    const float mirroring = transform.scale.x * transform.scale.z < 0 ? -1 : 1;
    if (travel.turn != 0) transform.rotate(transform.up(), travel.turn * mirroring);
}

std::string_view Players::lasting(std::string_view name) {
    const auto found = names_.find(name);
    return found != names_.end() ? *found : *names_.emplace(name).first;
}

}  // namespace tactus::animation

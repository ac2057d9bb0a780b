#include <algorithm>
#include <cmath>

#include <tactus/animation/animator.hpp>
#include <tactus/core/error.hpp>

namespace tactus {

using animation::BoneGoal;
using animation::BoneOffset;
using animation::Track;

namespace {

bool is_finite(Vec3 vector) { return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z); }

bool is_finite(const Transform& transform) {
    return is_finite(transform.position) && std::isfinite(glm::length(transform.rotation)) &&
           is_finite(transform.scale);
}

bool is_valid(const BoneGoal::State& state) {
    return is_finite(state.target) && is_finite(state.direction) && std::isfinite(state.weight);
}

bool is_valid(const BoneGoal& goal) {
    return is_valid(BoneGoal::State{goal.target, goal.direction, goal.weight}) && is_valid(goal.current) &&
           is_valid(goal.previous) && goal.weight >= 0 && goal.weight <= 1 && goal.fade_seconds >= 0 &&
           goal.most_angle >= 0;
}

}  // namespace

Animator::Animator() = default;
Animator::Animator(const Animator& other) = default;
Animator::Animator(Animator&& other) noexcept = default;
Animator& Animator::operator=(const Animator& other) = default;
Animator& Animator::operator=(Animator&& other) noexcept = default;
Animator::~Animator() = default;

Animator::Animator(std::string_view clip, Play how) {
    how.fade_seconds = 0;
    play(clip, how);
}

animation::Layer& Animator::layer_at(unsigned layer) {
    if (layer >= animation::most_layers) {
        misuse("an Animator has layers 0 to {}, and no layer {}", animation::most_layers - 1, layer);
    }
    if (layer >= layers_.size()) layers_.resize(layer + 1);
    return layers_[layer];
}

const Track* Animator::newest(unsigned layer) const {
    return layer < layers_.size() && !layers_[layer].tracks.empty() ? &layers_[layer].tracks.back() : nullptr;
}

void Animator::play(std::string_view clip, const Play& how) { blend({{clip}}, 0, how); }

void Animator::blend(std::span<const BlendPoint> points, float parameter, const Play& how) {
    const std::string_view first = points.empty() ? "" : points.front().clip;
    if (!std::isfinite(parameter) || !std::isfinite(how.speed) || !(how.fade_seconds >= 0)) {
        misuse("the clip '{}' cannot play with a parameter of {}, a speed of {} and a fade of {} seconds", first,
               parameter, how.speed, how.fade_seconds);
    }
    for (std::size_t i = 1; i < points.size(); ++i) {
        if (points[i].at > points[i - 1].at) continue;
        misuse("a blend's points must rise, but '{}' at {} follows '{}' at {}", points[i].clip, points[i].at,
               points[i - 1].clip, points[i - 1].at);
    }

    std::vector<Track>& tracks = layer_at(how.layer).tracks;
    const auto same = [&](const Track& track) {
        return !how.restart &&
               std::ranges::equal(track.points, points, {}, &animation::TrackPoint::clip, &BlendPoint::clip);
    };
    if (tracks.empty() || !same(tracks.back())) {
        Track added{.parameter = {parameter}, .fade = animation::exact(how.fade_seconds)};
        for (const BlendPoint& point : points) added.points.push_back({std::string(point.clip)});
        // A loop that comes back before it has faded out keeps its stride.
        for (const Track& earlier : tracks) {
            if (!same(earlier) || !earlier.loop || !how.loop) continue;
            added.time = earlier.time;
            added.started = earlier.started;
        }
        if (added.fade == Duration{}) tracks.clear();
        if (tracks.size() == animation::most_tracks) {
            tracks.erase(tracks.begin());
            tracks.front().fade = {};
        }
        tracks.push_back(std::move(added));
    }
    Track& track = tracks.back();
    for (std::size_t i = 0; i < points.size(); ++i) track.points[i].at = points[i].at;
    track.parameter.wanted = parameter;
    track.speed = how.speed;
    track.loop = how.loop;
}

void Animator::stop(unsigned layer, float fade_seconds) {
    if (newest(layer)) blend(std::span<const BlendPoint>(), 0, {.fade_seconds = fade_seconds, .layer = layer});
}

void Animator::seek(float seconds, unsigned layer) {
    if (!newest(layer)) misuse("layer {} of the Animator plays nothing, so it cannot seek", layer);
    Track& track = layers_[layer].tracks.back();
    track.time = animation::exact(seconds);
    track.moved = {};
    track.started = track.finished = false;
}

void Animator::set_weight(unsigned layer, float weight) {
    if (std::isnan(weight)) misuse("the weight of layer {} of an Animator is not a number", layer);
    animation::Layer& changed = layer_at(layer);
    changed.weight.wanted = std::clamp(weight, 0.0F, 1.0F);
    if (std::ranges::none_of(changed.tracks, &Track::started)) changed.weight = {changed.weight.wanted};
}

void Animator::set_mask(unsigned layer, std::initializer_list<std::string_view> bones) {
    if (bones.size() > animation::most_mask_bones) {
        misuse("a mask starts from at most {} bones, not {}", animation::most_mask_bones, bones.size());
    }
    layer_at(layer).mask.assign(bones.begin(), bones.end());
}

void Animator::add_event(std::string_view clip, float seconds, std::string_view name) {
    if (!(seconds >= 0)) misuse("the event '{}' cannot be {} seconds into the clip '{}'", name, seconds, clip);
    const Duration time = animation::exact(seconds);
    markers_.insert(std::ranges::upper_bound(markers_, time, {}, &animation::Marker::time),
                    {std::string(clip), std::string(name), time});
}

void Animator::move(std::string_view bone, const Transform& offset, float seconds) {
    if (!is_finite(offset) || !(seconds >= 0)) {
        misuse("the bone '{}' needs a finite offset, and cannot move in {} seconds", bone, seconds);
    }
    auto found = std::ranges::find(offsets_, bone, &BoneOffset::bone);
    if (found == offsets_.end()) {
        std::erase_if(offsets_, [](const BoneOffset& other) {
            return other.offset == Transform{} && other.at(0) == Transform{} && other.at(1) == Transform{};
        });
        if (offset == Transform{}) return;
        if (offsets_.size() >= animation::most_offsets) {
            misuse("an Animator moves at most {} bones, so it cannot move '{}'", animation::most_offsets, bone);
        }
        found = offsets_.insert(offsets_.end(), {std::string(bone)});
    }
    if (found->offset == offset) return;
    // What has shown at once is where the next move starts.
    if (!found->started && seconds > 0) {
        found->current = found->previous = found->at(1);
        found->started = true;
    }
    found->offset = offset;
    found->time_left = animation::exact(seconds);
}

void Animator::set_goal(std::string_view bone, const BoneGoal& settings) {
    if (!is_valid(settings)) {
        misuse("the goal of the bone '{}' needs a finite target, a weight from 0 to 1, and no negative fade or angle",
               bone);
    }
    auto found = std::ranges::find(goals_, bone, &BoneGoal::bone);
    if (found == goals_.end()) {
        if (goals_.size() >= animation::most_goals) {
            misuse("at most {} bones of an Animator have goals, so '{}' cannot", animation::most_goals, bone);
        }
        found = goals_.insert(goals_.end(), {std::string(bone)});
    }
    BoneGoal& goal = *found;
    goal.started = goal.started && goal.kind == settings.kind;
    goal.kind = settings.kind;
    goal.target = settings.target;
    goal.direction = settings.direction;
    goal.weight = settings.weight;
    goal.fade_seconds = settings.fade_seconds;
    goal.most_angle = settings.most_angle;
    goal.released = false;
}

void Animator::reach(std::string_view bone, Vec3 target, const LimbReach& how) {
    set_goal(bone, {{}, BoneGoal::Kind::reach, target, how.bend_towards, how.weight, how.fade_seconds});
}

void Animator::plant(std::string_view foot, Vec3 ground, const FootPlant& how) {
    set_goal(foot, {{}, BoneGoal::Kind::plant, ground, how.normal, how.weight, how.fade_seconds});
}

void Animator::look_at(std::string_view bone, Vec3 target, const BoneLook& how) {
    set_goal(bone, {{}, BoneGoal::Kind::look, target, how.forward, how.weight, how.fade_seconds, how.most_angle});
}

void Animator::release(std::string_view bone) {
    const auto found = std::ranges::find(goals_, bone, &BoneGoal::bone);
    if (found != goals_.end()) found->released = true;
}

bool Animator::playing(std::string_view clip, unsigned layer) const {
    const Track* track = newest(layer);
    return track && !track->finished && std::ranges::contains(track->points, clip, &animation::TrackPoint::clip);
}

std::string_view Animator::fault() const {
    if (layers_.size() > animation::most_layers) return "it has more than 16 layers";
    const auto sane = [](Duration time) { return time >= Duration{} && time <= animation::exact(1e9F); };
    const auto finite = [](const animation::Stepped& number) {
        return std::isfinite(number.wanted) && std::isfinite(number.current) && std::isfinite(number.previous);
    };
    for (const animation::Layer& layer : layers_) {
        if (layer.tracks.size() > animation::most_tracks) return "a layer has more than 6 tracks";
        if (layer.mask.size() > animation::most_mask_bones) return "a mask starts from more than 8 bones";
        if (!finite(layer.weight)) return "a layer's weight is not finite";
        for (const Track& track : layer.tracks) {
            if (!finite(track.parameter) || !std::isfinite(track.speed)) return "a speed or a parameter is not finite";
            constexpr Duration furthest = Duration::max() / 4;
            if (!std::ranges::all_of(std::array{track.time, track.fade, track.faded, track.previously_faded}, sane) ||
                track.moved < -furthest || track.moved > furthest) {
                return "a time is negative, or over 30 years";
            }
            for (std::size_t i = 1; i < track.points.size(); ++i) {
                if (!(track.points[i].at > track.points[i - 1].at)) return "a blend's points must rise";
            }
        }
    }
    if (offsets_.size() > animation::most_offsets) return "it moves more than 64 bones";
    for (const BoneOffset& moved : offsets_) {
        if (!is_finite(moved.offset) || !is_finite(moved.current) || !is_finite(moved.previous)) {
            return "a bone's offset is not finite";
        }
        if (!sane(moved.time_left)) return "a time is negative, or over 30 years";
    }
    if (goals_.size() > animation::most_goals) return "more than 8 bones have goals";
    if (!std::ranges::all_of(goals_, [](const BoneGoal& goal) { return is_valid(goal); })) {
        return "a goal needs a finite target, a weight from 0 to 1, and no negative fade or angle";
    }
    if (!std::ranges::all_of(markers_, sane, &animation::Marker::time)) return "a time is negative, or over 30 years";
    return std::ranges::is_sorted(markers_, {}, &animation::Marker::time) ? "" : "its markers are out of order";
}

bool Animator::finished(unsigned layer) const { return newest(layer) && newest(layer)->finished; }

float Animator::seconds(unsigned layer) const {
    return newest(layer) ? static_cast<float>(to_seconds(newest(layer)->time)) : 0;
}

}  // namespace tactus

#include <algorithm>
#include <cmath>

#include <tactus/animation/animator.hpp>
#include <tactus/core/error.hpp>

namespace tactus {

using animation::Track;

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
    if (!std::ranges::all_of(markers_, sane, &animation::Marker::time)) return "a time is negative, or over 30 years";
    return std::ranges::is_sorted(markers_, {}, &animation::Marker::time) ? "" : "its markers are out of order";
}

bool Animator::finished(unsigned layer) const { return newest(layer) && newest(layer)->finished; }

float Animator::seconds(unsigned layer) const {
    return newest(layer) ? static_cast<float>(to_seconds(newest(layer)->time)) : 0;
}

}  // namespace tactus

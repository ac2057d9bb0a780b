#include <algorithm>
#include <utility>

#include <tactus/animation/detail/stride.hpp>

namespace tactus::animation {

Stride::Stride(const Track& track, const Rig& rig, float parameter) {
    const std::vector<TrackPoint>& points = track.points;
    if (points.empty()) return;
    std::size_t low = 0;
    while (low + 2 < points.size() && parameter >= points[low + 1].at) ++low;
    const std::size_t high = std::min(low + 1, points.size() - 1);
    const float along =
        high == low ? 0 : std::clamp((parameter - points[low].at) / (points[high].at - points[low].at), 0.0F, 1.0F);

    // A clip with a single pose has no pace of its own.
    double seconds = 0, moving_share = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Clip* clip = rig.find_clip(points[i].clip);
        if (clip) length = std::max(length, clip->length);
        if (i != low && i != high) continue;
        const Member& member = members[i - low] = {clip, points[i].clip, i == low ? 1 - along : along};
        if (!clip || clip->length == Duration{}) continue;
        seconds += member.share * to_seconds(clip->length);
        moving_share += member.share;
    }
    if (seconds > 0) pace = to_seconds(length) * moving_share / seconds;
    if (along > 0.5F) std::swap(members[0], members[1]);
}

Duration Stride::wrapped(Duration time, bool loop) const {
    if (!loop || length == Duration{}) return std::clamp(time, Duration{}, length);
    return time >= Duration{} && time <= length ? time : (time % length + length) % length;
}

float Stride::seconds_in(const Clip& clip, Duration time) const {
    if (clip.length == length) return static_cast<float>(to_seconds(time));
    return static_cast<float>(to_seconds(time) * to_seconds(clip.length) / to_seconds(length));
}

}  // namespace tactus::animation

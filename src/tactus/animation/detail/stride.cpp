#include <algorithm>
#include <utility>

#include <tactus/animation/detail/stride.hpp>

namespace tactus::animation {

Stride::Stride(const Track& track, const Rig& rig, float parameter) : loop_(track.loop) {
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
        if (clip && length_of(*clip) > length()) {
            start = start_of(*clip);
            end = clip->end;
        }
        if (i != low && i != high) continue;
        const Member& member = members[i - low] = {clip, points[i].clip, i == low ? 1 - along : along};
        if (!clip || length_of(*clip) == Duration{}) continue;
        seconds += member.share * to_seconds(length_of(*clip));
        moving_share += member.share;
    }
    if (seconds > 0) pace = to_seconds(length()) * moving_share / seconds;
    if (along > 0.5F) std::swap(members[0], members[1]);
}

Duration Stride::wrapped(Duration time) const {
    if (!loop_ || start == end) return std::clamp(time, start, end);
    return time >= start && time <= end ? time : start + ((time - start) % length() + length()) % length();
}

float Stride::seconds_in(const Clip& clip, Duration time) const {
    if (length_of(clip) == length()) return static_cast<float>(to_seconds(start_of(clip) + time - start));
    return static_cast<float>(to_seconds(start_of(clip)) +
                              to_seconds(time - start) * to_seconds(length_of(clip)) / to_seconds(length()));
}

Duration Stride::time_of(const Clip& clip, Duration in_clip) const {
    const Duration passed = std::clamp(in_clip, start_of(clip), clip.end) - start_of(clip);
    if (length_of(clip) == length() || passed == Duration{}) return start + passed;
    return start + from_seconds(to_seconds(passed) / to_seconds(length_of(clip)) * to_seconds(length()));
}

}  // namespace tactus::animation

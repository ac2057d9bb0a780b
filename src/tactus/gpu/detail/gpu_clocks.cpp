#include <algorithm>
#include <utility>

#include <tactus/gpu/detail/gpu_clocks.hpp>

namespace tactus::gpu {
namespace {

constexpr int most_failures = 30;
/// Browsers round timestamps and clocks, by 0.1 ms in Chromium and up to 1 ms in others.
constexpr Duration coarsest_rounding = std::chrono::milliseconds(2);

/// An answer that comes this soon after a later frame's submission was waiting for that, or for the script to end.
constexpr Duration longest_delivery = std::chrono::milliseconds(3);
/// Firefox's timer makes up to half of its answers look prompt.
constexpr double share_to_trust = 0.9, share_to_distrust = 0.7, share_weight = 1.0 / 8;

}  // namespace

std::optional<Duration> TimestampReader::read(std::span<const std::uint64_t> ticks, std::span<GpuPassTime> passes,
                                              Duration longest) {
    const auto between = [&](std::uint64_t from, std::uint64_t to) {
        constexpr double a_day = 86'400e9;
        return Duration(
            static_cast<Duration::rep>(std::min(static_cast<double>(to - from) * nanoseconds_per_tick_, a_day)));
    };
    const auto opening = ticks.first(std::min<std::size_t>(markers, ticks.size()));
    const auto first = std::ranges::find_if(opening, [&](std::uint64_t tick) { return tick > previous_start_; });
    if (first == opening.end()) {
        // The counter may have been reset.
        previous_start_ = 0;
        ++failures_;
        return {};
    }
    const std::uint64_t start = previous_start_ = *first;
    std::uint64_t reached = std::max(start, ticks[1]);
    for (std::size_t index = 0; index < passes.size(); ++index) {
        const std::uint64_t end = std::max(reached, ticks[markers + index]);
        passes[index].time = between(std::exchange(reached, end), end);
    }
    const Duration total = between(start, reached);
    if (total > longest + coarsest_rounding) {
        ++failures_;
        return {};
    }
    failures_ = 0;
    return total;
}

bool TimestampReader::broken() const { return failures_ >= most_failures; }

std::optional<Duration> CompletionReader::read(Duration submitted, Duration completed, Duration last_submitted) {
    const bool held_up = !always_prompt_ && last_submitted > submitted && completed - last_submitted < longest_delivery;
    // If the GPU was still busy with the frame before, this one's start is as vague as that one's end.
    const bool start_known = !std::exchange(previous_held_up_, held_up) || previous_completed_ <= submitted;
    const Duration start = std::max(submitted, std::exchange(previous_completed_, completed));
    prompt_share_ += ((held_up ? 0 : 1) - prompt_share_) * share_weight;
    trusted_ = always_prompt_ || prompt_share_ > (trusted_ ? share_to_distrust : share_to_trust);
    if (!trusted_ || held_up || !start_known) return {};
    return std::max(Duration{}, completed - start);
}

}  // namespace tactus::gpu

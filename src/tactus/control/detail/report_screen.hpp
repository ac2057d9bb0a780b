#pragma once

#include <array>
#include <span>

#include <tactus/control/detail/knob_state.hpp>

namespace tactus::control::detail {

/// Compares each finished frame with the plan, on the frame thread. It keeps hitches from the thinking side, and
/// notices a surge that the workloads did not show without waiting for a thought.
class ReportScreen {
public:
    /// How many times costlier than planned each knob is, with the work that belongs to no knob last.
    using Surge = std::array<Usage, max_knobs + 1>;

    /// Returns whether the frame should be learnt from. A measurement whose workload was stale gets the newer one.
    bool admit(const Plan& plan, std::span<const KnobState> knobs, std::span<Measurement> measurements,
               const FrameFinished& frame, double target_ms) noexcept;

    /// A new plan may have learnt a part of the surge, which must not count twice.
    void follow(const Plan& plan, std::span<const KnobState> knobs) noexcept;
    /// Null unless two late frames in a row have shown one, and `plan` has not learnt from them yet.
    const Surge* surge(const Plan& plan) const noexcept {
        return plan.reports <= surge_report_ && surge_report_ > 0 ? &surge_ : nullptr;
    }

private:
    /// By knob, with the work that belongs to no knob last. The cores are folded if they are shared.
    struct Comparison {
        std::array<Usage, max_knobs + 1> predicted{}, measured{};
        Usage predicted_total, measured_total;
    };

    static Comparison compare(const Plan& plan, std::span<const KnobState> knobs,
                              std::span<const Measurement> measurements, const FrameFinished& frame) noexcept;
    bool is_stall_of_fixed_work(const Plan& plan, std::span<const KnobState> knobs, const Comparison& frame) noexcept;
    void watch_for_surge(const Plan& plan, const Comparison& frame, std::span<const Measurement> measurements,
                         std::uint64_t report) noexcept;

    bool any_admitted_ = false, last_stalled_ = false, suspecting_ = false;
    int stalled_frames_ = 0;
    double stalled_ms_ = 0, longest_stall_ms_ = 0;
    Surge surge_{}, suspected_{};
    /// The frame that confirmed the surge, and the times that are believed of it.
    std::array<Measurement, max_knobs> surge_frame_{};
    std::size_t surge_frame_size_ = 0;
    std::array<Usage, max_knobs + 1> surge_times_{};
    std::uint64_t surge_report_ = 0;
};

}  // namespace tactus::control::detail

#pragma once

#include <vector>

#include <tactus/control/detail/messages.hpp>

namespace tactus::control::detail {

/// What the frame side knows of one knob.
struct Dial {
    const Knob* knob = nullptr;
    Rules rules;
    int floor = 0, ceiling = 0, pin = -1;
    /// As last given, and with what was announced.
    Workload given, workload;
    Workload announced{.runs = false};
    int announced_frames = 0;
    /// It has run in this frame.
    bool settled = false;
    bool started = false;
    /// For its last change.
    Reason reason;

    LevelSet allowed(const Plan& plan) const { return plan.last_resorts ? rules.all : rules.ordinary; }
};

/// The frame thread's arithmetic: prices levels from a plan's curves, and steps down when they do not fit.
class Chooser {
public:
    /// The only function that allocates.
    void resize(std::size_t knobs);

    /// Prices this frame's workloads. The plan and the dials must stay as they are until the next call.
    void quote(const Plan& plan, std::span<const Dial> dials, const Use& reserved) noexcept;
    /// What the whole frame would use, to compare with the plan's capacities.
    Use use(const Levels& levels) const noexcept;
    /// The time that each processor is expected to take.
    Use expected(const Levels& levels) const noexcept;
    /// The same for one knob, were it at `level`.
    Use expected(const Levels& levels, int knob, int level) const noexcept;
    /// Moves the knobs that are free to move, given that `levels` use too much of something.
    void step_down(Levels& levels, const Use& use, double frame_ms) noexcept;

    /// Compares a late frame with the plan. After two in a row that lower levels could have saved, their costs are
    /// believed at once, until a plan arrives that has learnt from them.
    void note_late(const Plan& plan, std::span<const Dial> dials, const FrameReport& frame, std::uint64_t report,
                   double frame_ms) noexcept;

private:
    /// By knob, with the work that belongs to no knob last: how many times dearer than planned.
    using Surge = std::array<Use, max_knobs + 1>;

    Option option(int knob, int level) const noexcept;
    double factor(const Levels& levels, int knob) const noexcept;
    Use other() const noexcept;

    const Plan* plan_ = nullptr;
    std::span<const Dial> dials_;
    Use reserved_;
    std::vector<Quote> quotes_;
    std::vector<Row> menu_;

    Surge surge_{}, suspicion_{};
    bool surging_ = false;
    std::uint64_t suspect_report_ = 0, surge_report_ = 0;
};

}  // namespace tactus::control::detail

#pragma once

#include <vector>

#include <tactus/control/detail/report_screen.hpp>
#include <tactus/control/detail/solver.hpp>

namespace tactus::control::detail {

/// Prices the running frame's workloads from a plan's curves, and steps down when they do not fit.
class FramePrices {
public:
    /// The only function that allocates.
    void resize(std::size_t knobs);

    /// The plan, the knobs and the surge must stay as they are until the next call.
    void update(const Plan& plan, std::span<const KnobState> knobs, const Usage& reserved,
                const ReportScreen::Surge* surge) noexcept;
    /// What the whole frame would use, to compare with the plan's capacities.
    Usage usage(const Levels& levels) const noexcept;
    /// The time that each processor is expected to take, at the GPU's present clock.
    Usage expected(const Levels& levels) const noexcept;
    /// The same for one knob, were it at `level`.
    Usage expected(const Levels& levels, int knob, int level) const noexcept;

    /// Lowers the knobs that are free to move, given that `levels` use too much of something.
    Levels step_down(const Levels& levels) noexcept;

private:
    Option option(int knob, int level) const noexcept;
    double factor(const Levels& levels, int knob) const noexcept;
    Usage other() const noexcept;
    /// Fills in the menu's rows with the levels from `levels` down, and returns those that are no last resorts.
    std::array<LevelSet, max_knobs> list_lower_levels(const Levels& levels) noexcept;
    /// Narrows each row to one step below what `capacity` would leave it, if `present_capacity` can be met so.
    void limit_dip(const Usage& capacity, const Usage& present_capacity, Levels& fallback) noexcept;

    const Plan* plan_ = nullptr;
    std::span<const KnobState> knobs_;
    const ReportScreen::Surge* surge_ = nullptr;
    Usage reserved_;
    std::vector<Prices> prices_;
    std::vector<Row> rows_;
    Solver solver_;
};

}  // namespace tactus::control::detail

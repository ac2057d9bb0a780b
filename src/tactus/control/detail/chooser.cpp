#include <algorithm>

#include <tactus/control/detail/checks.hpp>
#include <tactus/control/detail/chooser.hpp>
#include <tactus/control/detail/planner.hpp>
#include <tactus/control/detail/step_down.hpp>

namespace tactus::control::detail {
namespace {

Use times(const Use& use, const Use& factors) {
    return {{use[cpu] * factors[cpu], use[gpu] * factors[gpu], use[memory]}};
}

Use ratio(const Use& actual, const Use& predicted) {
    Use result{{1, 1}};
    for (int p = 0; p < processors; ++p)
        if (is_time(actual[p]) && predicted[p] > 0) result[p] = std::max(actual[p] / predicted[p], 1.0);
    return result;
}

}  // namespace

void Chooser::resize(std::size_t knobs) {
    quotes_.resize(knobs);
    menu_.resize(knobs);
    plan_ = nullptr;
    dials_ = {};
}

void Chooser::quote(const Plan& plan, std::span<const Dial> dials, const Use& reserved) noexcept {
    plan_ = &plan;
    dials_ = dials.first(plan.knobs.size());
    reserved_ = reserved;
    // The filters need one more frame than the frame thread to be sure.
    surging_ &= plan.reports <= surge_report_;
    for (std::size_t k = 0; k < dials_.size(); ++k)
        quotes_[k] = plan.knobs[k].dormant ? Quote() : Quote(plan.knobs[k].curves, dials_[k].workload);
}

Option Chooser::option(int knob, int level) const noexcept {
    Option option = quotes_[knob].option(*dials_[knob].knob, plan_->knobs[knob].curves, level, plan_->shared_cores);
    if (surging_) {
        option.own = times(option.own, surge_[knob]);
        option.coupled = times(option.coupled, surge_[knob]);
    }
    return option;
}

double Chooser::factor(const Levels& levels, int knob) const noexcept {
    const int driver = plan_->knobs[knob].driver;
    return driver < 0 ? 1 : dials_[driver].knob->levels[levels[driver]].factor;
}

Use Chooser::other() const noexcept {
    const Use other = plan_->other.folded(plan_->shared_cores);
    return (surging_ ? times(other, surge_.back()) : other) + reserved_.folded(plan_->shared_cores);
}

Use Chooser::use(const Levels& levels) const noexcept {
    Use total = other();
    for (int k = 0; k < std::ssize(dials_); ++k) {
        const Option price = option(k, levels[k]);
        total += price.own + price.coupled * factor(levels, k);
    }
    return total;
}

Use Chooser::expected(const Levels& levels) const noexcept {
    if (!plan_) return {};
    Use total = plan_->other + reserved_;
    for (int k = 0; k < std::ssize(dials_); ++k) total += expected(levels, k, levels[k]);
    return total;
}

Use Chooser::expected(const Levels& levels, int knob, int level) const noexcept {
    if (!plan_ || knob >= std::ssize(dials_)) return {};
    return quotes_[knob].expected(*dials_[knob].knob, plan_->knobs[knob].curves, level, factor(levels, knob));
}

void Chooser::step_down(Levels& levels, const Use& use, double frame_ms) noexcept {
    for (int k = 0; k < std::ssize(dials_); ++k) {
        const Dial& dial = dials_[k];
        Row& row = menu_[k];
        row.driver = plan_->knobs[k].driver;
        row.allowed = dial.settled ? LevelSet::only(levels[k]) : dial.allowed(*plan_);
        // Whether a last resort is needed is for the planner to say.
        if (!dial.settled && dial.rules.ordinary.has(levels[k])) row.allowed = dial.rules.ordinary;
        const double value_per_quality = dial.rules.weight * plan_->value_per_quality;
        for (const int level : row.allowed) {
            const double quality = dial.knob->levels[level].quality;
            if (quality > dial.knob->levels[levels[k]].quality) {
                row.allowed.bits ^= LevelSet::only(level).bits;
            } else {
                row.options[level] = option(k, level);
                row.options[level].value = quality * value_per_quality;
            }
        }
    }
    // A resource that is not the trouble need not get any better.
    Use capacity = plan_->aim;
    for (int r = 0; r < resources; ++r)
        if (use[r] <= plan_->stay[r]) capacity[r] = std::max(capacity[r], use[r] * (1 + 1e-12));
    detail::step_down(std::span(menu_).first(dials_.size()),
                      {capacity - other(), Planner::forced_charge(), 0.004 * frame_ms}, levels);
}

void Chooser::note_late(const Plan& plan, std::span<const Dial> dials, const FrameReport& frame, std::uint64_t report,
                        double frame_ms) noexcept {
    const int count = int(std::min(frame.knobs.size(), plan.knobs.size()));
    const auto ran = [&](int k) {
        return k >= 0 && k < count && frame.knobs[k].level >= 0 &&
               frame.knobs[k].level < std::ssize(dials[k].knob->levels) && is_sound(frame.knobs[k].workload);
    };
    std::array<Use, max_knobs + 1> predicted{};
    Use predicted_total = predicted.back() = plan.other;
    for (int k = 0; k < count; ++k) {
        if (!ran(k)) continue;
        const int driver = plan.knobs[k].driver;
        const double scale = ran(driver) ? dials[driver].knob->levels[frame.knobs[driver].level].factor : 1;
        predicted_total += predicted[k] =
            Quote(plan.knobs[k].curves, frame.knobs[k].workload)
                .expected(*dials[k].knob, plan.knobs[k].curves, frame.knobs[k].level, scale);
    }
    const auto measured = [&](const Cost& cost, const Use& expected) {
        Use actual = Use::from(cost);
        if (frame.gpu_timing == GpuTiming::total)
            actual[gpu] = expected[gpu] * frame.other.gpu_ms / predicted_total[gpu];
        if (frame.gpu_timing == GpuTiming::none) actual[gpu] = expected[gpu];
        return actual.folded(plan.shared_cores);
    };
    // A stall outside the knobs that takes the whole frame leaves nothing to save.
    const Use other = measured(frame.other, plan.other);
    if (std::max(other[cpu], other[gpu]) > frame_ms) return;

    // The margin allows for some late frames by chance, and those call for nothing.
    Use actual_total = other;
    for (int k = 0; k < count; ++k)
        if (ran(k)) actual_total += measured(frame.knobs[k].cost, predicted[k]);
    const Use excess = ratio(actual_total, predicted_total.folded(plan.shared_cores));
    if (excess[cpu] < plan.chance[cpu] && excess[gpu] < plan.chance[gpu]) return;

    const bool confirmed = report == suspect_report_ + 1 && suspect_report_ > 0;
    for (int k = 0; k <= max_knobs; ++k) {
        Use seen{{1, 1}};
        if (k == max_knobs || ran(k)) {
            seen = ratio(measured(k == max_knobs ? frame.other : frame.knobs[k].cost, predicted[k]),
                         predicted[k].folded(plan.shared_cores));
        }
        if (confirmed) surge_[k] = smaller(seen, suspicion_[k]);
        suspicion_[k] = seen;
    }
    suspect_report_ = report;
    if (!confirmed) return;
    if (!surging_) surge_report_ = report;
    surging_ = true;
}

}  // namespace tactus::control::detail

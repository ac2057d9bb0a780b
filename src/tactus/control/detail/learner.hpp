#pragma once

#include <span>
#include <vector>

#include <tactus/control/detail/cost_filter.hpp>
#include <tactus/control/detail/margin.hpp>
#include <tactus/control/detail/messages.hpp>
#include <tactus/control/detail/profile.hpp>

namespace tactus::control::detail {

/// Turns finished frames into costs and margins.
class Learner {
public:
    struct Subject {
        const Knob* knob = nullptr;
        std::array<CostFilter, processors> filters;
        int driver = -1;
        /// What it last ran.
        int level = 0;
        Workload workload;
        double idle_seconds = 0;
    };

    /// What the planner knows that the learner needs.
    struct Situation {
        Settings settings;
        /// The interval that frames are paced at.
        double frame_ms = 0;
        /// What a frame would cost at the floors.
        Use floors;
    };

    explicit Learner(double frame_ms);
    void add(const Knob& knob);
    void learn(std::span<const Measured> samples, const Finished& frame, const Situation& situation);

    std::span<const Subject> subjects() const { return subjects_; }
    /// The work that belongs to no knob. Its variance is large until it has been measured.
    CostFilter::Estimate other(int processor) const { return other_[processor].estimate({}); }
    const Margin& margin(int processor) const { return margins_[processor]; }
    double risk_factor() const { return late_account_.risk_factor(); }
    double stutter_share() const { return stutter_.usable_share(); }
    /// Whether the GPU's time is measured for each knob, rather than shared out.
    bool knows_gpu_shares() const { return knows_gpu_shares_; }
    /// Grows whenever a knob is measured for the first time.
    int discoveries() const { return discoveries_; }

    Profile remember() const;
    void recall(Profile profile);

private:
    /// One filter's part in the frame being learnt from.
    struct Part {
        CostFilter* filter = nullptr;
        CostFilter::Point point;
        double ms = 0;
        CostFilter::Estimate estimate;
        double extra_variance = 0;
    };
    /// Sums over the parts, on one processor.
    struct Outcome {
        double actual_ms = 0, predicted_ms = 0, doubt_ms2 = 0;
    };

    void gather(std::span<const Measured> samples, const Finished& frame, int processor);
    void apportion(double total_ms);
    Outcome observe(int processor, double seconds);
    void infer_gpu(const Finished& frame, double cpu_ms, const Situation& situation);
    void size_margin(int processor, const Outcome& outcome, double seconds, const Situation& situation);
    void recall(Subject& subject) const;

    std::vector<Subject> subjects_;
    std::array<CostFilter, processors> other_;
    std::array<Margin, processors> margins_;
    std::array<Trend, processors> trends_;
    LateAccount late_account_;
    Stutter stutter_;
    BlindGpu blind_gpu_;
    int frames_without_gpu_ = 0, discoveries_ = 0;
    bool knows_gpu_shares_ = false;
    std::vector<Part> parts_;
    Profile profile_;
};

}  // namespace tactus::control::detail

#pragma once

#include <span>
#include <vector>

#include <tactus/control/detail/alternation.hpp>
#include <tactus/control/detail/attribution.hpp>
#include <tactus/control/detail/gpu_clock.hpp>
#include <tactus/control/detail/margin.hpp>
#include <tactus/control/detail/messages.hpp>
#include <tactus/control/detail/profile.hpp>
#include <tactus/control/detail/recent_work.hpp>
#include <tactus/control/detail/trend.hpp>
#include <tactus/control/detail/view_memory.hpp>

namespace tactus::control::detail {

/// Turns finished frames into costs and margins. GPU costs are those at the highest clock.
class Learner {
public:
    /// What has been learnt of one knob, or of the work that belongs to none.
    struct Model {
        const Knob* knob = nullptr;
        std::array<CostFilter, processors> filters;
        std::array<Alternation, processors> alternations;
        /// Of its GPU cost.
        ViewMemory views;
        int scaler = -1;
        /// What it last ran, and how long ago.
        int level = 0;
        Workload workload;
        double idle_seconds = 0;

        void publish(Curves& curves) const;
    };

    explicit Learner(double frame_ms);
    void add(const Knob& knob);
    /// `floors` is what the last plan's frame would cost at the floors.
    void learn(std::span<const Measurement> measurements, const FrameFinished& frame, const Settings& settings,
               const Plan& plan, const Usage& floors);

    std::span<const Model> models() const { return models_; }
    /// The work that belongs to no knob.
    Usage other() const;
    bool has_learnt() const { return other_.filters[cpu].has_learnt(); }
    const Margin& margin(int processor) const { return margins_[processor]; }
    const RecentWork& recent_work() const { return recent_work_; }
    double risk_factor() const { return late_account_.risk_factor(); }
    /// The share of the frame that costs which no timer sees leave.
    double usable_share() const { return missed_refreshes_.usable_share(); }
    GpuClock& clock() { return clock_; }
    /// Whether the GPU's time is measured for each knob, rather than shared out.
    bool knows_gpu_shares() const { return knows_gpu_shares_; }
    /// Grows whenever a knob is measured for the first time.
    int discoveries() const { return discoveries_; }

    Profile save() const;
    void restore(Profile profile);

private:
    /// Sums over the parts, on one processor.
    struct Totals {
        double actual_ms = 0, predicted_ms = 0, variance_ms2 = 0;
    };
    /// Whose each of the parts is, and how many times it runs in the fullest frames.
    struct Owner {
        Model* model;
        double runs;
    };

    void gather(std::span<const Measurement> measurements, const FrameFinished& frame, int processor);
    Totals learn_gpu(const FrameFinished& frame, const Settings& settings, double frame_ms, double seconds);
    void remove_clock(double frame_ms, double interval_ms, double seconds);
    Totals observe(int processor, double seconds);
    void follow_trend(int processor, double common_correction, double seconds);
    void infer_gpu(const FrameFinished& frame, double cpu_ms, const Settings& settings, double frame_ms);
    void size_margin(int processor, const Totals& totals, double floor_ms, double frame_ms, double seconds);
    void restore(Model& model) const;

    std::vector<Model> models_;
    Model other_;
    std::array<Margin, processors> margins_;
    std::array<Trend, processors> trends_;
    RecentWork recent_work_;
    LateAccount late_account_;
    MissedRefreshes missed_refreshes_;
    GpuClock clock_;
    IntervalInference interval_inference_;
    int frames_without_gpu_ = 0, discoveries_ = 0;
    bool knows_gpu_shares_ = false;
    std::vector<Part> parts_;
    std::vector<Owner> owners_;
    std::vector<GpuSpeed::Sample> samples_;
    Profile profile_;
};

}  // namespace tactus::control::detail

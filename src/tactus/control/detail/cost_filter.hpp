#pragma once

#include <optional>
#include <span>
#include <vector>

#include <tactus/control/detail/innovations.hpp>
#include <tactus/control/detail/prices.hpp>

namespace tactus::control::detail {

/// Learns one knob's cost on one processor: an iterated extended Kalman filter over logarithms, so that a guess that
/// is wrong a hundredfold is one measurement away from right.
///
/// The state says how far the truth is from the guesses: a load that scales everything and drifts, an offset for each
/// term, the workload's exponent, and an offset for each term of each level. Neighbouring levels' offsets are
/// correlated, so a measurement of one level also prices the levels that have never run.
class CostFilter {
public:
    /// A way in which the knob runs. `factor` scales all but the fixed term.
    struct Point {
        int level = 0;
        Workload workload;
        double factor = 1;
    };
    struct Estimate {
        double ms = 0;
        /// Of the estimate's logarithm. It leaves out the noise of a single frame.
        double variance = 0;
    };
    /// What a profile keeps of a level.
    struct Memory {
        Terms terms{};
        double variance = 0;
        bool measured = false;
    };

    explicit CostFilter(std::span<const Terms> guesses);

    Estimate estimate(const Point& point) const;
    /// The standard deviation of the estimate's logarithm. Zero before any measurement: guesses are taken dearly
    /// instead.
    double doubt(const Point& point) const {
        return knows_load() ? std::sqrt(std::min(estimate(point).variance, 0.25)) : 0;
    }
    /// Takes a measurement from a frame that lasted `seconds`. Returns the change in the logarithm of the estimate.
    double observe(const Point& point, double ms, double seconds, double extra_variance = 0);
    /// Multiplies every cost by `exp(log_factor)`.
    void shift(double log_factor) { state_[load] += log_factor; }

    /// The logarithm of how far the estimate has moved in the time that a plan takes to act.
    double recent_correction() const { return innovations_.recent_correction(); }
    /// Whether a measurement of this level says anything of the others. One that is guessed to be free does not.
    bool is_telling(int level) const { return !free_.has(level); }
    /// Whether the knob has only just come to this level.
    bool is_fresh(int level) const { return learnt_ && (level != last_.level || frames_at_level_ < settled_frames); }
    bool has_learnt() const { return learnt_; }
    void publish(Curve& curve) const;

    Memory remember(int level) const;
    double exponent() const { return 1 + state_[bend]; }
    /// Starts from a profile, which has an entry for some of the levels.
    void recall(std::span<const std::optional<Memory>> levels, double exponent, const Workload& workload);

private:
    /// Where things are in the state. The terms' offsets follow `load`, and the levels' follow `bend`.
    static constexpr int load = 0, bend = 1 + term_count, shared_states = bend + 1;

    static constexpr int settled_frames = 4;

    /// A sparse vector over the state.
    struct Direction {
        std::array<int, shared_states + term_count> index{};
        std::array<double, shared_states + term_count> weight{};
        int count = 0;
        void add(int at, double by) { index[count] = at, weight[count++] = by; }
    };
    struct Linear {
        double log_ms = 0;
        Direction gradient;
    };

    int at(int level, int term) const { return shared_states + level * terms_ + term; }
    double& covariance(int i, int j) { return covariance_[i * size_ + j]; }
    double level_prior(int i, int j) const;
    double log_term(std::span<const double> state, int level, int term) const;
    Linear linearise(std::span<const double> state, const Point& point) const;
    double variance_along(const Direction& direction) const;
    void widen(const Direction& direction, double variance);
    Direction whole_level(int level) const;
    Direction pure_bend(const Workload& workload) const;
    void anchor(const Point& point);
    void update(const Point& point, Linear linear, double log_ms, double noise);
    void forget(const Point& point, double seconds);
    bool knows_load() const { return (measured_.bits & ~free_.bits) != 0; }
    void hope(const Point& point, double log_factor);
    void relent(int running, double share);

    int levels_, terms_ = 2, size_;
    /// Logarithms. A term that a level lacks is minus infinity.
    std::vector<Terms> guesses_;
    LevelSet free_, measured_;
    bool guessed_ = false, guessed_overhead_ = false, learnt_ = false, anchored_ = false;
    std::vector<double> state_, covariance_, level_priors_, gain_, trial_;
    Innovations innovations_;
    Point last_;
    int frames_at_level_ = 0;
    double memory_seconds_, unforgotten_seconds_ = 0, age_seconds_ = 0, disappointed_seconds_ = 0;
};

}  // namespace tactus::control::detail

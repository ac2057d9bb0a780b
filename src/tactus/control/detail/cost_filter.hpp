#pragma once

#include <optional>
#include <span>
#include <vector>

#include <tactus/control/detail/cost_curve.hpp>
#include <tactus/control/detail/noise_model.hpp>

namespace tactus::control::detail {

/// Learns one knob's cost on one processor: an iterated extended Kalman filter over logarithms, so that a guess that
/// is wrong a hundredfold is one measurement away from right.
///
/// The state says how far the truth is from the guesses: a scale for everything, which drifts; an offset for each
/// term; the workload's exponent; and an offset for each term of each level. Neighbouring levels' offsets are
/// correlated, so a measurement of one level also prices the levels that have never run.
class CostFilter {
public:
    /// An operating point. `factor` scales all but the fixed term.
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
    struct SavedLevel {
        Terms terms{};
        double variance = 0;
        bool measured = false;
    };

    explicit CostFilter(std::span<const Terms> guesses);

    Estimate estimate(const Point& point) const;
    /// The standard deviation of the estimate's logarithm. Zero before any measurement, when the prior's bias
    /// does its job.
    double uncertainty(const Point& point) const;
    /// How much of the cost at `point` is for other work than `earlier` had: 0 for none, and up to 2.
    double workload_change(const Point& point, const Workload& earlier) const;
    /// Takes a measurement from a frame that lasted `seconds`. Returns the change in the logarithm of the estimate.
    double observe(const Point& point, double ms, double seconds, double extra_variance = 0);
    /// Multiplies every cost by `exp(log_factor)`.
    void shift(double log_factor) { state_[scale] += log_factor; }
    /// For when what seemed to be noise has been explained.
    void reset_noise() { noise_ = {}; }

    /// The logarithm of how far the estimate has moved in the time that a plan takes to act.
    double recent_correction() const { return noise_.recent_correction(); }
    /// Whether a measurement of this level says anything of the others. One that is guessed to be free does not.
    bool is_informative(int level) const { return !free_.has(level); }
    /// Whether the knob has only just come to this level.
    bool is_new(int level) const { return learnt_ && (level != last_.level || frames_at_level_ < settled_frames); }
    bool has_learnt() const { return learnt_; }
    void publish(Curve& curve) const;

    SavedLevel save(int level) const;
    double exponent() const { return 1 + state_[exponent_offset]; }
    /// Starts from a profile, which has an entry for some of the levels.
    void restore(std::span<const std::optional<SavedLevel>> levels, double exponent, const Workload& workload);

private:
    /// Where things are in the state. The levels' offsets follow these.
    static constexpr int scale = 0, term_offsets = 1, exponent_offset = term_offsets + term_count,
                         shared_states = exponent_offset + 1;
    static constexpr int settled_frames = tuning::reaction_frames;

    /// A sparse vector over the state.
    struct Direction {
        std::array<int, shared_states + term_count> index{};
        std::array<double, shared_states + term_count> weight{};
        int count = 0;

        void add(int at, double by) {
            index[count] = at;
            weight[count] = by;
            ++count;
        }
    };
    /// The measurement function's value and Jacobian.
    struct Linearisation {
        double log_ms = 0;
        Direction gradient;
    };

    int at(int level, int term) const { return shared_states + level * terms_ + term; }
    double& covariance(int i, int j) { return covariance_[i * size_ + j]; }
    double level_prior(int i, int j) const;
    double log_term(std::span<const double> state, int level, int term) const;
    Linearisation linearise(std::span<const double> state, const Point& point) const;
    double variance_along(const Direction& direction) const;
    void add_variance(const Direction& direction, double variance);
    Direction whole_level(int level) const;
    Direction exponent_alone(const Workload& workload) const;
    void centre_priors(const Point& point);
    void update(const Point& point, Linearisation linear, double log_ms, double noise);
    void clamp_exponent(const Workload& workload);
    void decay(const Point& point, double seconds);
    bool has_measured_scale() const { return (measured_.bits & ~free_.bits) != 0; }
    void lower_unmeasured_scale(const Point& point, double log_factor);

    int levels_, terms_ = 2, size_;
    /// Logarithms. A term that a level lacks is minus infinity.
    std::vector<Terms> guesses_;
    LevelSet free_, measured_;
    bool guessed_ = false, guessed_overhead_ = false, learnt_ = false, centred_ = false;
    std::vector<double> state_, covariance_, level_priors_, gain_, iterate_;
    NoiseModel noise_;
    Point last_;
    int frames_at_level_ = 0;
    double memory_seconds_ = tuning::exploration::first_memory_seconds;
    double undecayed_seconds_ = 0, age_seconds_ = 0, failed_retry_seconds_ = 0;
};

}  // namespace tactus::control::detail

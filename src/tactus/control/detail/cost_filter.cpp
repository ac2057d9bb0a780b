#include <algorithm>
#include <cmath>

#include <tactus/control/detail/cost_filter.hpp>

namespace tactus::control::detail {
namespace {

namespace prior = tuning::prior;
namespace exploration = tuning::exploration;
using tuning::filter::timer_resolution_ms;

/// Keeps exponentials finite, whatever has been measured.
constexpr double largest_logarithm = 100, smallest_ms = 1e-100;
/// Keeps a measurement that only restores confidence from being infinitely precise.
constexpr double least_variance = 1e-6, least_saved_variance = 1e-4;

double sum(const Terms& terms) { return terms[fixed_term] + terms[first_term] + terms[second_term]; }
double amount(const Workload& workload, int term) { return term == first_term ? workload.first : workload.second; }

}  // namespace

CostFilter::CostFilter(std::span<const Terms> guesses) : levels_(int(guesses.size())) {
    for (const Terms& guess : guesses) {
        guessed_ |= sum(guess) > 0;
        guessed_overhead_ |= guess[fixed_term] > 0;
        if (guess[second_term] > 0) terms_ = term_count;
    }
    for (int level = 0; level < levels_; ++level) {
        Terms guess = guesses[level];
        if (sum(guess) == 0) {
            if (guessed_) free_.bits |= LevelSet::only(level).bits;
            guess = guessed_ ? Terms{timer_resolution_ms / 2} : Terms{0, timer_resolution_ms / 2};
        }
        if (guess[fixed_term] == 0) guess[fixed_term] = prior::overhead_share * sum(guess);
        guesses_.push_back({std::log(guess[0]), std::log(guess[1]), std::log(guess[2])});
    }
    size_ = at(levels_, 0);
    state_.resize(size_);
    state_[scale] = std::log(prior::guess_bias);
    gain_.resize(size_);
    covariance_.resize(std::size_t(size_) * size_);
    for (int i = shared_states; i < size_; ++i)
        for (int j = shared_states; j < size_; ++j) covariance(i, j) = level_prior(i, j);
    level_priors_ = covariance_;
    covariance(scale, scale) = square(prior::scale);
    for (int term = 0; term < term_count; ++term)
        covariance(term_offsets + term, term_offsets + term) =
            square(term == fixed_term && !guessed_overhead_ ? prior::unguessed_overhead : prior::term);
}

double CostFilter::level_prior(int i, int j) const {
    const int a = (i - shared_states) / terms_, b = (j - shared_states) / terms_;
    if (free_.has(a) || free_.has(b)) return i == j ? square(prior::scale) : 0;
    const double apart = (a - b) / (prior::correlation_length * std::max(levels_ - 1, 1));
    return square(prior::across_levels) * std::exp(-square(apart) / 2) +
           (a == b && !guessed_ ? square(prior::unguessed_level) : 0) +
           (i == j ? square(prior::single_level[(i - shared_states) % terms_]) : 0);
}

double CostFilter::log_term(std::span<const double> state, int level, int term) const {
    const double shared = is_informative(level) ? state[scale] + state[term_offsets + term] : 0;
    return guesses_[level][term] + state[at(level, term)] + shared;
}

CostFilter::Linearisation CostFilter::linearise(std::span<const double> state, const Point& point) const {
    Terms parts{}, log_amounts{};
    for (int term = 0; term < terms_; ++term) {
        if (term != fixed_term) {
            if (amount(point.workload, term) <= 0) continue;
            log_amounts[term] = std::log(amount(point.workload, term));
        }
        const double log_part = log_term(state, point.level, term) + (1 + state[exponent_offset]) * log_amounts[term];
        parts[term] = std::exp(std::min(log_part, largest_logarithm)) * (term == fixed_term ? 1 : point.factor);
    }
    const double total = std::max(sum(parts), smallest_ms);
    Linearisation linear{std::log(total), {}};
    double exponent_weight = 0;
    for (int term = 0; term < terms_; ++term) {
        const double share = parts[term] / total;
        linear.gradient.add(at(point.level, term), share);
        if (is_informative(point.level)) linear.gradient.add(term_offsets + term, share);
        exponent_weight += share * log_amounts[term];
    }
    if (is_informative(point.level)) {
        linear.gradient.add(scale, 1);
        linear.gradient.add(exponent_offset, exponent_weight);
    }
    return linear;
}

double CostFilter::variance_along(const Direction& d) const {
    double variance = 0;
    for (int i = 0; i < d.count; ++i)
        for (int j = 0; j < d.count; ++j)
            variance += d.weight[i] * d.weight[j] * covariance_[d.index[i] * size_ + d.index[j]];
    return std::max(variance, 0.0);
}

void CostFilter::add_variance(const Direction& d, double variance) {
    for (int i = 0; i < d.count; ++i)
        for (int j = 0; j < d.count; ++j) covariance(d.index[i], d.index[j]) += variance * d.weight[i] * d.weight[j];
}

CostFilter::Direction CostFilter::whole_level(int level) const {
    Direction direction;
    for (int term = 0; term < terms_; ++term) direction.add(at(level, term), 1);
    return direction;
}

/// Changes the exponent and leaves the cost at `workload` as it is.
CostFilter::Direction CostFilter::exponent_alone(const Workload& workload) const {
    Direction direction;
    direction.add(exponent_offset, 1);
    for (int term = first_term; term < terms_; ++term)
        if (amount(workload, term) > 0) direction.add(term_offsets + term, -std::log(amount(workload, term)));
    return direction;
}

/// Centres the priors on the first real workload, so that its unit does not matter.
void CostFilter::centre_priors(const Point& point) {
    constexpr int overhead = term_offsets + fixed_term;
    const double size = std::max(point.workload.first, point.workload.second);
    // An idle knob shows its overhead, which says nothing of how good the guesses for real work are.
    if (!learnt_ && !guessed_overhead_ && size <= 0) covariance(overhead, overhead) = square(4 * prior::scale);
    if (centred_ || size <= 0) return;
    centred_ = true;
    add_variance(exponent_alone(point.workload), square(prior::exponent));
    if (!learnt_ && !guessed_overhead_ && size > 1) state_[overhead] = std::log(size);
}

CostFilter::Estimate CostFilter::estimate(const Point& point) const {
    const Linearisation linear = linearise(state_, point);
    return {std::exp(linear.log_ms), variance_along(linear.gradient)};
}

double CostFilter::uncertainty(const Point& point) const {
    return has_measured_scale() ? std::sqrt(std::min(estimate(point).variance, tuning::filter::most_uncertainty)) : 0;
}

double CostFilter::workload_change(const Point& point, const Workload& earlier) const {
    const Workload& now = point.workload;
    if (now.first == earlier.first && now.second == earlier.second) return 0;
    const Direction shares = linearise(state_, {point.level, larger(now, earlier), point.factor}).gradient;
    double change = 0;
    for (int i = 0; i < shares.count; ++i) {
        if (shares.index[i] == at(point.level, first_term))
            change += shares.weight[i] * difference({now.first}, {earlier.first});
        if (terms_ > second_term && shares.index[i] == at(point.level, second_term))
            change += shares.weight[i] * difference({now.second}, {earlier.second});
    }
    return change;
}

double CostFilter::observe(const Point& point, double ms, double seconds, double extra_variance) {
    using namespace tuning::filter;
    centre_priors(point);
    const bool first = frames_at_level_ == 0;
    frames_at_level_ = point.level == last_.level ? std::min(frames_at_level_ + 1, settled_frames) : 1;
    if (first) frames_at_level_ = settled_frames;
    const double moved = learnt_ ? std::min(workload_change(point, last_.workload), largest_workload_change) : 0;
    const Direction drifting = is_informative(point.level) ? Direction{{scale}, {1}, 1} : whole_level(point.level);
    decay(point, seconds);

    const Linearisation linear = linearise(state_, point);
    const bool unmeasurable = ms <= timer_resolution_ms && std::exp(linear.log_ms) <= timer_resolution_ms;
    const double error = unmeasurable ? 0 : std::log(std::max(ms, timer_resolution_ms)) - linear.log_ms;
    const bool retry = frames_at_level_ == 1 && measured_.has(point.level) && is_informative(point.level);
    if (retry && error > exploration::failed_retry &&
        age_seconds_ > failed_retry_seconds_ + exploration::retry_spacing * memory_seconds_) {
        memory_seconds_ = std::min(2 * memory_seconds_, exploration::longest_memory_seconds);
        failed_retry_seconds_ = age_seconds_;
    }
    learnt_ = true;
    measured_.bits |= LevelSet::only(point.level).bits;
    last_ = point;
    // While only free levels have run, the others' guesses may be wrong by any factor, and only a try can tell.
    if (!has_measured_scale()) lower_unmeasured_scale(point, exploration::idle_drift);

    const double rounding = square(timer_resolution_ms / std::max(ms, 2 * timer_resolution_ms));
    const NoiseModel::Variances variances = noise_.observe({.error = error,
                                                            .prediction_variance = variance_along(linear.gradient),
                                                            .extra_variance = extra_variance + rounding,
                                                            .workload_change = moved,
                                                            .seconds = seconds,
                                                            .new_level = frames_at_level_ < settled_frames});
    const double level_share = variances.jump_in_new_level ? new_level_jump_share : old_level_jump_share;
    add_variance(whole_level(point.level), level_share * variances.jump);
    add_variance(drifting, variances.process + (1 - level_share) * variances.jump);
    update(point, linear, linear.log_ms + error, variances.measurement);
    const double correction = linearise(state_, point).log_ms - linear.log_ms;
    // What is learnt of a new level or after a jump is not the drift that the margin has to cover.
    noise_.note_correction(variances.jump > 0 || frames_at_level_ == 1 || first ? 0 : correction);
    return correction;
}

void CostFilter::update(const Point& point, Linearisation linear, double log_ms, double noise) {
    const int rounds = std::abs(log_ms - linear.log_ms) > tuning::filter::linear_range ? tuning::filter::iterations : 1;
    iterate_ = state_;
    double variance = 0;
    for (int round = 0; round < rounds; ++round) {
        if (round > 0) linear = linearise(iterate_, point);
        const Direction& gradient = linear.gradient;
        double error = log_ms - linear.log_ms;
        std::ranges::fill(gain_, 0);
        for (int i = 0; i < gradient.count; ++i) {
            const int index = gradient.index[i];
            error += gradient.weight[i] * (iterate_[index] - state_[index]);
            const double* row = &covariance(index, 0);
            for (int j = 0; j < size_; ++j) gain_[j] += gradient.weight[i] * row[j];
        }
        variance = variance_along(gradient) + noise;
        for (int j = 0; j < size_; ++j) iterate_[j] = state_[j] + gain_[j] * (error / variance);
    }
    state_.swap(iterate_);
    for (double& gain : gain_) gain /= std::sqrt(variance);
    for (int i = 0; i < size_; ++i) {
        double* row = &covariance(i, 0);
        const double gain = gain_[i];
        for (int j = 0; j < size_; ++j) row[j] -= gain * gain_[j];
    }
    clamp_exponent(point.workload);
}

void CostFilter::clamp_exponent(const Workload& workload) {
    const double excess =
        exponent() - std::clamp(exponent(), tuning::filter::least_exponent, tuning::filter::most_exponent);
    if (excess == 0) return;
    const Direction back = exponent_alone(workload);
    for (int i = 0; i < back.count; ++i) state_[back.index[i]] -= excess * back.weight[i];
}

/// Lets the levels' offsets decay to their priors, so that a level that was once dear gets another try.
void CostFilter::decay(const Point& point, double seconds) {
    age_seconds_ += seconds;
    undecayed_seconds_ += seconds;
    if (undecayed_seconds_ < exploration::decay_step_seconds) return;
    const double share = -std::expm1(-undecayed_seconds_ / memory_seconds_);
    undecayed_seconds_ = 0;
    const Linearisation before = linearise(state_, point);
    const double known = variance_along(before.gradient);
    for (int i = 0; i < size_; ++i) {
        gain_[i] = i < shared_states || free_.has((i - shared_states) / terms_) ? 1 : 1 - share;
        state_[i] *= gain_[i];
    }
    for (int i = 0; i < size_; ++i) {
        for (int j = 0; j < size_; ++j) {
            const double kept = gain_[i] * gain_[j];
            covariance(i, j) = kept * covariance(i, j) + (1 - kept) * level_priors_[i * size_ + j];
        }
    }
    if (!is_informative(point.level)) {
        // A free level cannot show that the others have become cheap, so they are assumed to, until one is tried.
        lower_unmeasured_scale(point, share);
        if (covariance(scale, scale) < square(prior::scale))
            covariance(scale, scale) += exploration::idle_drift * share;
        return;
    }
    // The running level is being measured, so the scale takes up what its offsets let go, and it stays as well known.
    const Linearisation after = linearise(state_, point);
    state_[scale] += before.log_ms - after.log_ms;
    update(point, {before.log_ms, after.gradient}, before.log_ms, std::max(known, least_variance));
    // The curve's shape may change too.
    constexpr int overhead = term_offsets + fixed_term;
    if (centred_ && covariance(exponent_offset, exponent_offset) < square(prior::exponent))
        add_variance(exponent_alone(point.workload), exploration::exponent_drift * share * square(prior::exponent));
    if (covariance(overhead, overhead) < square(prior::term))
        add_variance({{overhead, scale}, {1, -before.gradient.weight[0]}, 2}, share * square(prior::term));
}

void CostFilter::lower_unmeasured_scale(const Point& point, double log_factor) {
    if (estimate({levels_ - 1, point.workload, point.factor}).ms > timer_resolution_ms) state_[scale] -= log_factor;
}

void CostFilter::publish(Curve& curve) const {
    for (int level = 0; level < levels_; ++level) {
        // A lower confidence bound for a level that has never run, or a bad guess would bar it for good.
        double optimism = 0;
        if (learnt_ && !measured_.has(level) && is_informative(level)) {
            optimism = std::min(age_seconds_ / exploration::optimism_seconds, exploration::most_optimism) *
                       std::sqrt(std::min(estimate({level, last_.workload, last_.factor}).variance, 1.0));
        }
        for (int term = 0; term < terms_; ++term)
            curve.levels[level][term] = std::exp(std::min(log_term(state_, level, term) - optimism, largest_logarithm));
    }
    curve.exponent = exponent();
    const double exponent_variance = covariance_[exponent_offset * size_ + exponent_offset];
    curve.caution =
        tuning::filter::extrapolation_deviations * std::sqrt(exponent_variance + noise_.unexplained_variance());
    curve.measured = last_.workload;
}

CostFilter::SavedLevel CostFilter::save(int level) const {
    SavedLevel saved{{}, estimate({level, last_.workload, last_.factor}).variance, measured_.has(level)};
    for (int term = 0; term < terms_; ++term) saved.terms[term] = std::exp(log_term(state_, level, term));
    return saved;
}

void CostFilter::restore(std::span<const std::optional<SavedLevel>> levels, double exponent, const Workload& workload) {
    if (std::ranges::none_of(levels, [](const auto& saved) { return saved.has_value(); })) return;
    last_.workload = workload;
    learnt_ = true;
    centre_priors(last_);
    std::ranges::fill(state_, 0);
    state_[exponent_offset] = std::clamp(exponent, tuning::filter::least_exponent, tuning::filter::most_exponent) - 1;
    for (int term = 0; term < terms_; ++term) {
        // New levels are taken to be as far from their guesses as the saved ones are on average.
        LevelSet known;
        for (int level = 0; level < levels_; ++level) {
            if (!levels[level] || levels[level]->terms[term] <= 0 || std::isinf(guesses_[level][term])) continue;
            state_[at(level, term)] = std::log(levels[level]->terms[term]) - guesses_[level][term];
            if (is_informative(level)) known.bits |= LevelSet::only(level).bits;
        }
        double& shared = state_[term_offsets + term];
        for (const int level : known) shared += state_[at(level, term)] / std::popcount(known.bits);
        for (const int level : known) state_[at(level, term)] -= shared;
    }
    // Measuring each level as exactly what was saved restores the confidence and leaves the state alone.
    for (int level = 0; level < levels_; ++level) {
        if (!levels[level] || !levels[level]->measured) continue;
        measured_.bits |= LevelSet::only(level).bits;
        const Linearisation linear = linearise(state_, {level, workload});
        update({level, workload}, linear, linear.log_ms, std::max(levels[level]->variance, least_saved_variance));
    }
}

}  // namespace tactus::control::detail

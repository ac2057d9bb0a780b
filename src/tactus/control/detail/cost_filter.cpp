#include <algorithm>
#include <cmath>

#include <tactus/control/detail/cost_filter.hpp>

namespace tactus::control::detail {
namespace {

// The priors, as standard deviations of logarithms.
constexpr double load_prior = 3;
/// It is better to start low than late.
constexpr double first_pessimism = 1.6;
constexpr double term_prior = 0.5, unguessed_overhead_prior = 1.5;
constexpr double bend_prior = 0.2;
/// Guesses go wrong smoothly from the lowest level to the highest, and a little for each level alone.
constexpr double smooth_prior = 0.25;
constexpr double smooth_reach = 0.7;
constexpr Terms rough_prior{0.3, 0.04, 0.2};
constexpr double unguessed_level_prior = 1;

/// The overhead that is assumed where none is guessed, as a share of the level's cost.
constexpr double assumed_overhead = 0.03;
constexpr double least_exponent = 0.25, most_exponent = 3;
/// Timers say little below this.
constexpr double resolution_ms = 0.002;
/// How long it takes to lose faith in what was measured of a level. It doubles whenever a retry disappoints.
constexpr double first_memory_seconds = 60;
constexpr double longest_memory_seconds = 1000;
/// A level that has never run is priced one standard deviation low after this long.
constexpr double hope_seconds = 500;

double sum(const Terms& terms) { return terms[fixed_term] + terms[first_term] + terms[second_term]; }
double amount(const Workload& workload, int term) { return term == first_term ? workload.first : workload.second; }

/// How much of the work is new, as a logarithm.
double distance(const Workload& a, const Workload& b) {
    const auto change = [](double x, double y) { return x == y ? 0 : 2 * std::abs(x - y) / (x + y); };
    return std::min(std::max(change(a.first, b.first), change(a.second, b.second)), 0.7);
}

}  // namespace

CostFilter::CostFilter(std::span<const Terms> guesses)
    : levels_(int(guesses.size())), memory_seconds_(first_memory_seconds) {
    for (const Terms& guess : guesses) {
        guessed_ |= sum(guess) > 0;
        guessed_overhead_ |= guess[fixed_term] > 0;
        if (guess[second_term] > 0) terms_ = term_count;
    }
    for (int level = 0; level < levels_; ++level) {
        Terms guess = guesses[level];
        if (sum(guess) == 0) {
            if (guessed_) free_.bits |= LevelSet::only(level).bits;
            guess = guessed_ ? Terms{resolution_ms / 2} : Terms{0, resolution_ms / 2};
        }
        if (guess[fixed_term] == 0) guess[fixed_term] = assumed_overhead * sum(guess);
        guesses_.push_back({std::log(guess[0]), std::log(guess[1]), std::log(guess[2])});
    }
    size_ = at(levels_, 0);
    state_.resize(size_);
    state_[load] = std::log(first_pessimism);
    gain_.resize(size_);
    covariance_.resize(std::size_t(size_) * size_);
    for (int i = shared_states; i < size_; ++i)
        for (int j = shared_states; j < size_; ++j) covariance(i, j) = level_prior(i, j);
    level_priors_ = covariance_;
    covariance(load, load) = square(load_prior);
    for (int term = 0; term < term_count; ++term)
        covariance(1 + term, 1 + term) =
            square(term == fixed_term && !guessed_overhead_ ? unguessed_overhead_prior : term_prior);
}

double CostFilter::level_prior(int i, int j) const {
    const int a = (i - shared_states) / terms_, b = (j - shared_states) / terms_;
    if (free_.has(a) || free_.has(b)) return i == j ? square(load_prior) : 0;
    const double apart = (a - b) / (smooth_reach * std::max(levels_ - 1, 1));
    return square(smooth_prior) * std::exp(-square(apart) / 2) + (a == b && !guessed_ ? unguessed_level_prior : 0) +
           (i == j ? square(rough_prior[(i - shared_states) % terms_]) : 0);
}

double CostFilter::log_term(std::span<const double> state, int level, int term) const {
    return guesses_[level][term] + state[at(level, term)] + (free_.has(level) ? 0 : state[load] + state[1 + term]);
}

CostFilter::Linear CostFilter::linearise(std::span<const double> state, const Point& point) const {
    Terms parts{}, log_amounts{};
    for (int term = 0; term < terms_; ++term) {
        if (term != fixed_term) {
            if (amount(point.workload, term) <= 0) continue;
            log_amounts[term] = std::log(amount(point.workload, term));
        }
        const double log_part = log_term(state, point.level, term) + (1 + state[bend]) * log_amounts[term];
        parts[term] = std::exp(std::min(log_part, 100.0)) * (term == fixed_term ? 1 : point.factor);
    }
    const double total = std::max(sum(parts), 1e-100);
    Linear linear{std::log(total), {}};
    double bend_weight = 0;
    for (int term = 0; term < terms_; ++term) {
        const double share = parts[term] / total;
        linear.gradient.add(at(point.level, term), share);
        if (!free_.has(point.level)) linear.gradient.add(1 + term, share);
        bend_weight += share * log_amounts[term];
    }
    if (!free_.has(point.level)) {
        linear.gradient.add(load, 1);
        linear.gradient.add(bend, bend_weight);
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

void CostFilter::widen(const Direction& d, double variance) {
    for (int i = 0; i < d.count; ++i)
        for (int j = 0; j < d.count; ++j) covariance(d.index[i], d.index[j]) += variance * d.weight[i] * d.weight[j];
}

CostFilter::Direction CostFilter::whole_level(int level) const {
    Direction direction;
    for (int term = 0; term < terms_; ++term) direction.add(at(level, term), 1);
    return direction;
}

/// Changes the exponent and leaves the cost at `workload` as it is.
CostFilter::Direction CostFilter::pure_bend(const Workload& workload) const {
    Direction direction;
    direction.add(bend, 1);
    for (int term = first_term; term < terms_; ++term)
        if (amount(workload, term) > 0) direction.add(1 + term, -std::log(amount(workload, term)));
    return direction;
}

/// Centres the priors on the first real workload, so that its unit does not matter.
void CostFilter::anchor(const Point& point) {
    const double size = std::max(point.workload.first, point.workload.second);
    // An idle knob shows its overhead, which says nothing of how good the guesses for real work are.
    if (!learnt_ && !guessed_overhead_ && size <= 0)
        covariance(1 + fixed_term, 1 + fixed_term) = square(4 * load_prior);
    if (anchored_ || size <= 0) return;
    anchored_ = true;
    widen(pure_bend(point.workload), square(bend_prior));
    if (!learnt_ && !guessed_overhead_ && size > 1) state_[1 + fixed_term] = std::log(size);
}

CostFilter::Estimate CostFilter::estimate(const Point& point) const {
    const Linear linear = linearise(state_, point);
    return {std::exp(linear.log_ms), variance_along(linear.gradient)};
}

double CostFilter::observe(const Point& point, double ms, double seconds, double extra_variance) {
    anchor(point);
    const bool first = frames_at_level_ == 0;
    frames_at_level_ = first                        ? settled_frames
                       : point.level == last_.level ? std::min(frames_at_level_ + 1, settled_frames)
                                                    : 1;
    const double moved = learnt_ ? distance(point.workload, last_.workload) : 0;
    Direction drifting = whole_level(point.level);
    if (is_telling(point.level)) drifting = {{load}, {1}, 1};
    forget(point, seconds);

    const Linear linear = linearise(state_, point);
    const double predicted = std::exp(linear.log_ms), log_ms = std::log(std::max(ms, resolution_ms));
    const bool retry = frames_at_level_ == 1 && measured_.has(point.level) && is_telling(point.level);
    learnt_ = true;
    measured_.bits |= LevelSet::only(point.level).bits;
    last_ = point;
    // Below the timer's resolution there is nothing to get wrong.
    const double error = ms <= resolution_ms && predicted <= resolution_ms ? 0 : log_ms - linear.log_ms;
    if (retry && error > 0.3 && age_seconds_ > disappointed_seconds_ + memory_seconds_ / 8) {
        memory_seconds_ = std::min(2 * memory_seconds_, longest_memory_seconds);
        disappointed_seconds_ = age_seconds_;
    }
    // While only free levels have run, the others' guesses may be wrong by any factor, and only a try can tell.
    if (!knows_load()) hope(point, 0.1);

    const Innovations::Verdict verdict =
        innovations_.judge({.error = error,
                            .model_variance = variance_along(linear.gradient),
                            .extra_variance = extra_variance + square(resolution_ms / std::max(ms, 2 * resolution_ms)),
                            .workload_change = moved,
                            .seconds = seconds,
                            .fresh = frames_at_level_ < settled_frames});
    widen(drifting, verdict.drift_variance);
    const bool jumped = verdict.jump_variance > 0;
    if (jumped) {
        const double own = verdict.own ? 0.9 : 0.02;
        widen(whole_level(point.level), own * verdict.jump_variance);
        widen(drifting, (1 - own) * verdict.jump_variance);
    }
    update(point, linear, linear.log_ms + error, verdict.noise_variance);
    const double correction = linearise(state_, point).log_ms - linear.log_ms;
    // What is learnt of a new level or after a jump is not the drift that the margin has to cover.
    innovations_.corrected(jumped || frames_at_level_ == 1 || first ? 0 : correction);
    return correction;
}

void CostFilter::update(const Point& point, Linear linear, double log_ms, double noise) {
    // A sum of exponentials is far from linear over a large error, so the update is repeated from where it lands.
    const int rounds = std::abs(log_ms - linear.log_ms) > 0.2 ? 4 : 1;
    trial_ = state_;
    double variance = 0;
    for (int round = 0; round < rounds; ++round) {
        if (round > 0) linear = linearise(trial_, point);
        const Direction& gradient = linear.gradient;
        double error = log_ms - linear.log_ms;
        std::ranges::fill(gain_, 0);
        for (int i = 0; i < gradient.count; ++i) {
            const int index = gradient.index[i];
            error += gradient.weight[i] * (trial_[index] - state_[index]);
            const double* row = &covariance(index, 0);
            for (int j = 0; j < size_; ++j) gain_[j] += gradient.weight[i] * row[j];
        }
        variance = variance_along(gradient) + noise;
        for (int j = 0; j < size_; ++j) trial_[j] = state_[j] + gain_[j] * (error / variance);
    }
    state_.swap(trial_);
    for (double& gain : gain_) gain /= std::sqrt(variance);
    for (int i = 0; i < size_; ++i) {
        double* row = &covariance(i, 0);
        const double gain = gain_[i];
        for (int j = 0; j < size_; ++j) row[j] -= gain * gain_[j];
    }
    const double excess = exponent() - std::clamp(exponent(), least_exponent, most_exponent);
    if (excess == 0) return;
    const Direction back = pure_bend(point.workload);
    for (int i = 0; i < back.count; ++i) state_[back.index[i]] -= excess * back.weight[i];
}

/// Lets the levels' offsets sink back to their priors, so that a level that was once dear gets another try.
void CostFilter::forget(const Point& point, double seconds) {
    age_seconds_ += seconds;
    if ((unforgotten_seconds_ += seconds) < 0.5) return;
    const double share = std::min(unforgotten_seconds_ / memory_seconds_, 0.5), kept = 1 - share;
    unforgotten_seconds_ = 0;
    const Linear before = linearise(state_, point);
    const double known = variance_along(before.gradient);
    const auto keep = [&](int i) { return i < shared_states || free_.has((i - shared_states) / terms_) ? 1 : kept; };
    for (int i = 0; i < size_; ++i) state_[i] *= gain_[i] = keep(i);
    for (int i = 0; i < size_; ++i)
        for (int j = 0; j < size_; ++j) {
            const double both = gain_[i] * gain_[j];
            covariance(i, j) = both * covariance(i, j) + (1 - both) * level_priors_[i * size_ + j];
        }
    if (!is_telling(point.level)) {
        // Nothing shows whether the other levels have become cheap, so hope stands in for evidence.
        hope(point, share);
        if (covariance(load, load) < square(load_prior)) covariance(load, load) += 0.1 * share;
        return;
    }
    // The running level is being measured, so the load takes up what its offsets let go, and it stays as well known.
    const Linear after = linearise(state_, point);
    state_[load] += before.log_ms - after.log_ms;
    update(point, {before.log_ms, after.gradient}, before.log_ms, std::max(known, 1e-6));
    relent(point.level, share);
    // The curve's shape may change too.
    if (anchored_ && covariance(bend, bend) < square(bend_prior))
        widen(pure_bend(point.workload), 0.25 * share * square(bend_prior));
    if (covariance(1 + fixed_term, 1 + fixed_term) < square(term_prior))
        widen({{1 + fixed_term, load}, {1, -before.gradient.weight[0]}, 2}, share * square(term_prior));
}

void CostFilter::hope(const Point& point, double log_factor) {
    if (estimate({levels_ - 1, point.workload, point.factor}).ms > resolution_ms) state_[load] -= log_factor;
}

/// Levels that seemed far dearer than guessed get their next try within a bounded time, however dear they
/// seemed: the likeliest cause is one that passes, such as a shader compiling.
void CostFilter::relent(int running, double share) {
    for (int level = 0; level < levels_; ++level) {
        for (int term = 0; term < terms_ && is_telling(level); ++term) {
            const double excess = state_[at(level, term)] - state_[at(running, term)] - smooth_prior / 2;
            if (excess <= 0) continue;
            const double left = excess / (1 + 8 * share * excess);
            state_[at(level, term)] -= excess - left;
            covariance(at(level, term), at(level, term)) += std::min((excess - left) * left, 0.01);
        }
    }
}

void CostFilter::publish(Curve& curve) const {
    for (int level = 0; level < levels_; ++level) {
        // A level that has never run is offered ever more hopefully, or a bad guess would bar it for good.
        double hope = 0;
        if (learnt_ && !measured_.has(level) && is_telling(level))
            hope = std::min(age_seconds_ / hope_seconds, 2.0) *
                   std::sqrt(std::min(estimate({level, last_.workload, last_.factor}).variance, 1.0));
        for (int term = 0; term < terms_; ++term)
            curve.levels[level][term] = std::exp(std::min(log_term(state_, level, term) - hope, 100.0));
    }
    curve.exponent = exponent();
    curve.caution = 0.5 * std::sqrt(covariance_[bend * size_ + bend] + innovations_.hidden_change_variance());
    curve.seen = last_.workload;
}

CostFilter::Memory CostFilter::remember(int level) const {
    Memory memory{{}, estimate({level, last_.workload, last_.factor}).variance, measured_.has(level)};
    for (int term = 0; term < terms_; ++term) memory.terms[term] = std::exp(log_term(state_, level, term));
    return memory;
}

void CostFilter::recall(std::span<const std::optional<Memory>> levels, double exponent, const Workload& workload) {
    if (std::ranges::none_of(levels, [](const auto& memory) { return memory.has_value(); })) return;
    last_.workload = workload;
    learnt_ = true;
    anchor(last_);
    std::ranges::fill(state_, 0);
    state_[bend] = std::clamp(exponent, least_exponent, most_exponent) - 1;
    for (int term = 0; term < terms_; ++term) {
        // New levels are taken to be as far from their guesses as the remembered ones are on average.
        LevelSet known;
        for (int level = 0; level < levels_; ++level) {
            if (!levels[level] || levels[level]->terms[term] <= 0 || std::isinf(guesses_[level][term])) continue;
            state_[at(level, term)] = std::log(levels[level]->terms[term]) - guesses_[level][term];
            if (is_telling(level)) known.bits |= LevelSet::only(level).bits;
        }
        for (const int level : known) state_[1 + term] += state_[at(level, term)] / std::popcount(known.bits);
        for (const int level : known) state_[at(level, term)] -= state_[1 + term];
    }
    // Measuring each level as exactly what is remembered restores the confidence and leaves the state alone.
    for (int level = 0; level < levels_; ++level) {
        if (!levels[level] || !levels[level]->measured) continue;
        measured_.bits |= LevelSet::only(level).bits;
        const Linear linear = linearise(state_, {level, workload});
        update({level, workload}, linear, linear.log_ms, std::max(levels[level]->variance, 1e-4));
    }
}

}  // namespace tactus::control::detail

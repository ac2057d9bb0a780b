#include <algorithm>
#include <cmath>
#include <utility>

#include <tactus/control/detail/innovations.hpp>
#include <tactus/control/detail/setbacks.hpp>

namespace tactus::control::detail {
namespace {

/// This much more room, as a share of the frame, is new evidence.
constexpr double telling_share = 0.03;
/// Room or an overdraft of this size leaves no doubt.
constexpr double plain_share = 0.2;
constexpr int most_in_a_row = 4;
constexpr int trial_frames = 3 * reaction_frames;

/// How long a failure counts.
double hold_seconds(int in_a_row) { return std::pow(3, in_a_row); }

}  // namespace

double Setbacks::brief_seconds() const {
    return std::clamp(0.75, trial_frames * frame_ms_ / 1000, 45 * frame_ms_ / 1000);
}

void Setbacks::begin_rest(Resource resource, double fullness, double now_seconds) {
    // A load that creeps over the limit twice running will climb on. Otherwise it pays to rearrange at once.
    if (now_seconds > last_fall_seconds_) earlier_fall_seconds_ = last_fall_seconds_;
    const bool climbs = fullness < 1 + telling_share && now_seconds - earlier_fall_seconds_ < brief_seconds();
    const bool follows_upgrade = std::ranges::any_of(records_, [&](const Record& record) {
        return record.attempt && record.attempt->frames <= trial_frames &&
               now_seconds - record.attempt->seconds < brief_seconds() / 2;
    });
    if (follows_upgrade || climbs) rest_ = {resource, now_seconds};
}

void Setbacks::moved(int knob, int from, int to, const Reason& reason, double now_seconds) {
    Record& record = records_[knob];
    record.traded_level = reason.cause == Cause::trade && record.raises(to, from) && !record.attempt ? from : -1;
    record.traded_seconds = now_seconds;
    if (reason.cause == Cause::start || reason.cause == Cause::game) return record.attempt.reset();
    if (record.raises(from, to)) {
        record.attempt = {
            .level = to, .seconds = now_seconds, .headroom = proposed_headroom_, .price = record.proposed_price};
        return;
    }
    if (reason.cause == Cause::room || reason.cause == Cause::trade || reason.cause == Cause::memory)
        return record.attempt.reset();

    const bool gpu_is_tighter = proposed_headroom_[gpu] < proposed_headroom_[cpu];
    const Resource resource =
        reason.cause == Cause::gpu || (reason.cause == Cause::overruns && gpu_is_tighter) ? gpu : cpu;
    begin_rest(resource, double(reason.predicted) / frame_ms_, now_seconds);
    last_fall_seconds_ = now_seconds;
    for (Record& other : records_) {
        if (!other.attempt || other.attempt->undone || other.attempt->frames > reaction_frames) continue;
        other.attempt->alarmed |= double(reason.predicted) < (1 + plain_share) * frame_ms_;
    }
    if (!record.attempt || record.attempt->undone) return;
    Attempt& attempt = *record.attempt;
    // A level that ran for longer was overtaken by the load, and was no mistake.
    if (attempt.frames > trial_frames || now_seconds - attempt.seconds > brief_seconds()) return record.attempt.reset();
    attempt.undone = true;
    // Tries of ever lower levels, or far apart, are not the same mistake.
    const bool again = record.repeats(attempt.level) &&
                       now_seconds - record.failure->seconds < 4 * hold_seconds(record.failure->in_a_row);
    record.failure = {.level = again ? record.failure->level : attempt.level,
                      .tried_level = attempt.level,
                      .in_a_row = again ? std::min(record.failure->in_a_row + 1, most_in_a_row) : 1,
                      .resource = resource,
                      .seconds = now_seconds,
                      .headroom_ms = std::max(attempt.headroom[resource], 0.0),
                      .price_ms = attempt.price[resource]};
}

void Setbacks::measured(std::span<const Measured> samples, const Finished& frame, bool shared_cores) {
    Use work = Use::from(frame.other);
    for (const Measured& measured : samples) work += Use::from(measured.sample.cost);
    if (frame.gpu_timing == GpuTiming::none) work[gpu] = NAN;
    work = work.folded(shared_cores);
    for (int p = 0; p < processors; ++p)
        if (std::isnan(work[p])) work[p] = HUGE_VAL;
    for (const auto& [knob, sample] : samples) {
        std::optional<Attempt>& attempt = records_[knob].attempt;
        if (!attempt || attempt->all_measured) continue;
        if (sample.level == attempt->level) {
            attempt->longest = larger(attempt->longest, work);
            ++attempt->frames;
        } else {
            attempt->all_measured = attempt->undone && attempt->frames > 0;
        }
    }
}

void Setbacks::review(Record& record, const Use& stay) {
    Attempt& attempt = *record.attempt;
    const double age = seconds_ - attempt.seconds;
    const bool fitted = attempt.longest.within(stay);
    if (attempt.alarmed && (attempt.all_measured || attempt.frames >= reaction_frames)) {
        attempt.alarmed = false;
        // The first false alarm is not held against the level.
        if (fitted && !std::exchange(record.echoes, true) && attempt.undone) record.failure.reset();
    }
    record.on_trial =
        record.echoes && !attempt.undone && fitted && attempt.frames < trial_frames && age < brief_seconds();
    if (age < 4 * brief_seconds()) return;
    if (!attempt.undone && record.repeats(attempt.level)) record.failure.reset();
    record.attempt.reset();
}

void Setbacks::update(const Use& use, const Use& enter, const Use& stay, double frame_ms, double now_seconds) {
    frame_ms_ = frame_ms;
    seconds_ = now_seconds;
    for (Record& record : records_) {
        record.on_trial = false;
        if (record.attempt) review(record, stay);
    }
    if (rest_) {
        const double room = enter[rest_->resource] - use[rest_->resource], age = now_seconds - rest_->seconds;
        if (!rest_->headroom_ms) rest_->headroom_ms = room;
        // The echo of a step down looks like relief, until it has been measured.
        const bool echoing = age < trial_frames * frame_ms / 1000 && std::ranges::any_of(records_, &Record::echoes);
        const bool eased = room > std::min(*rest_->headroom_ms + telling_share * frame_ms, plain_share * frame_ms);
        if ((eased && !echoing) || age > brief_seconds()) rest_.reset();
    }
    for (const Resource resource : {cpu, gpu})
        if (use[resource] > stay[resource] + grace()[resource])
            begin_rest(resource, use[resource] / stay[resource], now_seconds);
}

void Setbacks::proposed(Menu menu, const Levels& from, const Levels& to, const Use& headroom) {
    if (from != to) proposed_headroom_ = headroom;
    for (int k = 0; k < std::ssize(records_); ++k) {
        Record& record = records_[k];
        if (!record.raises(from[k], to[k])) continue;
        record.on_trial |= record.echoes;
        record.proposed_price = menu[k].options[to[k]].own + menu[k].options[to[k]].coupled;
    }
}

bool Setbacks::defers(int knob, int from, int to, const Use& extra) const {
    const Record& record = records_[knob];
    const bool returns = to == record.traded_level && seconds_ - record.traded_seconds < brief_seconds();
    return rest_ && record.raises(from, to) && extra[rest_->resource] > 1e-3 * frame_ms_ && !returns;
}

Use Setbacks::surcharge(Menu menu, int knob, int from, int to) const {
    const Record& record = records_[knob];
    if (!record.raises(from, to) || !record.repeats(to)) return {};
    const Failure& failure = *record.failure;
    if (seconds_ - failure.seconds > hold_seconds(failure.in_a_row)) return {};
    // What the model has learnt since is in the price already.
    const Option& tried = menu[knob].options[failure.tried_level];
    const double learnt_ms = std::max((tried.own + tried.coupled)[failure.resource] - failure.price_ms, 0.0);
    const double wanted_ms = failure.headroom_ms + std::ldexp(telling_share * frame_ms_, failure.in_a_row - 1);
    Use extra;
    extra[failure.resource] = std::max(wanted_ms - learnt_ms, 0.0);
    return extra;
}

Use Setbacks::grace() const {
    const double ms = std::ranges::any_of(records_, &Record::on_trial) ? plain_share * frame_ms_ : 0;
    return {{ms, ms}};
}

}  // namespace tactus::control::detail
